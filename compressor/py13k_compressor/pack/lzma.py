"""Pack with Pavlov's LZMA: a little smaller than deflate on a large program, and nearly as quick to start."""

import lzma
import zlib
from math import ceil, fsum

from py13k_compressor.pack.deflate_costs import bits_per_byte
from py13k_compressor.pack.extractor import self_extracting, shipped_function, unpacked
from py13k_compressor.pack.literal import BITS_PER_DIGIT, digits_literal, escaped_literal, to_digits
from py13k_compressor.pack.packed import Packed
from py13k_compressor.pack.startup import lzma_seconds

SMALLEST_DICTIONARY = 4096
LITERAL_CONTEXT_BITS = (2, 0, 1, 3, 4)
# Reading a stream as one number takes a time that grows as the square of its length.
LONGEST_NUMBER, LONGEST_FAST_NUMBER = 40_000, 14_000
NUMBER_READER_BYTES = 40


def compress(code: bytes, *, fast: bool = False) -> bytes:
    options = {"id": lzma.FILTER_LZMA1, "dict_size": max(len(code), SMALLEST_DICTIONARY), "pb": 0, "nice_len": 273}
    tries = LITERAL_CONTEXT_BITS[:1] if fast else LITERAL_CONTEXT_BITS
    return min((lzma.compress(code, lzma.FORMAT_ALONE, filters=[options | {"lc": lc}]) for lc in tries), key=len)


def pack_lzma(code: bytes, compressed: bytes, allowance: float, *, fast: bool = False) -> Packed:
    """`compressed` is what `compress` made of `code`."""
    length = len(compressed)
    as_number = lzma_seconds(len(code), length)
    literal = escaped_literal(compressed)
    forms = [(False, literal, lzma_seconds(len(code), 0))]
    if length <= (LONGEST_FAST_NUMBER if fast else LONGEST_NUMBER) and as_number <= allowance:
        digits = to_digits(int.from_bytes(compressed), ceil(length * 8 / BITS_PER_DIGIT))
        forms.append((True, digits_literal(digits), as_number))
    is_number, literal, seconds = min(forms, key=lambda form: len(form[1]) + form[0] * NUMBER_READER_BYTES)

    function = shipped_function("lzma", {"LENGTH": length, "IS_NUMBER": is_number}, inlined=["stream"])
    payload, stream = self_extracting(function, literal, code)
    if unpacked(payload) != code:
        raise RuntimeError("the self-extractor does not unpack to its input")
    return Packed("lzma", payload, stream, estimated_bits(code, length * 8), seconds)


def estimated_bits(code: bytes, total: int) -> tuple[float, ...]:
    """Deflate finds much the same matches, so its costs are scaled to lzma's total."""
    bits = bits_per_byte(zlib.compress(code, 9, -zlib.MAX_WBITS))
    scale = total / (fsum(bits) or 1)
    return tuple(each * scale for each in bits)
