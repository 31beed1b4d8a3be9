"""What every file of packed models has around its stream: a signature, a format and a checksum."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from py13k_compressor.problems import InputError, Origin

MAGIC = b"P13M"
FORMATS = 1, 2, 3
CHECKSUM_BYTES = 4
BITS_PER_DIGIT = 3


def framed(version: int, digits: str, tail: bytes = b"") -> bytes:
    spare = -len(digits) * BITS_PER_DIGIT % 8
    stream = (int(digits, 8) << spare).to_bytes((len(digits) * BITS_PER_DIGIT + spare) // 8)
    data = MAGIC + bytes([version]) + stream + tail
    return data + zlib.crc32(data).to_bytes(CHECKSUM_BYTES)


def digits_of(body: bytes) -> Iterator[str]:
    count, spare = divmod(len(body) * 8, BITS_PER_DIGIT)
    yield from f"{int.from_bytes(body) >> spare:0{count}o}"
    raise ValueError("the stream has ended")


@contextmanager
def unframed(data: bytes, file: str) -> Iterator[tuple[int, bytes]]:
    """Gives the format and the body. What goes wrong in decoding that becomes a plain error."""
    origin, advice = Origin(file), "Copy it again, or make it anew with `py13k mesh pack`."
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        cause = "this is not a file of packed models" if data else "the file is empty"
        raise InputError(origin, cause, "Name a file that `py13k mesh pack` wrote.")
    body, checksum = data[len(MAGIC) + 1 : -CHECKSUM_BYTES], data[-CHECKSUM_BYTES:]
    if not body or zlib.crc32(data[:-CHECKSUM_BYTES]) != int.from_bytes(checksum):
        raise InputError(origin, "the file is damaged or cut short: its checksum is wrong", advice)
    if (version := data[len(MAGIC)]) not in FORMATS:
        cause = f"the file is format {version}, and this py13k reads formats {FORMATS[0]} to {FORMATS[-1]}"
        raise InputError(origin, cause, "Upgrade py13k.")
    try:
        with np.errstate(all="ignore"):
            yield version, body
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise InputError(origin, "the file is damaged: its models cannot be decoded", advice) from None
