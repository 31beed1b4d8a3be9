"""Drop the blocks that a packed game can never enter, so that their imports are not followed."""

import ast

from py13k_compressor.python.analysis.scopes import Scopes


def drop_guarded(tree: ast.Module, *, is_main: bool) -> None:
    """`if TYPE_CHECKING:` goes from every module, and `if __name__ == "__main__":` from all but the entry.

    Only at the top level: in a function, even a block that never runs decides which names are local.
    """
    scopes = Scopes(tree)
    from_typing: dict[ast.AST, str] = {
        alias: alias.name
        for statement in tree.body
        if isinstance(statement, ast.Import) or (isinstance(statement, ast.ImportFrom) and statement.module == "typing")
        for alias in statement.names
    }

    def is_only(name: ast.expr, imported: str) -> bool:
        return {from_typing.get(b.node) for b in scopes.variables[name].bindings} == {imported}

    def never_true(test: ast.expr) -> bool:
        match test:
            case ast.Name():
                return is_only(test, "TYPE_CHECKING")
            case ast.Attribute(ast.Name() as module, "TYPE_CHECKING"):
                return is_only(module, "typing")
            case ast.Compare(ast.Name("__name__") as name, [ast.Eq()], [ast.Constant("__main__")]):
                return not is_main and not scopes.variables[name].bindings
        return False

    tree.body = [
        kept
        for statement in tree.body
        for kept in (statement.orelse if isinstance(statement, ast.If) and never_true(statement.test) else [statement])
    ]
