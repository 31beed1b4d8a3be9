"""Many models in one file, with a version and a checksum. docs/mesh-format.md describes it."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from py13k_compressor.mesh.decode import asker, read_model
from py13k_compressor.mesh.encode import Writer, header_of
from py13k_compressor.mesh.features import Features, decoder
from py13k_compressor.mesh.file.fields import Fields
from py13k_compressor.mesh.file.headers import read_header, write_header
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.smoothness import is_smooth
from py13k_compressor.mesh.traversal import Traversal
from py13k_compressor.problems import InputError, Origin

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

MAGIC = b"P13M"
FORMAT = 2
FORMAT_1 = Features(has_smooth=False)
CHECKSUM_BYTES = 4
BITS_PER_DIGIT = 3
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
    digits = writer.coder.digits()
    spare = -len(digits) * BITS_PER_DIGIT % 8
    data = MAGIC + bytes([FORMAT]) + (int(digits, 8) << spare).to_bytes((len(digits) * BITS_PER_DIGIT + spare) // 8)
    return PackedFile(data + zlib.crc32(data).to_bytes(CHECKSUM_BYTES), sizes)


def unpack_file(data: bytes, file: str) -> "dict[str, list[Arrays]]":
    origin, advice = Origin(file), "Copy it again, or make it anew with `py13k mesh pack`."
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        cause = "this is not a file of packed models" if data else "the file is empty"
        raise InputError(origin, cause, "Name a file that `py13k mesh pack` wrote.")
    body, checksum = data[len(MAGIC) + 1 : -CHECKSUM_BYTES], data[-CHECKSUM_BYTES:]
    if not body or zlib.crc32(data[:-CHECKSUM_BYTES]) != int.from_bytes(checksum):
        raise InputError(origin, "the file is damaged or cut short: its checksum is wrong", advice)
    if (version := data[len(MAGIC)]) not in (1, FORMAT):
        raise InputError(
            origin, f"the file is format {version}, and this py13k reads formats 1 and {FORMAT}", "Upgrade py13k."
        )
    try:
        return read_models(body, version)
    except (ArithmeticError, LookupError, StopIteration, ValueError):
        raise InputError(origin, "the file is damaged: its models cannot be decoded", advice) from None


def read_models(body: bytes, version: int) -> "dict[str, list[Arrays]]":
    read_faces = decoder(FORMAT_1, is_wary=True)["read_model"] if version == 1 else read_model
    count, spare = divmod(len(body) * 8, BITS_PER_DIGIT)
    ask = asker(iter(f"{int.from_bytes(body) >> spare:0{count}o}"))
    fields, models = Fields(lambda _, *contexts: ask(*contexts)), {}
    for _ in range(fields.count("models")):
        name, header = read_header(fields)
        if not FILE_NAME.fullmatch(name) or name in models:
            raise ValueError("not a name for a file")
        with np.errstate(all="ignore"):
            models[name] = read_faces(ask, *header)
        if not all(is_sound(triangles, colours) for _, triangles, colours in models[name]):
            raise ValueError("no model has such numbers")
        "".join([name, *header[0]]).encode("utf-8", "surrogateescape")  # half a character cannot be written out
    return models


def is_sound(triangles: np.ndarray, colours: np.ndarray) -> bool:
    """numpy keeps a whole number that is too large for it as an object."""
    is_plain = triangles.dtype == colours.dtype == float
    return bool(is_plain and np.isfinite(triangles).all() and ((colours >= 0) & (colours <= 1)).all())
