"""Tidy the imports of a linked program."""

import ast

from compressor.python.program import Rewriter
from compressor.python.scopes import Scopes

# Importing these has no effect and cannot fail.
INERT_MODULES = {"abc", "collections", "collections.abc", "dataclasses", "functools", "math", "random", "typing"}


def tidy_imports(tree: ast.Module) -> None:
    """`from typing import Any` goes once no annotation needs it, and `import a; import b` => `import a, b`."""
    Tidier(Scopes(tree)).visit(tree)


class Tidier(Rewriter):
    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes

    def is_needed(self, alias: ast.alias, module: str | None) -> bool:
        variable = self.scopes.variables[alias]
        unread = variable.is_global and all(isinstance(mention.node, ast.alias) for mention in variable.mentions)
        return not (unread and module in INERT_MODULES)

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        node.names = [alias for alias in node.names if self.is_needed(alias, alias.name)]
        return node if node.names else None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        node.names = [alias for alias in node.names if self.is_needed(alias, node.module)]
        return node if node.names else None

    def visit_Try(self, node: ast.Try) -> ast.AST:
        return node  # here an import may be a test of whether the name exists

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        body: list[ast.stmt] = []
        for statement in node.body:
            match body[-1:], statement:
                case [ast.Import(names)], ast.Import():
                    names += statement.names
                case [ast.ImportFrom(module, names)], ast.ImportFrom() if module == statement.module:
                    names += statement.names
                case _:
                    body.append(statement)
        node.body = body
        return node
