"""Remove the checks that the kit makes from source, so that they cost a zip nothing."""

import ast

from py13k_builder.project.finder import BUILDER
from py13k_compressor.python.program import StatementRewriter


class CheckRemover(StatementRewriter):
    """`from py13k_builder.ingame import checks` and `checks.uniforms(...)` => nothing."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | None:
        return None if (node.module, node.names[0].name) == (f"{BUILDER}.ingame", "checks") else node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | None:
        match node.value:
            case ast.Call(ast.Attribute(ast.Name("checks"))):
                return None
        return node
