"""Deflate with zopfli, which searches far harder than zlib and needs no decoder but the zip reader's own."""

import zlib

import zopfli.zlib

from compressor.pack.deflate_costs import bits_per_byte
from compressor.pack.packed import Packed

ZLIB_HEADER, ZLIB_CHECKSUM = 2, 4
# zopfli's time grows with rounds x bytes, and what the later rounds save matters only to a small payload.
MOST_ROUNDS, FEWEST_ROUNDS, BYTE_ROUNDS = 100, 5, 2_000_000


def deflate(payload: bytes) -> Packed:
    rounds = min(max(BYTE_ROUNDS // (len(payload) + 1), FEWEST_ROUNDS), MOST_ROUNDS)
    stream = zopfli.zlib.compress(payload, numiterations=rounds)[ZLIB_HEADER:-ZLIB_CHECKSUM]
    if zlib.decompress(stream, -zlib.MAX_WBITS) != payload:
        raise RuntimeError("zopfli's output does not unpack to its input")
    return Packed("deflate", payload, stream, tuple(bits_per_byte(stream)))
