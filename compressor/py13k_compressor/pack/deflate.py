"""Deflate (RFC 1951) with Google's zopfli, which searches far harder than zlib and needs only the zip's own decoder."""

import struct
import zlib
from math import fsum

import zopfli.zlib

from py13k_compressor.pack.deflate_costs import bits_per_byte
from py13k_compressor.pack.packed import Packed

ZLIB_HEADER, ZLIB_CHECKSUM = 2, 4
# zopfli's time grows with rounds x bytes, and what the later rounds save matters only to a small payload.
MOST_ROUNDS, FEWEST_ROUNDS, BYTE_ROUNDS = 100, 5, 2_000_000
HEAD_ROUNDS = 15
LONGEST_STORED_BLOCK = 0xFFFF


def deflate(payload: bytes, *, fast: bool = False) -> Packed:
    rounds = 1 if fast else min(max(BYTE_ROUNDS // (len(payload) + 1), FEWEST_ROUNDS), MOST_ROUNDS)
    stream = zopfli_stream(payload, rounds, split=not fast)
    if inflate(stream) != payload:
        raise RuntimeError("zopfli's output does not unpack to its input")
    return Packed("deflate", payload, stream, tuple(bits_per_byte(stream)))


def deflate_head(head: bytes, noise: bytes) -> bytes:
    """A stream of `head + noise` that compresses the first and stores the second. Neither may be empty."""
    block = zopfli_stream(head, HEAD_ROUNDS, split=False)
    # Its lowest bit says that a block is the last. The next block's three-bit header follows with no gap.
    bits, length = int.from_bytes(block, "little") - 1, round(fsum(bits_per_byte(block)))
    stream = b""
    for start in range(0, len(noise), LONGEST_STORED_BLOCK):
        stored = noise[start : start + LONGEST_STORED_BLOCK]
        is_last = start + len(stored) == len(noise)
        stream += (bits | is_last << length).to_bytes((length + 3 + 7) // 8, "little")
        stream += struct.pack("<2H", len(stored), len(stored) ^ 0xFFFF) + stored
        bits = length = 0
    return stream


def zopfli_stream(payload: bytes, rounds: int, *, split: bool) -> bytes:
    stream: bytes = zopfli.zlib.compress(payload, numiterations=rounds, blocksplitting=split)
    return stream[ZLIB_HEADER:-ZLIB_CHECKSUM]


def inflate(stream: bytes) -> bytes:
    return zlib.decompress(stream, -zlib.MAX_WBITS)
