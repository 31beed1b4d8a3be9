"""Drop the entry's test for being the entry."""

import ast

from py13k_compressor.python.analysis.mangle_safety import MangleSafety


def drop_main_guard(safety: MangleSafety) -> None:
    """`if __name__ == "__main__": main()` => `main()`.

    multiprocessing runs the entry again under another name, and so may any library that is not familiar.
    """
    index, tree = safety.index, safety.index.program.tree
    if safety.keeps_everything or safety.surroundings.is_trusted or index.program.unhoisted:
        return

    def taken(statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__") as name, [ast.Eq()], [ast.Constant("__main__")]), body):
                return [statement] if index.variables[name].bindings else body
        return [statement]

    tree.body = [each for statement in tree.body for each in taken(statement)]
