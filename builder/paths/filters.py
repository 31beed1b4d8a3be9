"""Which names a loop takes from a folder's listing.

[name for name in os.listdir("art") if name.endswith(".png")]      takes `*.png`
"""

import ast

from builder.paths.patterns import NAME, literal
from compressor.python.analysis.index import Index
from compressor.python.program import last_word

KEEPS_ITEMS = ("sorted", "list", "tuple", "reversed")


def names_taken(listing: ast.expr, index: Index) -> set[str]:
    """Patterns for the only names that can affect the game."""
    loop = index.parents[listing]
    while isinstance(loop, ast.Call) and last_word(loop) in KEEPS_ITEMS and not loop.keywords:
        listing, loop = loop, index.parents[loop]
    match loop:
        case ast.comprehension(ast.Name(name), source, [test, *_]) if source is listing:
            return passing(test, name)
        case ast.For(ast.Name(name), source, [ast.If(test, _, [])]) if source is listing:
            return passing(test, name)
        case ast.For(ast.Name(name), source, [ast.If(ast.UnaryOp(ast.Not(), test), [ast.Continue()]), *_]) if (
            source is listing
        ):
            return passing(test, name)
    return {NAME}


def passing(test: ast.expr, name: str) -> set[str]:
    match test:
        case ast.BoolOp(ast.Or(), tests):
            return {pattern for each in tests for pattern in passing(each, name)}
        case ast.BoolOp(ast.And(), [first, *_]):
            return passing(first, name)
        case ast.Call(ast.Attribute(subject, "endswith"), [endings], []) if is_name(subject, name):
            return {NAME + each for each in literals(endings)}
        case ast.Call(ast.Attribute(subject, "startswith"), [starts], []) if is_name(subject, name):
            return {each + NAME for each in literals(starts)}
        case ast.Compare(subject, [ast.Eq()], [endings]) | ast.Compare(
            subject, [ast.In()], [ast.Tuple() | ast.List() | ast.Set() as endings]
        ) if is_ending(subject, name):
            return {NAME + each for each in literals(endings)}
    return {NAME}


def is_name(node: ast.expr, name: str) -> bool:
    match node:
        case ast.Call(ast.Attribute(inner, "lower" | "upper")) | ast.Attribute(inner, "name"):
            return is_name(inner, name)
    return isinstance(node, ast.Name) and node.id == name


def is_ending(node: ast.expr, name: str) -> bool:
    match node:
        case ast.Call(ast.Attribute(inner, "lower" | "upper")):
            return is_ending(inner, name)
        case ast.Attribute(inner, "suffix") | ast.Subscript(inner, ast.Slice(_, None, None)):
            return is_name(inner, name)
        case ast.Subscript(ast.Call(_, [inner]) as call, ast.Constant(1)):
            return last_word(call) == "splitext" and is_name(inner, name)
    return False


def literals(node: ast.expr) -> list[str]:
    """An empty text for what is not a literal, since every name begins and ends with that."""
    items = getattr(node, "elts", [node])
    return [literal(each.value) if isinstance(getattr(each, "value", None), str) else "" for each in items]
