"""One text that Python compiled in a packed game, and what a frame in it may have been running."""

import ast
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from py13k_builder.tools.trace.paste import Frame, Span
from py13k_compressor.problems import Origin
from py13k_compressor.python.analysis.scopes import Comprehension, Definition
from py13k_compressor.python.minify import Code
from py13k_compressor.python.program import children

UNNAMED: dict[type, str] = {
    ast.Module: "<module>",
    ast.Lambda: "<lambda>",
    ast.GeneratorExp: "<genexpr>",
    ast.ListComp: "<listcomp>",
    ast.SetComp: "<setcomp>",
    ast.DictComp: "<dictcomp>",
}
INLINED = (ast.ListComp, ast.SetComp, ast.DictComp)  # these have no frame of their own from Python 3.12
EATEN_BY_CHAT = str.maketrans("", "", " \t*_`\\~|")

Located = ast.expr | ast.stmt | ast.ExceptHandler | ast.pattern


@dataclass(frozen=True, eq=False)
class Step:
    """A statement or expression, and the scopes that it runs in, outermost first."""

    text: "PackedText"
    node: Located
    scopes: tuple[ast.AST, ...]

    @property
    def span(self) -> Span:
        return span_of(self.node)

    def runs_in(self, name: str) -> bool:
        for scope in reversed(self.scopes):
            if scope_name(scope) == name:
                return True
            if not isinstance(scope, INLINED):
                break
        return False


class PackedText:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.lines = code.text.split(b"\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.offsets = [offset for offset, _ in code.starts]
        tree = ast.parse(code.text)
        self.steps = list(self.steps_under(tree, (tree,)))
        self.by_line: dict[int, list[Step]] = defaultdict(list)
        for step in self.steps:
            self.by_line[step.node.lineno].append(step)
            # Python gives an attribute the line of its name, which a long string may have moved.
            if isinstance(step.node, ast.Attribute) and step.span[2] != step.span[0]:
                self.by_line[step.span[2]].append(step)

    def steps_under(self, node: ast.AST, scopes: tuple[ast.AST, ...]) -> Iterator[Step]:
        if isinstance(node, Located):
            yield Step(self, node, scopes)
        inside = children(node) if isinstance(node, Comprehension) else []
        if isinstance(node, Definition | ast.Lambda):
            inside = [*node.body] if isinstance(node.body, list) else [node.body]
        if isinstance(node, Comprehension):  # its first iterable is worked out before it starts
            yield from self.steps_under(node.generators[0].iter, scopes)
        for child in children(node):
            yield from self.steps_under(child, (*scopes, node) if child in inside else scopes)

    def line(self, number: int) -> str:
        return b"".join(self.lines[number - 1 : number]).decode(errors="replace")

    def running(self, frame: Frame) -> list[Step]:
        """What the frame may have been running: nothing, if it cannot be from this text."""
        line = self.line(frame.line)
        # A chat may have taken some marks for formatting, and a console may have wrapped the line or lacked a letter.
        quote, whole = (each.translate(EATEN_BY_CHAT) for each in (frame.quote, line))
        if whole.isascii() and whole.isprintable() and not whole.startswith(quote):
            return []
        steps = [step for step in self.by_line.get(frame.line, ()) if step.runs_in(frame.name)]
        span = frame.span or self.marked_span(frame, line)
        return [step for step in steps if step.span == span] or steps or self.entering(frame)

    def entering(self, frame: Frame) -> list[Step]:
        """Ctrl-C may stop a function before its first statement. Its line is then its head's, or first decorator's."""
        return [
            Step(self, node, (*step.scopes, node))
            for step in self.steps
            if isinstance(node := step.node, ast.FunctionDef | ast.AsyncFunctionDef)
            and (node.name, min(each.lineno for each in (node, *node.decorator_list))) == (frame.name, frame.line)
        ]

    def marked_span(self, frame: Frame, line: str) -> Span | None:
        if not frame.marked or frame.quote != line.strip():
            return None
        indent = len(line) - len(line.lstrip())
        start, end = (len(line[: indent + column].encode()) for column in frame.marked)
        return frame.line, start, frame.line, end

    def origin(self, node: Located) -> Origin:
        """That of the first byte which is the node's own, since an operand may have come from another line."""
        start, end = self.extent(node)
        own = start
        if isinstance(node, ast.expr):
            for first, last in sorted(self.extent(each) for each in children(node) if isinstance(each, ast.expr)):
                own = max(own, last) if first <= own else own
        at = bisect_right(self.offsets, own if own < end else start) - 1
        return self.code.starts[max(at, 0)][1]

    def extent(self, node: Located) -> tuple[int, int]:
        first, start, last, end = span_of(node)
        return self.line_starts[first - 1] + start, self.line_starts[last - 1] + end


def span_of(node: Located) -> Span:
    return node.lineno, node.col_offset, node.end_lineno or node.lineno, node.end_col_offset or 0


def scope_name(scope: ast.AST) -> str:
    return scope.name if isinstance(scope, Definition) else UNNAMED[type(scope)]
