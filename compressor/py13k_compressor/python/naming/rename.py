"""Write the chosen names into the program."""

import ast
from collections.abc import Mapping

from py13k_compressor.python.analysis.scopes import Definition, Function
from py13k_compressor.python.naming.names import BUILTINS
from py13k_compressor.python.naming.symbols import Symbol, Symbols
from py13k_compressor.python.program import blocks, inherit, statements


def rename(symbols: Symbols, names: Mapping[Symbol, str]) -> None:
    for symbol, name in names.items():
        symbol.write(name)
    index = symbols.index
    for function in (*index.functions, *index.all(ast.Lambda)):
        assert isinstance(function, Function | ast.Lambda)
        # `def __init__(self, **things)` => `def __init__(a, /, **b)`, so that a thing may still be called `a`.
        arguments = function.args
        while arguments.kwarg and arguments.args and index.variables[arguments.args[0]] in symbols.of:
            arguments.posonlyargs.append(arguments.args.pop(0))
    for owner, block in blocks(index.program.tree) if symbols.handed_over else ():
        block[:] = [new for old in block for new in handed_over(old, symbols)]
        if isinstance(owner, Function | ast.ClassDef):
            declare(owner, symbols)


def handed_over(statement: ast.stmt, symbols: Symbols) -> list[ast.stmt]:
    """`class A: ...` => `class Ship: ...; A = Ship`, where a name must show but is not free for the global."""
    if not isinstance(statement, Definition) or statement not in symbols.handed_over:
        return [statement]
    written = symbols.handed_over[statement]
    after: list[ast.stmt] = [
        ast.Assign([inherit(ast.Name(statement.name, ast.Store()), statement)], ast.Name(written, ast.Load()), lineno=0)
    ]
    if written in BUILTINS or written in symbols.unbound:  # what reads that name must not find this
        after.append(ast.Delete([ast.Name(written, ast.Del())]))
    statement.name = written
    vars(statement).pop("written", None)  # it is the assignment that sets the variable now
    return [statement, *(ast.copy_location(each, statement) for each in after)]


def declare(owner: Definition, symbols: Symbols) -> None:
    """Only a definition under `global` gets a `__qualname__` without its function's name in it."""
    scope = symbols.index.scope_of[owner]
    for node in statements(owner):
        if node in symbols.handed_over:
            variable = symbols.index.variables[node]
            if any(binding.node is node and binding.scope is scope for binding in variable.bindings):
                scope.declared[variable.name].names.append(symbols.handed_over[node])
