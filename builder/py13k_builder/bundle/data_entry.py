"""Compress the data files that are too large, or too little like text, to go in with the code."""

import lzma
import marshal
import zlib
from dataclasses import dataclass
from typing import Protocol

from py13k_compressor.pack.deflate import deflate

MARSHAL_VERSION = 2  # the last that writes equal values as equal bytes
ZOPFLI_LIMIT = 100 * 1024
LZMA_CODE = 20  # about what it costs the unpacker to use lzma
MARSHAL_HEADER = 5  # a type and a length
HOPELESS_EXCESS, CHUNK = 256 * 1024, 64 * 1024
MOST_TO_TRY_TWICE, MOST_FOR_A_GLANCE = 2**20, 64 * 2**20
PRECISION = 512  # a file's cost is right to one part in this


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class Decompressor(Protocol):
    def decompress(self, data: bytes, /) -> bytes: ...


@dataclass(frozen=True)
class Bundle:
    """`content` is the zip's second entry. `deflated` is its deflate stream, or None if it is stored."""

    content: bytes
    deflated: bytes | None
    shares: dict[str, float]
    is_lzma: bool = False


def bundle(files: dict[str, bytes], tail: bytes, budget: int, *, allow_lzma: bool, fast: bool) -> Bundle:
    """`tail` is a decoder's stream, which ends the entry.

    Files of a kind go side by side. Once they are plainly far over budget, time is no longer spent on them.
    """
    if not files:
        return Bundle(tail, None, {})
    ordered = dict(sorted(files.items(), key=lambda item: (item[0].rpartition(".")[2], item[0])))
    content = marshal.dumps(ordered, MARSHAL_VERSION)
    limit, whole = budget + HOPELESS_EXCESS, content + tail
    squeezed = smallest_lzma(content, limit) if allow_lzma and not fast else b""
    if fast or squeezed is None:
        deflated = None
    elif len(content) > ZOPFLI_LIMIT:
        deflated = within(limit, whole, zlib.compressobj(9, wbits=-zlib.MAX_WBITS))
    else:
        deflated = deflate(whole).stream
    if squeezed and (not deflated or len(squeezed + tail) + LZMA_CODE < len(deflated)):
        return Bundle(squeezed + tail, None, shares(ordered, content, squeezed, lzma.LZMADecompressor()), is_lzma=True)
    deflated = deflated or zlib.compress(whole, int(fast or len(content) < MOST_FOR_A_GLANCE), -zlib.MAX_WBITS)
    found = shares(ordered, whole, deflated, zlib.decompressobj(-zlib.MAX_WBITS))
    last = next(reversed(found))
    return Bundle(whole, deflated, found | {last: max(found[last] - len(tail), 0)})


def smallest_lzma(content: bytes, limit: int) -> bytes | None:
    """LZMA2 has longer headers, but stores what does not compress, which LZMA would make 1.4% larger."""
    dictionary = min(max(1 << len(content).bit_length(), 1 << 12), 1 << 24)
    options = {"preset": 9 | lzma.PRESET_EXTREME, "dict_size": dictionary}
    second = lzma.LZMACompressor(lzma.FORMAT_XZ, lzma.CHECK_NONE, filters=[options | {"id": lzma.FILTER_LZMA2}])
    best = within(limit, content, second)
    if best and len(content) < MOST_TO_TRY_TWICE:
        first = lzma.LZMACompressor(lzma.FORMAT_ALONE, filters=[options | {"id": lzma.FILTER_LZMA1}])
        best = within(len(best), content, first) or best
    return best


def within(limit: int, content: bytes, compressor: Compressor) -> bytes | None:
    stream = bytearray()
    for at in range(0, len(content), CHUNK):
        stream += compressor.compress(content[at : at + CHUNK])
        if len(stream) > limit:
            return None
    stream += compressor.flush()
    return bytes(stream) if len(stream) <= limit else None


def shares(files: dict[str, bytes], content: bytes, stream: bytes, decompressor: Decompressor) -> dict[str, float]:
    """Each file is charged the bytes of the stream that it takes to decode it. That also proves the stream right."""
    found: dict[str, float] = {}
    used, end, decoded = 0, 1, bytearray()
    for name, data in files.items():
        start, end = used, end + 2 * MARSHAL_HEADER + len(name.encode()) + len(data)
        while len(decoded) < end and used < len(stream):
            step = max(min((used - start) // PRECISION, (end - len(decoded)) // 2), 1)
            decoded += decompressor.decompress(stream[used : used + step])
            used = min(used + step, len(stream))
        found[name] = used - start
    decoded += decompressor.decompress(stream[used:]) if used < len(stream) else b""
    if decoded != content:
        raise AssertionError("the data files do not decompress to what they were")
    return found | {name: found[name] + len(stream) - used}
