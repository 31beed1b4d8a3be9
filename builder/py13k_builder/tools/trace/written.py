"""A source file as its author wrote it."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import children, walk


@dataclass(frozen=True)
class Defined:
    """A function or class, with its qualified name and its lines."""

    name: str
    first: int
    body: int
    last: int


class WrittenFile:
    def __init__(self, lines: Sequence[str]) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse("\n".join(lines))
        self.definitions = {each.first: each for each in definitions(self.tree, "")}

    def around(self, line: int) -> Defined | None:
        """The innermost definition whose body has this line."""
        holders = [each for each in self.definitions.values() if each.first < line and each.body <= line <= each.last]
        return holders[-1] if holders else None

    def attribute_line(self, start: int, name: str) -> int:
        """In a chain of calls over several lines, Python blames the line with the name, and not the first."""
        nodes = [node for node in walk(self.tree) if isinstance(node, ast.Attribute)]
        ends = {node.end_lineno or start for node in nodes if (node.lineno, node.attr) == (start, name)}
        return ends.pop() if len(ends) == 1 else start


def definitions(node: ast.AST, prefix: str) -> Iterator[Defined]:
    if isinstance(node, Definition):
        yield Defined(prefix + node.name, node.lineno, node.body[0].lineno, node.end_lineno or node.lineno)
        prefix += f"{node.name}."
    for child in children(node):
        if not isinstance(child, ast.expr):
            yield from definitions(child, prefix)
