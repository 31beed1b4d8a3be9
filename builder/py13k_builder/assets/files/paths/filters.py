"""Which names a loop takes from a folder's listing.

[name for name in os.listdir("art") if name.endswith(".png")]      takes `*.png`
"""

import ast
from collections.abc import Iterable

from py13k_builder.assets.files.paths.patterns import ANY, NAME, from_glob, literal, tidy
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import last_word

KEEPS_ITEMS = ("sorted", "list", "tuple", "reversed")


def names_taken(listing: ast.expr, index: Index) -> set[str]:
    """Patterns for the only names that can affect the game."""
    loop = index.parents[listing]
    while isinstance(loop, ast.Call) and last_word(loop) in KEEPS_ITEMS and not loop.keywords:
        listing, loop = loop, index.parents[loop]
    match loop:
        case ast.comprehension(ast.Name(name), source, [test, *_]) if source is listing:
            return passing(test, name)
        case ast.For(ast.Name(name), source, body) if source is listing:
            return taken_by(body, name)
    return {NAME}


def names_walked(walk: ast.Call, index: Index) -> set[str]:
    """The same, for the files of `os.walk`."""
    match index.parents[walk]:
        case ast.For(ast.Tuple([_, _, ast.Name() as files])) | ast.comprehension(
            ast.Tuple([_, _, ast.Name() as files])
        ):
            reads = [each.node for each in index.variables[files].mentions]
            loads = [each for each in reads if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)]
            return {name for each in loads for name in names_taken(each, index)} or {NAME}
    return {NAME}


def globbed(globs: Iterable[str], call: ast.Call, index: Index) -> set[str]:
    """`rglob("*")`, of which the loop takes only some endings, is a glob for those."""
    endings = {name[1:] if name.startswith(NAME) else "" for name in names_taken(call, index)}
    found = map(from_glob, globs)
    return {tidy(each + ending) if each[-1:] in (NAME, ANY) else each for each in found for ending in endings}


def taken_by(body: list[ast.stmt], name: str, ending: str = "") -> set[str]:
    """`ending` is a variable that holds the name's ending."""
    match body:
        case [ast.If(test, _, [])] | [ast.If(ast.UnaryOp(ast.Not(), test), [ast.Continue()]), *_]:
            return passing(test, name, ending)
        case [ast.If(ast.Compare(left, [ast.NotEq() | ast.NotIn() as operator], right), [ast.Continue()]), *_]:
            opposite = ast.Eq() if isinstance(operator, ast.NotEq) else ast.In()
            return passing(ast.Compare(left, [opposite], right), name, ending)
        case [ast.Assign([ast.Tuple([ast.Name(stem), ast.Name(ending)])], ast.Call(_, [whole]) as call), *rest]:
            if last_word(call) == "splitext" and is_name(whole, name) and name not in (stem, ending):
                return taken_by(rest, name, ending)
    return {NAME}


def passing(test: ast.expr, name: str, ending: str = "") -> set[str]:
    match test:
        case ast.BoolOp(ast.Or(), tests):
            return {pattern for each in tests for pattern in passing(each, name, ending)}
        case ast.BoolOp(ast.And(), [first, second, *_]):
            return passing(second if last_word(first) in ("is_file", "isfile") else first, name, ending)
        case ast.Call(ast.Attribute(subject, "endswith"), [endings], []) if is_name(subject, name):
            return {NAME + each for each in literals(endings)}
        case ast.Call(ast.Attribute(subject, "startswith"), [starts], []) if is_name(subject, name):
            return {each + NAME for each in literals(starts)}
        case ast.Compare(subject, [ast.Eq()], [endings]) | ast.Compare(
            subject, [ast.In()], [ast.Tuple() | ast.List() | ast.Set() as endings]
        ) if is_ending(subject, name) or is_name(subject, ending):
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
