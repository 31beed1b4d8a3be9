"""Where the program could turn one of its own objects into text, or let a template reach into one."""

import ast
import re
from collections.abc import Callable, Iterator

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import SILENT, named
from py13k_compressor.python.analysis.scalars import NeverText, Scalars
from py13k_compressor.python.analysis.texts import ANYTHING, Values, literals, pattern
from py13k_compressor.python.program import last_word

SHOWERS = named(
    "",
    """print str repr ascii format input exit quit format_map __repr__ __str__ __format__ __mod__ mod imod array_str
    array_repr array2string savetxt SystemExit UserString warn""",
)
TYPE_USES = named("", "isinstance issubclass")
SHOWING_FIELD = re.compile(r"%(\([^)]*\))?[-#0 +*.\d]*[sra]")
TEXT_TYPE = re.compile(r"[<>|=]?[US]\d*|str")  # as in `array.astype("U20")`
FORMATTERS = named("", "format format_map vformat get_field")


def first_display(index: Index, is_closed: Callable[[str], bool]) -> ast.AST | None:
    """A place that may show an object. `is_closed` is as for `Scalars`."""
    for library, statement in index.imports.items():
        if library.partition(".")[0] not in SILENT:
            return statement
    modules = [node for node in index.words.get("__module__", ()) if not isinstance(getattr(node, "ctx", 0), ast.Store)]
    if reader := next(iter(modules), None):
        return reader
    scalars, values = Scalars(index, is_closed), shown_values(index, NeverText(index, is_closed))
    return next((value for value in values if not scalars.is_true_of(value)), None)


def shown_values(index: Index, never_text: NeverText) -> Iterator[ast.expr]:
    for word in sorted(SHOWERS):
        for node in index.words.get(word, ()):
            call = index.parents[node]
            if isinstance(call, ast.Call) and call.func is node:
                yield from call.args
                yield from (keyword.value for keyword in call.keywords if word != "print")
                if isinstance(node, ast.Attribute) and word.startswith("__"):
                    yield node.value
            elif isinstance(node, ast.expr) and is_a_shower(node, index) and not names_a_type(node, index):
                yield node  # as in `map(str, ships)`
    for kind in index.all(ast.Constant) if "numpy" in index.libraries else ():
        if isinstance(kind.value, str) and TEXT_TYPE.fullmatch(kind.value):
            user = next((outer for outer in index.ancestors(kind) if isinstance(outer, ast.Call)), None)
            if user and (last_word(user) == "astype" or index.library(user.func).startswith("numpy.")):
                yield user
    for field in index.all(ast.FormattedValue):
        # An object with no __format__ of its own takes no specification, but a computed one may be empty.
        parts = field.format_spec.values if isinstance(field.format_spec, ast.JoinedStr) else []
        if field.conversion != -1 or not any(isinstance(part, ast.Constant) for part in parts):
            yield field.value
    for node in (*index.all(ast.BinOp), *index.all(ast.AugAssign)):
        match node:
            case ast.BinOp(ast.Constant(str(text) | bytes(text)), ast.Mod()) if not SHOWING_FIELD.search(str(text)):
                pass
            case ast.BinOp(left, ast.Mod()) | ast.AugAssign(left, ast.Mod()) if never_text.is_true_of(left):
                pass
            case ast.BinOp(_, ast.Mod()) if never_text.is_used_as_number(node):
                pass
            case ast.BinOp(_, ast.Mod(), right) | ast.AugAssign(_, ast.Mod(), right):
                yield from right.elts if isinstance(right, ast.Tuple) else [right]


def is_a_shower(node: ast.expr, index: Index) -> bool:
    """An event's `mod` is not `operator.mod`."""
    return last_word(node) != "mod" or index.library(node) == "operator.mod"


def names_a_type(node: ast.AST, index: Index) -> bool:
    for outer in index.ancestors(node):
        if isinstance(outer, ast.Call):
            return last_word(outer.func) in TYPE_USES
        if isinstance(outer, ast.ExceptHandler):
            return node is outer.type
        if isinstance(outer, ast.stmt):
            return isinstance(outer, ast.AnnAssign) and node is not outer.value
        node = outer
    return False


def is_spelled_out(template: ast.expr, values: Values) -> bool:
    """The words of a whole string are kept. One that is joined from pieces is safe only with no dot in it."""
    text = pattern(template, values)
    return bool(literals(template, values)) or not (ANYTHING in text or r"\." in text)


def templated_values(index: Index, values: Values) -> Iterator[ast.expr]:
    """What is handed to a template that the program does not spell out, where `{hero.name}` reads an attribute."""
    for node in (node for word in sorted(FORMATTERS) for node in index.words.get(word, ())):
        call = index.parents[node]
        if isinstance(node, ast.Constant | ast.alias) or (isinstance(node, ast.Name) and last_word(node) == "format"):
            continue
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            continue
        if isinstance(node, ast.Attribute) and is_spelled_out(node.value, values):
            continue
        if isinstance(call, ast.Call) and call.func is node:
            yield from (*call.args, *(keyword.value for keyword in call.keywords))
        elif isinstance(node, ast.expr):
            yield node
