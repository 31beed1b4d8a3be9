"""Print a module as the shortest text that python-minifier can, and keep track of where each byte came from."""

import ast
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from python_minifier.module_printer import ModulePrinter

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.f_strings import portable_f_string
from py13k_compressor.python.lines import on_own_lines
from py13k_compressor.python.program import OLDEST_PYTHON, statements, walk

MOST_ESCAPED = 0.01  # of the text


@dataclass(frozen=True)
class Code:
    """UTF-8 source, in pieces: the offset at which each starts, and where it was written."""

    text: bytes
    starts: tuple[tuple[int, Origin], ...]

    def __add__(self, other: "Code") -> "Code":
        moved = tuple((start + len(self.text), origin) for start, origin in other.starts)
        return Code(self.text + other.text, self.starts + moved)

    def pieces(self) -> list[tuple[bytes, Origin]]:
        ends = [start for start, _ in self.starts[1:]] + [len(self.text)]
        return [(self.text[start:end], origin) for (start, origin), end in zip(self.starts, ends, strict=False)]


def minify(
    tree: ast.Module,
    origin: Callable[[ast.AST], Origin],
    *,
    by_line: bool = False,
    keeps_lines: bool = False,
    prefers_ascii: bool = False,
) -> Code:
    """A piece is a statement. `by_line` splits one that was written on several lines, or put together from several.

    `prefers_ascii` escapes stray characters, since with even one the mixer takes eight bits for all, and not seven.
    """
    printer = PortablePrinter(origin)
    printer(tree)
    code, escaped = None, printer.code.encode("ascii", "backslashreplace")
    if prefers_ascii and 0 < len(escaped) - len(printer.code) < len(escaped) * MOST_ESCAPED:
        with suppress(RuntimeError, SyntaxError):  # one is in a name, or between an f-string's braces
            code = traced(escaped, tree, origin, by_line=by_line and not keeps_lines)
    code = code or traced(printer.code.encode(), tree, origin, by_line=by_line and not keeps_lines)
    if keeps_lines:
        text = on_own_lines((piece, owner.line) for piece, owner in code.pieces())
        return traced(text, tree, origin, by_line=by_line)
    return code


def traced(text: bytes, tree: ast.Module, origin: Callable[[ast.AST], Origin], *, by_line: bool) -> Code:
    with warnings.catch_warnings(action="ignore"):
        printed = ast.parse(text, feature_version=OLDEST_PYTHON)
    if outline(printed) != outline(tree):
        raise RuntimeError("the minified program does not parse back to itself")

    line_starts = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]
    offsets = []
    for statement in statements(printed):
        first = (
            statement.decorator_list[0] if isinstance(statement, Definition) and statement.decorator_list else statement
        )
        offsets.append(line_starts[first.lineno - 1] + first.col_offset - (first is not statement))
    offsets[:1] = [0] if offsets else []  # with any blank lines before it
    code = Code(text, tuple(zip(offsets, map(origin, statements(tree)), strict=True)))
    return split_by_line(code, zip(walk(printed), walk(tree), strict=True), line_starts, origin) if by_line else code


def split_by_line(
    code: Code, twins: Iterable[tuple[ast.AST, ast.AST]], line_starts: list[int], origin: Callable[[ast.AST], Origin]
) -> Code:
    """`twins` pairs each printed node with the one that it was printed from, outer before inner."""
    owners = [owner for piece, owner in code.pieces() for _ in piece]
    in_f_strings: set[ast.AST] = set()  # where Python 3.11 gives no true positions
    for printed, node in twins:
        if printed in in_f_strings or not isinstance(printed, ast.expr | ast.keyword | ast.arg | ast.ExceptHandler):
            continue
        if isinstance(printed, ast.JoinedStr):
            in_f_strings.update(walk(printed))
        start = line_starts[printed.lineno - 1] + printed.col_offset
        end = line_starts[(printed.end_lineno or printed.lineno) - 1] + (printed.end_col_offset or 0)
        if isinstance(printed, ast.ExceptHandler):
            end = start + len("except")
        if (own := origin(node)).line and own.file == owners[start].file:
            owners[start:end] = [own] * (end - start)
    starts = ((at, owner) for at, owner in enumerate(owners) if not at or owner != owners[at - 1])
    return Code(code.text, tuple(starts))


def outline(tree: ast.Module) -> list[object]:
    """All that a tree means, as a flat list."""
    found: list[object] = []
    for node in walk(tree):
        found.append(type(node))
        if isinstance(node, ast.Name):
            found.append(node.id)
            continue
        for name in node._fields:
            value = getattr(node, name, None)
            if isinstance(node, ast.Constant):
                found.append(name == "value" and repr(value))
            elif isinstance(value, list):
                found += [item if isinstance(item, str) else type(item) for item in value]
                found.append(None)
            elif name == "type_params":  # absent from a node that was made by hand
                found.append(None)
            else:
                found.append(type(value) if isinstance(value, ast.AST) else value)
    return found


class ShortFloat(float):
    """`1e-09` => `1e-9`."""

    def __repr__(self) -> str:
        return super().__repr__().replace("e-0", "e-")


class PortablePrinter(ModulePrinter):
    """On Python 3.12 and later, python-minifier would reuse quotes inside f-strings, which 3.11 cannot read."""

    def __init__(self, origin: Callable[[ast.AST], Origin]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.origin = origin

    def visit_Num(self, node: ast.Constant) -> None:
        number = ShortFloat(node.value) if isinstance(node.value, float) else node.value
        super().visit_Num(ast.Constant(number))  # type: ignore[no-untyped-call]

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        text = portable_f_string(node)
        if text is None:
            cause = "this f-string cannot be written for Python 3.11, which packed games must run on"
            raise InputError(self.origin(node), cause, "Compute what is in its braces on a line before.")
        self.printer.fstring(text)
