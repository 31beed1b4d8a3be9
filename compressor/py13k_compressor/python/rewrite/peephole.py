"""Shorter ways to write the same statement."""

import ast

from py13k_compressor.python.analysis.classes import is_exception
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.scopes import Function
from py13k_compressor.python.program import blocks, refill, statements

JUMPS = ast.Return | ast.Raise | ast.Continue | ast.Break


def shorten(index: Index) -> None:
    for call in index.all(ast.Call):
        drop_super_arguments(call, index)
    for statement in (node for tree in index.program.trees for node in statements(tree)):
        match statement:
            case ast.Return(ast.Constant(None)):
                statement.value = None
            case ast.While(ast.Constant(True) as test):
                test.value = 1
            case ast.ClassDef(bases=[base]) if index.library(base) == "object":
                statement.bases = []
            case ast.Raise(ast.Call(error, [], [])) if is_exception(index.library(error)):
                statement.exc = error
    for owner, block in (found for tree in index.program.trees for found in blocks(tree)):
        refill(owner, block, drop_last_return(owner, lift_else(block)))


def drop_super_arguments(call: ast.Call, index: Index) -> None:
    """`super(Ship, self)` => `super()`."""
    match call:
        case ast.Call(ast.Name() as function, [owner, ast.Name() as this], []) if index.library(function) == "super":
            variable = index.variables[this]
            method = variable.scope.node
            if not isinstance(method, Function) or len(variable.bindings) != 1 or method.decorator_list:
                return
            is_first = variable.bindings[0].node in [*method.args.posonlyargs, *method.args.args][:1]
            in_method = all(m.scope is variable.scope for m in variable.mentions if m.node is this)
            inside = index.parents[method]
            # A decorator may give back another class than the one that was written.
            is_as_written = isinstance(inside, ast.ClassDef) and not inside.decorator_list
            if is_first and in_method and index.definitions(owner) == [inside] and is_as_written:
                call.args = []


def lift_else(block: list[ast.stmt]) -> list[ast.stmt]:
    """`if dead: return` + `else: fly()` => `if dead: return` + `fly()`."""
    lifted: list[ast.stmt] = []
    for statement in block:
        lifted.append(statement)
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], JUMPS):
            lifted += statement.orelse
            statement.orelse = []
    return lifted


def drop_last_return(owner: ast.AST, block: list[ast.stmt]) -> list[ast.stmt]:
    """A function that ends in a bare `return` would return anyway."""
    last = block[-1]
    return block[:-1] if isinstance(owner, Function) and isinstance(last, ast.Return) and not last.value else block
