"""Drop what `python -O` drops."""

import ast

from py13k_compressor.python.program import Rewriter, walk


def drop_asserts(tree: ast.Module) -> None:
    """`assert lives > 0` goes, and `__debug__` => `False`."""
    Optimiser().visit(tree)


class Optimiser(Rewriter):
    def visit_Assert(self, node: ast.Assert) -> ast.stmt | None:
        """Even code that never runs makes its function a generator, and decides which names are local."""
        if not any(isinstance(each, ast.NamedExpr | ast.Yield | ast.YieldFrom) for each in walk(node)):
            return None
        self.generic_visit(node)
        return ast.fix_missing_locations(ast.copy_location(ast.If(ast.Constant(False), [node], []), node))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.copy_location(ast.Constant(False), node) if node.id == "__debug__" else node
