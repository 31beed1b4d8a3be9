"""Drop the docstrings and annotations that nothing reads."""

import ast
from contextlib import suppress

from py13k_compressor.python.analysis.libraries import BLIND_DECORATORS
from py13k_compressor.python.analysis.scopes import Definition, Function, parameters
from py13k_compressor.python.program import StatementRewriter, last_word, statements, walk

DOCSTRING_READERS = {"__doc__", "getdoc", "doctest", "help", "Cmd", "typer"}
ANNOTATION_READERS = {
    "__annotations__",
    "get_annotations",
    "signature",
    "getfullargspec",
    "get_type_hints",
    "singledispatch",
    "typer",
}
# This runs before linking, so it knows a decorator by its last word alone.
BLIND_WORDS = {"setter", "getter", "deleter", *(path.rpartition(".")[2] for path in BLIND_DECORATORS)}
DATACLASS_MARKERS = {"ClassVar", "InitVar", "KW_ONLY"}


def strip(tree: ast.Module, words: frozenset[str], *, is_hoisted: bool = True) -> None:
    """`def hit(self, damage: int) -> None: "Take a hit."` => `def hit(self, damage): pass`.

    `words` is the whole program's vocabulary. `from __future__ import annotations` goes too, since it would apply to
    every module once they are linked: the annotations that stay become the strings that it would have made of them.
    """
    futures = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    tree.body = [node for node in tree.body if node not in futures]
    postponed = any(alias.name == "annotations" for node in futures for alias in node.names)
    Stripper(words, postponed, is_hoisted, imported_names(tree)).visit(tree)


def imported_names(tree: ast.Module) -> dict[str, str]:
    """`from typing import ClassVar as Shared` => `Shared`: `ClassVar`."""
    aliases = [a for node in statements(tree) if isinstance(node, ast.Import | ast.ImportFrom) for a in node.names]
    return {alias.asname or alias.name: alias.name for alias in aliases}


def is_watched(node: ast.AST) -> bool:
    return isinstance(node, Definition) and any(last_word(d) not in BLIND_WORDS for d in node.decorator_list)


class Stripper(StatementRewriter):
    def __init__(self, words: frozenset[str], postponed: bool, is_hoisted: bool, imported: dict[str, str]) -> None:
        self.imported = imported
        self.is_hoisted = is_hoisted
        self.keeps_docstrings = bool(words & DOCSTRING_READERS)
        self.keeps_annotations = bool(words & ANNOTATION_READERS)
        self.makes_dataclasses = "dataclass" in words  # perhaps by a call, far from the class
        self.postponed = postponed
        self.owners: list[ast.Module | Definition] = []

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, ast.Module | Definition):
            return super().generic_visit(node)
        if isinstance(node, Function):
            keep = self.keeps_annotations or is_watched(node)
            keep |= any(map(self.acts, (node.returns, *(each.annotation for each in parameters(node.args)))))
            node.returns = self.kept(node.returns) if keep and node.returns else None
            for each in parameters(node.args):
                each.annotation = self.kept(each.annotation) if keep and each.annotation else None
        self.owners.append(node)
        super().generic_visit(node)
        return self.owners.pop()

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        if not (isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)):
            return node
        return node if self.keeps_docstrings or is_watched(self.owners[-1]) else None

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | list[ast.stmt]:
        owner = self.owners[-1]
        if isinstance(owner, ast.ClassDef):
            # A decorator, base or metaclass may make fields of them, as dataclass and NamedTuple do.
            if (
                self.keeps_annotations
                or self.makes_dataclasses
                or owner.decorator_list
                or owner.bases
                or owner.keywords
                or self.acts(node.annotation)
            ):
                node.annotation = self.kept(node.annotation)
                return node
        elif isinstance(owner, ast.Module) and self.keeps_annotations and not self.is_hoisted:
            node.annotation = self.kept(node.annotation)
            return node
        elif isinstance(owner, Function) and not node.value and isinstance(node.target, ast.Name):
            node.annotation = ast.copy_location(ast.Constant(0), node)  # it still makes the name local
            return node
        left: list[ast.stmt] = [ast.Assign([node.target], node.value, lineno=0)] if node.value else []
        if not node.value and not isinstance(node.target, ast.Name) and self.acts(node.target):
            return node
        if not isinstance(owner, Function) and self.acts(node.annotation):
            left.append(ast.Expr(node.annotation))
        return [ast.copy_location(each, node) for each in left]

    def acts(self, annotation: ast.expr | None) -> bool:
        """Whether working an annotation out could do something."""
        nodes = walk(annotation) if annotation and not self.postponed else []
        return any(isinstance(node, ast.Call | ast.NamedExpr) for node in nodes)

    def kept(self, annotation: ast.expr) -> ast.expr:
        """dataclass finds its markers in a string by their global names, which linking changes, so they stay code."""
        code = annotation
        if isinstance(code, ast.Constant) and isinstance(code.value, str):
            with suppress(SyntaxError, ValueError):
                code = ast.parse(code.value, mode="eval").body
        elif not self.postponed:
            return annotation
        marker = code.value if isinstance(code, ast.Subscript) else code
        first = marker.value if isinstance(marker, ast.Attribute) else marker
        is_imported = isinstance(first, ast.Name) and (first.id in self.imported or "*" in self.imported)
        if is_imported and self.imported.get(last_word(marker), last_word(marker)) in DATACLASS_MARKERS:
            return marker
        return ast.copy_location(ast.Constant(ast.unparse(annotation)), annotation) if self.postponed else annotation
