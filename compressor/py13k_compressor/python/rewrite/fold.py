"""Work out what is constant, where the result is no longer than the sum."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import blocks, refill, walk

COMPARISONS: dict[type, Callable[..., bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# Nothing here depends on the machine: `**` on floats would.
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    **COMPARISONS,
}
UNKNOWN = object()
# Python works these out as it compiles, where their parts are constants.
COMPILED_AWAY = (
    ast.BinOp
    | ast.UnaryOp
    | ast.Subscript
    | ast.Tuple
    | ast.IfExp
    | ast.BoolOp
    | ast.JoinedStr
    | ast.FormattedValue
    | ast.Compare
)
MOST_BITS = 1024  # Python refuses to write a much longer integer in decimal


def value_of(node: ast.AST | None) -> Any:
    """The value of a literal that cannot change, or UNKNOWN."""
    match node:
        case ast.Constant(value):
            return UNKNOWN if isinstance(value, int) and value.bit_length() > MOST_BITS else value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number)) as operand):
            return UNKNOWN if value_of(operand) is UNKNOWN else -number
        case ast.Tuple(items, ast.Load()):
            values = tuple(map(value_of, items))
            return UNKNOWN if any(value is UNKNOWN for value in values) else values
    return UNKNOWN


def literal(value: Any) -> ast.expr:
    if isinstance(value, tuple):
        return ast.Tuple(list(map(literal, value)), ast.Load())
    if type(value) in (int, float) and (value < 0 or (value == 0 and math.copysign(1, value) < 0)):
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)


def length(value: Any) -> int:
    """About how many characters the literal takes."""
    if isinstance(value, tuple):
        return sum(map(length, value)) + len(value) + 1
    return len(repr(value).strip("0")) if isinstance(value, float) else len(repr(value))


def is_identity_test(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and any(isinstance(op, ast.Is | ast.IsNot) for op in node.ops)


def stays_as_written(node: ast.expr, index: Index) -> bool:
    """A set of constants is compiled to a frozenset, which has another order. And Python warns of `(3, 4)[0] is x`."""
    inner: ast.AST = node
    for outer in index.ancestors(node):
        if isinstance(outer, ast.Set):
            return True
        if is_identity_test(outer) or (isinstance(outer, ast.Call) and outer.func is inner):
            return not (inner is node and isinstance(node, ast.Name))
        if not isinstance(outer, COMPILED_AWAY):
            return False
        inner = outer
    return False


def fold(index: Index) -> bool:
    """`800 // 2` => `400`, and `if False: ...` goes. True if anything changed."""
    changed = False
    for node in reversed(index.nodes):  # inner before outer
        if isinstance(node, ast.expr) and not isinstance(node, ast.Name | ast.Constant | ast.Attribute):
            simpler = None if isinstance(index.parents[node], ast.pattern) else folded(node, index)
            if simpler and not stays_as_written(node, index):
                index.replace(node, simpler)
                changed = True
    for owner, block in (found for tree in index.program.trees for found in blocks(tree)):
        kept = [each for statement in block for each in taken_branch(statement, index)]
        if kept != block:
            refill(owner, block, kept)
            changed = True
    return changed


def folded(node: ast.expr, index: Index) -> ast.expr | None:
    match node:
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return computed(op, [value_of(left), value_of(right)])
        case ast.UnaryOp(op, operand) if value_of(node) is UNKNOWN:
            return computed(op, [value_of(operand)])
        case ast.Subscript(sequence, at, ast.Load()) if isinstance(items := value_of(sequence), tuple):
            place = value_of(at)
            return literal(items[place]) if type(place) is int and -len(items) <= place < len(items) else None
        case ast.IfExp(test, one, other) if (choice := value_of(test)) is not UNKNOWN:
            taken, dropped = (one, other) if choice else (other, one)
            return taken if can_go([dropped], index) else None
        case ast.BoolOp(op, [first, *others]) if (choice := value_of(first)) is not UNKNOWN:
            if bool(choice) == isinstance(op, ast.Or):
                return first if can_go(list(others), index) else None
            return ast.BoolOp(op, others) if others[1:] else others[0]
        case ast.Call(function, [argument], []) if (value := value_of(argument)) is not UNKNOWN:
            return None if (name := index.library(function)) in index.patched else converted(name, value)
        case ast.JoinedStr(parts) if not isinstance(index.parents[node], ast.FormattedValue):
            return merged_f_string(parts)
    return None


def computed(op: ast.AST, values: list[Any]) -> ast.expr | None:
    kinds = set(map(type, values))
    is_text = kinds == {str} and isinstance(op, ast.Add | ast.Eq | ast.NotEq)
    is_test = isinstance(op, ast.Not) and UNKNOWN not in values
    if type(op) not in OPERATORS or not (kinds <= {int, float, bool} or is_text or is_test):
        return None
    try:
        result = OPERATORS[type(op)](*values)
        if isinstance(result, float) and not math.isfinite(result):
            return None
        return literal(result) if isinstance(result, bool) or length(result) <= length(tuple(values)) - 2 else None
    except (ArithmeticError, TypeError, ValueError):
        return None


def converted(builtin: str, value: Any) -> ast.expr | None:
    """`int(2.5)` => `2`, `float(4)` => `4.0`, `len("abc")` => `3`."""
    if builtin == "len" and isinstance(value, str | bytes | tuple):
        return literal(len(value))
    if builtin in ("int", "float") and type(value) in (int, float) and abs(value) < 10**9:
        return literal(int(value) if builtin == "int" else float(value))
    return None


def merged_f_string(parts: list[ast.expr]) -> ast.expr | None:
    """`f"{'ship'}s: {n}"` => `f"ships: {n}"`."""
    merged: list[ast.expr] = []
    for part in parts:
        match part:
            case ast.FormattedValue(ast.Constant(str(value) | int(value)), -1, None):
                part = ast.Constant(format(value))
        if merged and isinstance(part, ast.Constant) and isinstance(merged[-1], ast.Constant):
            part = ast.Constant(f"{value_of(merged.pop())}{value_of(part)}")
        merged.append(part)
    if all(isinstance(part, ast.Constant) for part in merged):
        return merged[0] if merged else ast.Constant("")
    return None if merged == parts else ast.JoinedStr(merged)


def taken_branch(statement: ast.stmt, index: Index) -> list[ast.stmt]:
    if isinstance(statement, ast.If | ast.While) and (choice := value_of(statement.test)) is not UNKNOWN:
        if not choice and can_go(list(statement.body), index):
            return statement.orelse
        if choice and isinstance(statement, ast.If) and can_go(list(statement.orelse), index):
            return statement.body
    return [statement]


def can_go(code: list[ast.AST], index: Index) -> bool:
    """Even code that never runs makes its function a generator, and decides which names are local."""
    nodes = set(walk(*code))
    for node in nodes:
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.Global | ast.Nonlocal):
            return False
        variable = index.variables.get(node)
        is_set_only_here = variable and not variable.is_global and all(b.node in nodes for b in variable.bindings)
        if variable and is_set_only_here and not all(mention.node in nodes for mention in variable.mentions):
            return False
    return True
