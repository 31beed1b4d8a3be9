"""Many meshes in one file. docs/reference/formats.md describes it."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from py13k_compressor.mesh.decode import asker, read_model
from py13k_compressor.mesh.encode import Writer, header_of
from py13k_compressor.mesh.features import Features, decoder
from py13k_compressor.mesh.file.fields import Fields
from py13k_compressor.mesh.file.frame import digits_of, framed
from py13k_compressor.mesh.file.headers import read_header, write_header
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.smoothness import is_smooth
from py13k_compressor.mesh.traversal import Traversal

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

FORMAT = 2
FORMAT_1 = Features(has_smooth=False)
# A name becomes a file's, so it must not lead anywhere.
FILE_NAME = re.compile(r"[^\\/:\x00-\x1f]+")


@dataclass(frozen=True)
class PackedFile:
    """`sizes` has the bytes that each model took. The rest of `data` is the frame around them."""

    data: bytes
    sizes: dict[str, float]


def pack_file(shapes: Mapping[str, Shape]) -> PackedFile:
    """What is learnt from each model helps with the next."""
    writer = Writer(Features())
    fields, sizes = Fields(writer.tell), {}
    fields.count("models", len(shapes))
    for name, shape in shapes.items():
        before, script = writer.coder.bits, Traversal(shape, is_smooth=is_smooth(shape)).script()
        write_header(fields, name, header_of(script, writer.features))
        writer.write_model(script)
        sizes[name] = (writer.coder.bits - before) / 8
    return PackedFile(framed(FORMAT, writer.coder.digits()), sizes)


def read_models(body: bytes, version: int) -> "dict[str, list[Arrays]]":
    read_faces = decoder(FORMAT_1, is_wary=True)["read_model"] if version == 1 else read_model
    ask = asker(digits_of(body))
    fields, models = Fields(lambda _, *contexts: ask(*contexts)), dict[str, "list[Arrays]"]()
    for _ in range(count_of_models(fields)):
        name, header = read_header(fields)
        check_names(name, header[0], models)
        models[name] = read_faces(ask, *header)
        if not all(is_sound(triangles, colours) for _, triangles, colours in models[name]):
            raise ValueError("no model has such numbers")
    return models


def count_of_models(fields: Fields) -> int:
    if not (count := fields.count("models")):
        raise ValueError("no file is without a model")
    return count


def check_names(name: str, others: Iterable[str], taken: Container[str]) -> None:
    if not FILE_NAME.fullmatch(name) or name in taken:
        raise ValueError("not a name for a file")
    "".join([name, *others]).encode("utf-8", "surrogateescape")  # half a character cannot be written out


def is_sound(triangles: np.ndarray, colours: np.ndarray) -> bool:
    """numpy keeps a whole number that is too large for it as an object."""
    is_plain = triangles.dtype == colours.dtype == float
    return bool(is_plain and np.isfinite(triangles).all() and ((colours >= 0) & (colours <= 1)).all())
