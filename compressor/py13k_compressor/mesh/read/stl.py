"""Read an STL model, text or binary."""

import re
from collections.abc import Iterator

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.assemble import assemble
from py13k_compressor.mesh.read.colours import GREY
from py13k_compressor.mesh.read.errors import check_count, cut_short, damaged, expecting, no_faces
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader, decode_text

KIND = "STL"
HEADER_BYTES = 84
TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
VERTEX = re.compile(r"vertex\s+(\S+)\s+(\S+)\s+(\S+)(?=\s+[a-z])")
SOLID_OR_END = re.compile(r"\n[^\S\n]*(end ?)?solid(.*)", re.IGNORECASE)


def read_stl(data: bytes, file: str, read: Reader) -> tuple[Mesh, tuple[Problem, ...]]:
    """A grey model, with a part for each solid."""
    with expecting(KIND, file):
        solids = list(text_solids(data, file)) if is_text(data) else [("", binary_corners(data, file))]
    if not solids:
        raise no_faces(file)
    parts = np.repeat(np.arange(len(solids)), [len(corners) // 3 for _, corners in solids])
    corners, colours = np.concatenate([corners for _, corners in solids]), np.tile(GREY, (len(parts), 1))
    return assemble(file, [name for name, _ in solids], corners, np.full(len(parts), 3), colours, parts), ()


def promised(data: bytes) -> int:
    return int.from_bytes(data[HEADER_BYTES - 4 : HEADER_BYTES], "little")


def is_text(data: bytes) -> bool:
    """A binary file may start with `solid` too, so look at what follows."""
    if len(data) == HEADER_BYTES + TRIANGLE.itemsize * promised(data):
        return False
    opening = data[:2000].replace(b"\0", b"").lower()
    return len(data) < HEADER_BYTES or b"facet" in opening or b"endsolid" in opening


def binary_corners(data: bytes, file: str) -> np.ndarray:
    count = promised(data)
    if len(data) < HEADER_BYTES + TRIANGLE.itemsize * count:  # it may be longer: some exporters pad the file
        # A count in the millions is more likely other bytes than a true count.
        raise cut_short(file, f"its {count:,} triangles do") if count < 1 << 24 else damaged(file, KIND)
    check_count(count, file)
    if not count:
        raise no_faces(file)
    return np.frombuffer(data, TRIANGLE, count, HEADER_BYTES)["corners"].reshape(-1, 3)


def text_solids(data: bytes, file: str) -> Iterator[tuple[str, np.ndarray]]:
    check_count(data.translate(None, b"\0").lower().count(b"endloop"), file)
    text = "\n" + decode_text(data, file)
    marks = list(SOLID_OR_END.finditer(text))
    if not marks or any(bool(mark[1]) != at % 2 for at, mark in enumerate(marks)):
        raise damaged(file, KIND)
    if len(marks) % 2:
        raise cut_short(file, "`endsolid`")
    for start, end in zip(marks[::2], marks[1::2], strict=True):
        body = text[start.end() : end.start()].lower().replace(",", ".")
        if facets := body.count("endloop"):
            corners = np.array(VERTEX.findall(body), float)
            if len(corners) != 3 * facets:
                raise damaged(file, KIND)
            yield start[2], corners
