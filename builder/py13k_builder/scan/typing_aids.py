"""Drop the signatures and casts that are written only for a type checker."""

import ast
from collections.abc import Iterable

from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.scopes import Function, parameters
from py13k_compressor.python.program import Program, blocks, walk

OVERLOAD = ("typing.overload", "typing_extensions.overload")
HARMLESS = (*OVERLOAD, "classmethod", "staticmethod")


def drop_typing_aids(modules: Iterable[Module]) -> None:
    texts = {module: "\n".join(module.lines) for module in modules}
    if any("get_overloads" in text or module.name == "typing" for module, text in texts.items()):
        return
    for module, text in texts.items():
        if "typing" in text and ("overload" in text or "cast(" in text):
            index = Index(Program(module.tree))
            drop_overloads(index)
            drop_casts(index)


def drop_casts(index: Index) -> None:
    """`cast(Ship, thing)` => `thing`."""
    for call in reversed(index.all(ast.Call)):  # inner before outer
        match call:
            case ast.Call(function, [kind, ast.Name() | ast.Attribute() | ast.Subscript() | ast.Call() as value], []):
                is_cast = index.library(function) == "typing.cast" and "typing.cast" not in index.patched
                if is_cast and not any(isinstance(node, ast.Call | ast.NamedExpr | ast.Starred) for node in walk(kind)):
                    index.replace(call, value)


def drop_overloads(index: Index) -> None:
    """`@overload def get(key: str) -> int: ...` goes, where the `get` that does the work comes next."""
    for _, block in blocks(index.program.tree):
        kept: list[ast.stmt] = []
        for statement in reversed(block):
            if not (kept and is_replaced(statement, kept[-1], index)):
                kept.append(statement)
        block[:] = reversed(kept)


def is_replaced(stub: ast.stmt, following: ast.stmt, index: Index) -> bool:
    if not (isinstance(stub, Function) and isinstance(following, Function) and stub.name == following.name):
        return False
    decorators = [index.library(each) for each in stub.decorator_list]
    if not set(decorators).intersection(OVERLOAD) or not set(decorators).issubset(HARMLESS):
        return False
    is_read = any(isinstance(node, ast.Name) and node.id == stub.name for node in walk(*heading(following)))
    return not is_read and not any(isinstance(node, ast.Call | ast.NamedExpr) for node in walk(*heading(stub)))


def heading(function: Function) -> list[ast.expr]:
    """What is worked out as a function is defined."""
    arguments = function.args
    annotations = [function.returns, *(each.annotation for each in parameters(arguments))]
    return list(filter(None, [*function.decorator_list, *arguments.defaults, *arguments.kw_defaults, *annotations]))
