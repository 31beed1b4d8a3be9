"""Work out what is constant, and drop operations that do nothing."""

import operator
from collections.abc import Callable
from typing import Any

from py13k_compressor.glsl.language import BOOL, FLOAT, INT, UINT
from py13k_compressor.glsl.numbers import COMPARISONS, is_ordinary, single, write_float
from py13k_compressor.glsl.printer import length_of
from py13k_compressor.glsl.tree import Expr, Type

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
LARGEST_EXACT = 2**24  # the largest whole number that a float is sure to hold


def number_in(expr: Expr) -> Any:
    """The value of a number with perhaps a minus sign, or else None."""
    if expr.op == "-x" and expr.type != UINT and (value := number_in(expr.args[0])):
        return -value
    return expr.value if expr.op == "literal" and expr.type != BOOL else None


def literal(value: Any, type_: Type) -> Expr:
    return Expr("-x", (literal(-value, type_),), None, type_) if value < 0 else Expr("literal", (), value, type_)


def fold_numbers(expr: Expr) -> Expr:
    """`2. * 3.` => `6.`, and `1 < 2` => `true`."""
    if len(expr.args) != 2 or None in (numbers := [number_in(arg) for arg in expr.args]):
        return expr
    a, b = numbers
    if expr.op in COMPARISONS and all(single(each) == each and each >= 0 for each in numbers):
        return Expr("literal", (), COMPARISONS[expr.op](a, b), BOOL)
    if expr.type in (INT, UINT) and (expr.op in ARITHMETIC or (expr.op == "/" and a >= 0 < b)):
        value = ARITHMETIC.get(expr.op, operator.floordiv)(a, b)
        return literal(value, expr.type) if abs(value) < 2**31 and (value >= 0 or expr.type == INT) else expr
    if expr.type == FLOAT and (expr.op in ARITHMETIC or (expr.op == "/" and b)):
        work = ARITHMETIC.get(expr.op, operator.truediv)
        # Some compilers fold in single precision and some in double. Fold only where they agree.
        value = single(work(single(a), single(b)))
        is_signless = value or (a >= 0 and b >= 0)  # a product with a negative number can be -0.
        if is_signless and is_ordinary(value) and value == single(work(a, b)):
            folded = literal(float(write_float(abs(value))) * (-1 if value < 0 else 1), FLOAT)
            return folded if length_of(folded) <= length_of(expr) else expr
    return expr


def fold_conversion(expr: Expr) -> Expr:
    """`float(3)` => `3.`"""
    if expr.op == "construct" and expr.type == FLOAT and len(expr.args) == 1 and expr.args[0].type == INT:
        value = number_in(expr.args[0])
        if value is not None and abs(value) <= LARGEST_EXACT:
            return literal(float(value), FLOAT)
    return expr


def fold_logic(expr: Expr) -> Expr:
    """`true ? a : b` => `a`, `true && a` => `a`, and `!true` => `false`."""
    if not expr.args or expr.args[0].op != "literal" or expr.args[0].type != BOOL:
        return expr
    holds = bool(expr.args[0].value)
    if expr.op == "?:" and expr.type and expr.args[1].type == expr.args[2].type:
        return expr.args[1 if holds else 2]
    if expr.op in ("&&", "||"):
        return expr.args[holds == (expr.op == "&&")]
    return Expr("literal", (), not holds, BOOL) if expr.op == "!x" else expr


def drop_identity(expr: Expr) -> Expr:
    """`speed * 1.` => `speed`, and `- -a` => `a`."""
    match expr:
        # With an int on the left, the multiplication is what makes the result a float.
        case Expr("*" | "/", (kept, unit)) if number_in(unit) == 1 and kept.type and kept.type == expr.type:
            return kept
        case Expr("*", (unit, kept)) if number_in(unit) == 1 and kept.type and kept.type == expr.type:
            return kept
        # Adding zero turns -0. into 0., and subtracting it does not.
        case Expr("-", (kept, zero)) if number_in(zero) == 0 and kept.type and kept.type == expr.type:
            return kept
        case Expr("+x", (kept,)) | Expr("-x", (Expr("-x", (kept,)),)) | Expr("!x", (Expr("!x", (kept,)),)):
            return kept
    return expr


def absorb_sign(expr: Expr) -> Expr:
    """`a - -b` => `a + b`, and `a + -b` => `a - b`."""
    match expr:
        # Negating an integer before it is converted is another operation.
        case Expr("+" | "-" as op, (left, Expr("-x", (right,)))) if (
            right.type and expr.type and right.type.base == expr.type.base
        ):
            return expr._replace(op="-" if op == "+" else "+", args=(left, right))
    return expr


def negate_comparison(expr: Expr) -> Expr:
    """`!(a == b)` => `a != b`. The same for `<` would be wrong for NaN."""
    match expr:
        case Expr("!x", (Expr("==" | "!=" as op) as test,)):
            return test._replace(op="!=" if op == "==" else "==")
    return expr


RULES = (fold_numbers, fold_conversion, drop_identity, absorb_sign, negate_comparison)
