"""Unpack a program that was compressed by lzma."""

LENGTH = 0
IS_NUMBER = True
RADIX = 254


def unpack(digits: str) -> bytes:
    """The stream comes as one number, which is smaller, or as escaped text, which is faster to read when long."""
    number = 0
    for digit in digits:
        number = number * RADIX + ord(digit) * 98 % 255  # literal.py explains the 98
    stream = number.to_bytes(LENGTH) if IS_NUMBER else digits.encode("l1")
    return __import__("lzma").decompress(stream)  # type: ignore[no-any-return]
