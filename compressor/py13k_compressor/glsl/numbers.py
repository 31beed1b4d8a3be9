"""Read literals, and write the shortest that a compiler reads as the same number."""

import operator
import re
import struct
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from math import inf
from typing import Any

from py13k_compressor.glsl.language import FLOAT, INT, TYPES, UINT
from py13k_compressor.glsl.tree import Expr

INTEGER = re.compile(r"(?:0[xX]([0-9a-fA-F]{1,32})|0([0-7]{0,32})|([1-9][0-9]{0,32}))([uU]?)")
REAL = re.compile(r"((?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)([fF]?|lf|LF)")
SMALLEST_NORMAL, LARGEST_SINGLE = 1.1754944e-38, 3.4028234e38
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def single(value: float) -> float:
    """As a 32-bit float holds it."""
    return float(struct.unpack("f", struct.pack("f", value))[0]) if abs(value) <= LARGEST_SINGLE else value * inf


def is_ordinary(value: float) -> bool:
    """Drivers differ on numbers that are too small or too large for a float."""
    return value == 0 or SMALLEST_NORMAL <= abs(value) <= LARGEST_SINGLE


def read_number(text: str) -> Expr | None:
    """A number that could not be written back safely becomes a `word`, which nothing looks into."""
    if integer := INTEGER.fullmatch(text):
        hexadecimal, octal, decimal, suffix = integer.groups()
        value = int(hexadecimal, 16) if hexadecimal else int(decimal) if decimal else int(octal or "0", 8)
        if value < (2**32 if suffix else 2**31):
            return Expr("literal", (), value, UINT if suffix else INT)
        return Expr("word", (), text, UINT if suffix else INT)
    if real := REAL.fullmatch(text):
        if len(real[2]) == 2:
            return Expr("word", (), text, TYPES["double"])
        number = float(real[1])
        return Expr("literal", (), number, FLOAT) if is_ordinary(number) else Expr("word", (), text, FLOAT)
    return None


def write_number(literal: Expr) -> str:
    """Never negative: a minus sign is an operator."""
    if literal.type == FLOAT:
        return write_float(literal.value)
    return str(literal.value).lower() + ("u" if literal.type == UINT else "")


@lru_cache(4096)
def write_float(value: float) -> str:
    """`0.50` => `.5`, `1000.0` => `1e3`, `3.14159265358979` => `3.1415927`."""
    wanted = single(value)
    rounded = next(text for places in range(17) if single(float(text := f"{value:.{places}e}")) == wanted)
    _, digit_list, exponent = Decimal(rounded).normalize().as_tuple()
    digits, power = "".join(map(str, digit_list)), int(exponent)
    plain = digits + "0" * power + "." if power >= 0 else digits[:power] + "." + digits[power:].zfill(-power)
    return min(plain, f"{digits}e{power}", key=len)
