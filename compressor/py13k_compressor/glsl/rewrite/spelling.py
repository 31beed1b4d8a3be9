"""Shorter spellings of the same operation. They come last, since they hide what the other rewrites look for."""

from py13k_compressor.glsl.effects import Analysis
from py13k_compressor.glsl.language import FLOAT, INT, is_numeric
from py13k_compressor.glsl.numbers import write_float
from py13k_compressor.glsl.rewrite.fold import LARGEST_EXACT, number_in
from py13k_compressor.glsl.rewrite.vectors import is_plain
from py13k_compressor.glsl.tree import PRECEDENCE, Dialect, Expr

COMPOUNDS = {"+", "-", "*", "/", "%", "<<", ">>", "&", "^", "|"}


def commutes(expr: Expr) -> bool:
    """Swapping the two sides of a sum or product gives the same bits, except for a product with a matrix."""
    types = [arg.type for arg in expr.args]
    return expr.op in ("+", "*") and all(
        each and is_numeric(each) and (each.columns == 1 or expr.op == "+") for each in types
    )


def swap_out_of_brackets(expr: Expr, analysis: Analysis) -> Expr:
    """`a * (b / c)` => `b / c * a`."""
    if not commutes(expr):
        return expr
    left, right = (PRECEDENCE.get(arg.op) == PRECEDENCE[expr.op] for arg in expr.args)
    return expr._replace(args=expr.args[::-1]) if right and not left and analysis.is_pure(expr) else expr


def compound(expr: Expr, analysis: Analysis) -> Expr:
    """`a = a * b` => `a *= b`."""
    if expr.op != "=" or expr.args[1].op not in COMPOUNDS or not is_plain(expr.args[0]):
        return expr
    target, value = expr.args
    for at in (0, 1) if commutes(value) else (0,):
        if value.args[at] == target and analysis.is_pure(value):
            return expr._replace(op=value.op + "=", args=(target, value.args[1 - at]))
    return expr


def increment(expr: Expr) -> Expr:
    """`a += 1` => `++a`."""
    if expr.op in ("+=", "-=") and number_in(expr.args[1]) == 1 and expr.type in (INT, FLOAT):
        return Expr(expr.op[0] * 2 + "x", expr.args[:1], None, expr.type)
    return expr


def as_integer(expr: Expr) -> Expr:
    """`2.` => `2`. Zero keeps its point after a minus sign, since an integer has no -0."""
    if expr.op == "-x" and number_in(expr):
        return expr._replace(args=(as_integer(expr.args[0]),))
    is_whole = expr.op == "literal" and expr.type == FLOAT and expr.value.is_integer() and expr.value <= LARGEST_EXACT
    if is_whole and len(str(int(expr.value))) < len(write_float(expr.value)):
        return Expr("literal", (), int(expr.value), INT)
    return expr


def drop_points(expr: Expr, dialect: Dialect) -> Expr:
    """`vec2(1., 0.)` => `vec2(1, 0)`, and `a * 2.` => `a * 2` where the language converts by itself."""
    if expr.op == "construct" and expr.type and expr.type.base == "float" and is_numeric(expr.type):
        return expr._replace(args=tuple(map(as_integer, expr.args)))
    if dialect.converts_integers and expr.op.rstrip("=") in ("+", "-", "*", "/", "<", ">", "", "!"):
        left, right = expr.args
        if left.type and left.type.base == "float" and number_in(left) is None:
            return expr._replace(args=(left, as_integer(right)))
        if right.type and right.type.base == "float" and number_in(right) is None:
            return expr._replace(args=(as_integer(left), right))
    return expr
