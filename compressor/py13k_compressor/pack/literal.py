"""Write compressed data as a string literal, for a source file whose coding is Latin-1.

The data is a raw string literal in a Latin-1 source file, in a stored deflate block after the compressed extractor.
Such a literal can hold any byte but NUL and CR, so the coder works in radix 254, which costs 0.14%. In all that is
about 55 bytes for a 13k game, where a second zip entry would cost 94.

A game's models are a long run of octal digits, from which the model could learn nothing. The longest such run goes
after the coded data as one number, and the extractor puts it back. That takes 7% off the time for Aether.

`lzma` writes its stream as one number in the same radix. Reading that takes quadratic time, so a stream of more than 40
KB is written with escapes instead, which cost about 1.2%.
"""

import re
from collections.abc import Iterable
from math import log2

# A raw string can hold any character but NUL and CR. Modulo 255, multiplying by 98 takes CR to 254 and NUL to where
# it takes 255, so the other 254 characters become the digits 0 to 253.
RADIX = 254
BITS_PER_DIGIT = log2(RADIX)
CHARACTERS = {character * 98 % 255: character for character in range(1, 256)}

ESCAPES = {b"\0": rb"\0", b"\r": rb"\r", b"\\": rb"\\", b"'": rb"\'"}
NEEDS_ESCAPE = re.compile(rb"\0(?P<octal>(?=[0-7]))?|\r|\\|'(?=''|'?\Z)")


def digits_literal(digits: Iterable[int]) -> bytes:
    """A literal of one character for each digit."""
    text = bytes(CHARACTERS[digit] for digit in digits)
    pieces = []
    while True:
        # A raw string cannot hold its own quotes, nor end in one, nor end in a backslash that would escape them.
        length, quotes = max((raw_length(text, quotes), quotes) for quotes in (b"'''", b'"""'))
        if length or not text:
            pieces.append(b"r" + quotes + text[:length] + quotes)
        else:
            length = 1
            pieces.append(b" " + repr(chr(text[0])).encode())
        text = text[length:]
        if not text:
            return b"".join(pieces)


def raw_length(text: bytes, quotes: bytes) -> int:
    """How much of the start of `text` can go between these quotes."""
    return len(text.partition(quotes)[0].rstrip(b"\\" + quotes))


def escaped_literal(data: bytes) -> bytes:
    """A literal of one character for each byte. Its escapes make it about 1% longer."""
    escaped = NEEDS_ESCAPE.sub(lambda found: ESCAPES[found[0]] if found["octal"] is None else rb"\000", data)
    return b"'''" + escaped + b"'''"


def to_digits(number: int, count: int) -> list[int]:
    """Most significant first."""
    if count == 1:
        return [number]
    high, low = divmod(number, RADIX ** (count // 2))
    return to_digits(high, count - count // 2) + to_digits(low, count // 2)
