"""Work out the condition of an `#if`."""

import operator
from collections.abc import Callable

from py13k_compressor.glsl.include import Line
from py13k_compressor.glsl.numbers import COMPARISONS, read_number
from py13k_compressor.glsl.tokens import WORD
from py13k_compressor.glsl.tree import PRECEDENCE, UNARY


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if a * b < 0 else 1)


BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    **COMPARISONS,
    "/": quotient,
    "%": lambda a, b: a - b * quotient(a, b),
    "<<": lambda a, b: a << min(b, 64),
    ">>": operator.rshift,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}
PREFIX: dict[str, Callable[[int], int]] = {"+": operator.pos, "-": operator.neg, "~": operator.inv, "!": operator.not_}
UNKNOWN = "?"


def evaluate(words: list[str], line: Line) -> int | None:
    """`words` have had their macros expanded. None if the result depends on an UNKNOWN among them."""
    pending = words[::-1]

    def operand() -> int | None:
        word = pending.pop()
        if word == "(":
            value = binary(0)
            if pending.pop() != ")":
                raise ValueError
            return value
        if word in PREFIX:
            return None if (value := binary(UNARY)) is None else PREFIX[word](value)
        if word == UNKNOWN or WORD.fullmatch(word):
            return None if word == UNKNOWN else 0
        number = read_number(word)
        return number.value if number and isinstance(number.value, int) else int(word.rstrip("uU"), 0)

    def binary(least: int) -> int | None:
        left = operand()
        while pending and pending[-1] in BINARY and PRECEDENCE[pending[-1]] >= least:
            op = pending.pop()
            right = binary(PRECEDENCE[op] + 1)
            if (op == "&&" and 0 in (left, right)) or (op == "||" and (left or right)):
                left = int(op == "||")
            elif left is None or right is None or (op in "/%" and not right):
                left = None
            else:
                left = BINARY[op](left, right)
        return left

    try:
        value = binary(0)
        if not pending:
            return value
    except (IndexError, ValueError, RecursionError):
        pass
    raise line.error("the preprocessor cannot read this condition", "Use whole numbers, macros and `defined`.")
