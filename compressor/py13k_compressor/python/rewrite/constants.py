"""Put named constants where they are used."""

import ast
from typing import Any

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Variable
from py13k_compressor.python.program import fill_lines
from py13k_compressor.python.rewrite.fold import UNKNOWN, is_identity_test, length, literal, stays_as_written, value_of

# A repeated literal compresses nearly as well as a repeated name, so a short one is always worth writing out.
ALWAYS_SHORT = 10
DEFINITION = 6


def split_constants(tree: ast.Module) -> None:
    """`WIDTH, HEIGHT = 800, 600` => `WIDTH = 800; HEIGHT = 600`, and likewise `RING, DOT = range(2)`."""
    body: list[ast.stmt] = []
    for statement in tree.body:
        match statement:
            case ast.Assign([_, _, *_] as targets, ast.Constant(int(number))) if abs(number) < 256:
                body += [ast.copy_location(ast.Assign([t], ast.Constant(number), lineno=0), statement) for t in targets]
                continue
            case ast.Assign([ast.Tuple(targets)], value) if all(isinstance(each, ast.Name) for each in targets):
                match value:
                    case ast.Call(ast.Name("range"), [ast.Constant(int(count))], []) if count == len(targets):
                        values = tuple(range(count))
                    case ast.Call(ast.Name("range"), [ast.Constant(int(low)), ast.Constant(int(high))], []):
                        values = tuple(range(low, high)) if high - low == len(targets) else ()
                    case _:
                        values = value_of(value)
                if isinstance(values, tuple) and len(values) == len(targets):
                    pairs = zip(targets, map(literal, values), strict=True)
                    body += [ast.copy_location(ast.Assign([t], v, lineno=0), statement) for t, v in pairs]
                    continue
        body.append(statement)
    if len(body) > len(tree.body):
        tree.body = body
        fill_lines(tree)


def inline_constants(safety: MangleSafety) -> bool:
    """`GRAVITY = 9; fall(GRAVITY)` => `fall(9)`, which leaves the assignment unused. True if anything changed."""
    index = safety.index
    changed = False
    for statement in index.program.tree.body:
        match statement:
            case ast.Assign([ast.Name() as target], value) if (constant := value_of(value)) is not UNKNOWN:
                variable = index.variables[target]
                uses = [m.node for m in variable.mentions if not m.binds and isinstance(m.node, ast.Name)]
                # An asset stays where it is, among its kind, and is charged to its own file.
                if len(variable.bindings) == 1 and not safety.is_kept(variable.name) and not safety.is_asset(value):
                    changed |= inline(variable, constant, uses, safety)
    return changed


def inline(variable: Variable, constant: Any, uses: list[ast.Name], safety: MangleSafety) -> bool:
    """py13k's own start-up code must leave no global behind, so all its constants are written out."""
    index = safety.index
    if variable.name.endswith("__") or not all(can_hold_literal(use, constant, index) for use in uses):
        return False
    uses = [use for use in uses if safety.assignment.is_set(use) and not stays_as_written(use, index)]
    size = length(constant)
    if not safety.surroundings.is_trusted and (len(uses) - 1) * (size - ALWAYS_SHORT) > DEFINITION:
        uses = [use for use in uses if isinstance(constant, tuple) and is_item_taken(use, index)]
    for use in uses:
        index.replace(use, literal(constant))
    return bool(uses)


def is_item_taken(use: ast.Name, index: Index) -> bool:
    """`SIZE[0]` folds to one number."""
    match index.parents[use]:
        case ast.Subscript(sequence, ast.Constant(int()), ast.Load()):
            return sequence is use
    return False


def can_hold_literal(use: ast.Name, constant: Any, index: Index) -> bool:
    """Python warns of `x is 3` and `3()`, a pattern would change its meaning, and no f-string holds every text."""
    parent = index.parents[use]
    if is_identity_test(parent):
        return constant is None or isinstance(constant, bool)
    if isinstance(parent, ast.Subscript) and parent.value is use:
        is_index = type(value_of(parent.slice)) is int or isinstance(parent.slice, ast.Name | ast.Attribute | ast.Slice)
        if not (
            isinstance(constant, tuple | str | bytes) and (is_index or isinstance(parent.slice, ast.BinOp | ast.Call))
        ):
            return False
    outer = list(index.ancestors(use))
    if (
        index.is_callee(use)
        or isinstance(parent, ast.Assert | ast.Expr)
        or any(isinstance(node, ast.pattern) for node in outer)
    ):
        return False
    is_whole_field = isinstance(parent, ast.FormattedValue) and (parent.conversion, parent.format_spec) == (-1, None)
    has_text = "'" in repr(constant) or '"' in repr(constant)
    depth = sum(isinstance(node, ast.JoinedStr) for node in outer)
    return not has_text or not depth or (depth == 1 and is_whole_field and isinstance(constant, str))
