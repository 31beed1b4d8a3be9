"""A program as one module, in which every statement knows where it was written."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from compressor.problems import Origin

OLDEST_PYTHON = (3, 11)


@dataclass(frozen=True)
class Program:
    """`origins` runs parallel to `statements(tree)`. A `reflective` program looks its own globals up by name."""

    tree: ast.Module
    origins: tuple[Origin, ...]
    reflective: bool = False


def statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Every statement under `node`, in the order that they are written."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, ast.expr):
            yield from statements(child)


def vocabulary(*trees: ast.AST) -> frozenset[str]:
    """Every word that the code uses as a name, as an attribute or in an import, and each dunder in a string."""
    words: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(word) | ast.Attribute(attr=word) | ast.alias(word) | ast.ImportFrom(str(word)):
                words.update(word.split("."))
            case ast.Constant(str(text)):
                words.update(re.findall(r"__[a-z]+__", text))
    return frozenset(words)


def last_word(node: ast.expr) -> str:
    """`functools.lru_cache(8)` => `lru_cache`; `typing.ClassVar[int]` => `ClassVar`."""
    match node:
        case ast.Call(inner) | ast.Subscript(inner):
            return last_word(inner)
        case ast.Name(word) | ast.Attribute(attr=word):
            return word
    return ""


class Rewriter(ast.NodeTransformer):
    """A transformer whose visits may remove the last statement of a block."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        needed = [name for name in ("body", "finalbody") if isinstance(block := getattr(node, name, 0), list) and block]
        super().generic_visit(node)
        if not isinstance(node, ast.Module):
            for name in needed:
                if not getattr(node, name):
                    setattr(node, name, [ast.copy_location(ast.Pass(), node)])
        return node
