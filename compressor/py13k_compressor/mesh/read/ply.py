"""Read a PLY model, text or binary."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.assemble import assemble
from py13k_compressor.mesh.read.colours import GREY, as_fractions, paint_from_vertices, to_bytes, with_gaps_filled
from py13k_compressor.mesh.read.errors import check_count, check_indices, cut_short, damaged, expecting, no_faces
from py13k_compressor.mesh.read.statements import NOT_FINITE
from py13k_compressor.problems import InputError, Problem
from py13k_compressor.text import Reader, as_text, decode_text

KIND = "PLY"
LONGEST_HEADER = 100_000
CODES = dict(zip(("char", "uchar", "short", "ushort", "int", "uint", "float", "double"), "bBhHiIfd", strict=True))
CODES |= zip(("int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"), "bBhHiIfd", strict=True)
CODES |= {"int64": "q", "uint64": "Q", "float16": "e"}  # not in the specification, but trimesh writes them
CHANNELS = ("red", "green", "blue")


Table = dict[str, np.ndarray]
"""Each property's numbers. Those of a list run on from row to row, and `NAME sizes` says how many each row has."""


@dataclass(frozen=True)
class Element:
    """A table that the header announces. A property has the `struct` code of its type, after that of a list's size."""

    name: str
    rows: int
    properties: dict[str, str]

    def columns(self) -> dict[str, str]:
        return {
            name + " sizes" if at < len(codes) else name: code
            for name, codes in self.properties.items()
            for at, code in enumerate(codes, 1)
        }

    def cut_short(self, file: str) -> InputError:
        return cut_short(file, f"its {self.rows:,} `{self.name}` rows do")


def read_ply(data: bytes, file: str, read: Reader) -> tuple[Mesh, tuple[Problem, ...]]:
    """A model of one part, coloured by its faces or else by its vertices."""
    with expecting(KIND, file):
        elements, tables = load(data, file)
        vertices, faces = tables["vertex"], tables["face"]
        name = next(name for name in elements["face"].properties if name.startswith("vertex_ind"))
        sizes, indices = faces[name + " sizes"].astype(np.int64), faces[name].astype(np.int64)
        points = np.column_stack([vertices[axis] for axis in "xyz"])
        check_indices(indices, len(points), file)
        kept = sizes >= 3
        if not kept.any():
            raise no_faces(file)
        indices, sizes = indices[np.repeat(kept, sizes)], sizes[kept]
        colours = np.tile(GREY, (len(sizes), 1))
        if (corner_colours := colours_of(elements["vertex"], vertices)) is not None:
            filled, is_known = with_gaps_filled(corner_colours[indices], sizes)
            paint_from_vertices(colours, to_bytes(filled), sizes, is_known)
        if (face_colours := colours_of(elements["face"], faces)) is not None:
            is_known = ~np.isnan(face_colours[kept]).any(1)
            colours[is_known] = to_bytes(face_colours[kept][is_known])
    return assemble(file, [""], points[indices], sizes, colours, np.zeros(len(sizes), int)), ()


def load(data: bytes, file: str) -> tuple[dict[str, Element], dict[str, Table]]:
    if b"ply" not in data[:32].replace(b"\0", b"").lower():
        raise damaged(file, KIND)
    opening = data[:LONGEST_HEADER].lower()
    binary = re.search(rb"(?m)^\s*format\s+binary(_big)?", opening)
    end = re.search(rb"end_header[ \r]*\n", opening) if binary else None
    text = as_text(data[: end.end() if end else 0]) if binary else decode_text(data, file)
    header, found, body = text.lower().partition("end_header")
    if not found:
        raise cut_short(file, "`end_header`")
    elements = read_header(header)
    faces = sum(element.rows for element in elements if element.name == "face")
    if not faces:
        raise no_faces(file)
    check_count(faces, file)
    if binary and end:
        tables = binary_tables(data, end.end(), elements, ">" if binary[1] else "<", file)
    else:
        tables = text_tables(body, elements, file)
    return {each.name: each for each in elements}, {a.name: b for a, b in zip(elements, tables, strict=True)}


def read_header(header: str) -> list[Element]:
    elements = []
    for line in header.splitlines():
        match line.split():
            case ["element", name, rows]:
                elements.append(Element(name, int(rows), {}))
            case ["property", "list", *kinds, name] | ["property", *kinds, name]:
                elements[-1].properties[name.removeprefix("diffuse_")] = "".join(CODES[kind] for kind in kinds)
    return [element for element in elements if element.properties]


def text_tables(body: str, elements: list[Element], file: str) -> Iterator[Table]:
    body = NOT_FINITE.sub("nan", body) if "#" in body or "(" in body else body
    rows = (words for line in body.replace(",", ".").split("\n") if (words := line.split()))
    for element in elements:
        columns: dict[str, list[str]] = {name: [] for name in element.columns()}
        for _ in range(element.rows):
            row, at = next(rows, []), 0
            for name, codes in element.properties.items():
                size = 1
                if codes[1:] and at < len(row):
                    columns[name + " sizes"].append(row[at])
                    size, at = int(row[at]), at + 1
                columns[name] += row[at : at + size]
                at += size
            if at > len(row):
                raise damaged(file, KIND) if any(rows) else element.cut_short(file)
        # Whole numbers stay floats, since a colour may be `nan`.
        codes_of = element.columns()
        yield {name: np.array(words, "f" if codes_of[name] == "f" else "d") for name, words in columns.items()}


def binary_tables(data: bytes, at: int, elements: list[Element], order: str, file: str) -> Iterator[Table]:
    def read_rows(count: int) -> Table:
        nonlocal at
        columns: dict[str, list[float]] = {name: [] for name in element.columns()}
        for _ in range(count):
            size = 1
            for name, code in codes:
                layout = f"{order}{size}{code}"
                start, at = at, at + struct.calcsize(layout)
                if at > len(data):
                    raise element.cut_short(file)
                columns[name] += struct.unpack_from(layout, data, start)
                size = int(columns[name][-1]) if name.endswith(" sizes") else 1
        return {name: np.array(columns[name], code) for name, code in codes}

    for element in elements:
        start, codes = at, element.columns().items()
        # Most often all rows are as long as the first, and can be read at once. Blender mixes triangles and quads.
        first = read_rows(min(element.rows, 1))
        end = start + (at - start) * element.rows
        if start < end <= len(data):
            rows = np.frombuffer(data, [(n, order + code, first[n].shape) for n, code in codes], element.rows, start)
            if all((rows[name] == first[name]).all() for name in first if name.endswith(" sizes")):
                at = end
                yield {name: rows[name].ravel() for name in first}
                continue
        at = start
        yield read_rows(element.rows)


def colours_of(element: Element, table: Table) -> np.ndarray | None:
    """From 0 to 1, or NaN where there is none."""
    if not all(channel in table for channel in CHANNELS):
        return None
    columns = np.column_stack([table[channel] for channel in CHANNELS])
    channels = np.where(np.isfinite(columns).all(1)[:, None], columns.astype(float), np.nan)
    if element.properties["red"] in "efd":
        return np.asarray(np.clip(as_fractions(channels), 0, 1))
    return np.asarray(np.clip(channels / (65535 if (channels > 255).any() else 255), 0, 1))
