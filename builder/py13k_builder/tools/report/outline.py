"""The functions in a source file, and the lines that each one covers."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from py13k_compressor.glsl.tokens import TOKEN, WORD, blank_comments
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import children


@dataclass(frozen=True)
class Span:
    """A function. One that is inside another is part of it, and is not listed."""

    name: str
    first: int
    last: int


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


def glsl_spans(text: str) -> Iterator[Span]:
    """By brackets alone, so that it works on an include and on what the parser does not understand."""
    depth, name, first, last_token = 0, "", 0, ""
    for number, line in enumerate(blank_comments(text).split("\n"), 1):
        for token in () if line.lstrip().startswith("#") else TOKEN.findall(line):
            if token == "(" and not depth and WORD.fullmatch(last_token):
                name, first = last_token, number
            if token == "{" and not depth and last_token != ")":  # a struct or a block
                name = ""
            depth += (token in ("(", "{")) - (token in (")", "}"))
            if token == "}" and not depth and name:
                yield Span(name, first, number)
                name = ""
            last_token = token
