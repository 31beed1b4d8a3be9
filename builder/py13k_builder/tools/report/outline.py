"""The functions in a source file, and the lines that each one covers."""

import ast
import warnings
from collections.abc import Iterator

from py13k_builder.assets.kind import Span
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import children


def parsed(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def python_spans(node: ast.AST, prefix: str = "") -> Iterator[Span]:
    for child in children(node):
        if isinstance(child, ast.ClassDef):
            yield from python_spans(child, f"{prefix}{child.name}.")
        elif isinstance(child, Definition):
            yield Span(prefix + child.name, first_line(child), child.end_lineno or child.lineno)
        elif not isinstance(child, ast.expr):
            yield from python_spans(child, prefix)


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
