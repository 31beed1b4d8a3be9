"""Unpack a program that was compressed by lzma."""

LENGTH = 0
IS_NUMBER = True
RADIX = 254


def unpack(digits: str) -> bytes:
    """The stream comes as one number, which is smaller, or as escaped text, which is faster to read when long."""
    import lzma

    number = 0
    for digit in digits:
        number = number * RADIX + ord(digit) * 98 % 255  # literal.py explains the 98
    return lzma.decompress(number.to_bytes(LENGTH) if IS_NUMBER else digits.encode("l1"))
