"""Read a PLY model, text or binary."""

import io
import re
import struct
from dataclasses import dataclass
from typing import Any

import numpy as np

from py13k_compressor.mesh.model import Model
from py13k_compressor.mesh.read.assemble import assemble, check_indices, no_faces
from py13k_compressor.mesh.read.colours import GREY, as_fractions, from_vertex_colours, to_bytes, with_gaps_filled
from py13k_compressor.mesh.read.damage import cut_short, damaged, expecting
from py13k_compressor.mesh.read.limits import check_count
from py13k_compressor.mesh.read.statements import NOT_FINITE
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader, decode_text

KIND = "PLY"
LONGEST_HEADER = 100_000
CODES = dict(zip(("char", "uchar", "short", "ushort", "int", "uint", "float", "double"), "bBhHiIfd", strict=True))
CODES |= zip(("int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"), "bBhHiIfd", strict=True)
CHANNELS = ("red", "green", "blue")


@dataclass(frozen=True)
class Element:
    """A table that the header announces. A property is its words: `float x`, or `list uchar int vertex_indices`."""

    name: str
    rows: int
    properties: list[list[str]]


def read_ply(data: bytes, file: str, read: Reader) -> tuple[Model, tuple[Problem, ...]]:
    """A model of one part, coloured by its faces or else by its vertices."""
    with expecting(KIND, file):
        tables = load(data, file)
        vertices, faces = tables["vertex"], tables["face"]
        polygons = index_lists(faces)
        sizes = np.array([len(polygon) for polygon in polygons])
        indices = np.concatenate(polygons).astype(np.int64)
        points = np.column_stack([vertices["data"][axis] for axis in "xyz"])
        check_indices(indices, len(points), file)
        kept = sizes >= 3
        if not kept.any():
            raise no_faces(file)
        indices, sizes = indices[np.repeat(kept, sizes)], sizes[kept]
        colours = np.tile(GREY, (len(sizes), 1))
        if (corner_colours := colours_of(vertices)) is not None:
            filled, is_known = with_gaps_filled(corner_colours[indices], sizes)
            if is_known.any():
                known_corners = to_bytes(filled[np.repeat(is_known, sizes)])
                colours[is_known] = from_vertex_colours(known_corners, sizes[is_known])
        if (face_colours := colours_of(faces)) is not None:
            is_known = ~np.isnan(face_colours[kept]).any(1)
            colours[is_known] = to_bytes(face_colours[kept][is_known])
    return assemble(file, [""], points[indices], sizes, colours, np.zeros(len(sizes), int)), ()


def load(data: bytes, file: str) -> dict[str, Any]:
    """trimesh's tables. Its mesh is of no use, because it cuts concave polygons as if they were convex."""
    encoding, elements = read_header(data, file)
    faces = sum(element.rows for element in elements if element.name == "face")
    if not faces:
        raise no_faces(file)
    check_count(faces, file)
    if encoding == "ascii":
        return parse("ascii", elements, text_rows(data, elements, file))
    body = re.split(rb"end_header[ \r]*\n", data, maxsplit=1)[1]
    try:
        tables = parse(encoding, elements, body)
        rows = tables["face"]["data"]
        if not any(np.ptp(rows[name]["f0"]) for name in rows.dtype.names if rows.dtype[name].names):
            return tables
    except ValueError:
        pass
    # trimesh reads binary faces only if all have as many corners as the first, and Blender mixes triangles and quads.
    return parse("ascii", elements, binary_as_text(body, elements, ">" if "big" in encoding else "<", file))


def read_header(data: bytes, file: str) -> tuple[str, list[Element]]:
    opening = data[:LONGEST_HEADER].replace(b"\0", b"").lower()  # without its zeros, UTF-16 reads as ASCII
    header, end, _ = opening.partition(b"end_header")
    if b"ply" not in header[:8]:
        raise damaged(file, KIND)
    if not end:
        raise cut_short(file, "`end_header`")
    encoding, elements = "", []
    for line in header.replace(b"\xc2\xa0", b" ").splitlines():
        match line.decode("latin-1").split():
            case ["format", encoding, *_]:
                pass
            case ["element", name, rows]:
                elements.append(Element(name, int(rows), []))
            case ["property", *kind, name]:
                elements[-1].properties.append([*kind, name.removeprefix("diffuse_")])
    return encoding, elements


def text_rows(data: bytes, elements: list[Element], file: str) -> bytes:
    body = decode_text(data, file).lower().partition("end_header")[2].replace(",", ".")
    body = NOT_FINITE.sub("nan", body) if "#" in body or "(" in body else body
    rows = [words for line in body.split("\n") if (words := line.split())]
    start = 0
    for element in elements:
        own, start = rows[start : start + element.rows], start + element.rows
        if len(own) < element.rows or (own and start == len(rows) and not is_whole(own[-1], element)):
            raise cut_short(file, f"its {element.rows:,} `{element.name}` rows do")
        if not all(is_whole(row, element) for row in own):
            raise damaged(file, KIND)
    return "\n".join(map(" ".join, rows[:start])).encode()


def is_whole(row: list[str], element: Element) -> bool:
    needed = 0
    for words in element.properties:
        needed += 1 + (int(row[needed]) if words[0] == "list" and needed < len(row) else 0)
    return needed <= len(row)


def binary_as_text(body: bytes, elements: list[Element], byte_order: str, file: str) -> bytes:
    at = 0

    def take(count: int, kind: str) -> tuple[float, ...]:
        nonlocal at
        layout = f"{byte_order}{count}{CODES[kind]}"
        at += struct.calcsize(layout)
        if at > len(body):
            raise cut_short(file, f"its {element.rows:,} `{element.name}` rows do")
        return struct.unpack_from(layout, body, at - struct.calcsize(layout))

    rows = []
    for element in elements:
        for _ in range(element.rows if element.properties else 0):
            row: list[float] = []
            for words in element.properties:
                is_list = words[0] == "list"
                row += take(1, words[is_list])
                row += take(int(row[-1]), words[2]) if is_list else ()
            rows.append(" ".join(map(repr, row)))
    return "\n".join(rows).encode()


def parse(encoding: str, elements: list[Element], body: bytes) -> dict[str, Any]:
    """Under a fresh header, since trimesh stumbles on blank lines, and on the edges and UVs that are not wanted."""
    from trimesh.exchange.ply import load_ply

    lines = ["ply", f"format {encoding} 1.0"]
    for element in elements:
        lines.append(f"element {element.name.replace('edge', 'unused')} {element.rows}")
        for *kind, name in element.properties:
            is_wanted = name in ("x", "y", "z", *CHANNELS) or name.startswith("vertex_ind")
            if encoding == "ascii" and name in CHANNELS and len(kind) == 1 and CODES[kind[0]] not in "fd":
                kind, name = ["double"], f"whole_{name}"  # as a whole number, `nan` would become 0
            lines.append(f"property {' '.join(kind)} {name if is_wanted else 'unused_' + name}")
    header = "\n".join([*lines, "end_header\n"]).encode()
    return dict(load_ply(io.BytesIO(header + body), skip_materials=True)["metadata"]["_ply_raw"])


def index_lists(faces: dict[str, Any]) -> Any:
    column = faces["data"][next(name for name in faces["properties"] if name.startswith("vertex_ind"))]
    column = column["f1"] if column.dtype.names else column
    return column if column.dtype == object else column.reshape(faces["length"], -1)


def colours_of(table: dict[str, Any]) -> np.ndarray | None:
    """From 0 to 1, or NaN where there is none."""
    for prefix in "", "whole_":
        if all(prefix + channel in table["properties"] for channel in CHANNELS):
            columns = np.column_stack([table["data"][prefix + channel] for channel in CHANNELS])
            channels = np.where(np.isfinite(columns).all(1)[:, None], columns.astype(float), np.nan)
            if columns.dtype.kind == "f" and not prefix:
                return np.asarray(np.clip(as_fractions(channels), 0, 1))
            return np.asarray(np.clip(channels / (65535 if (channels > 255).any() else 255), 0, 1))
    return None
