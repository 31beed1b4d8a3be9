"""The error of a bad `*` or `**` names the module of what was called, which a hoisted function has lost."""

import ast
from collections.abc import Iterator

from py13k_compressor.python.analysis.classes import is_watched
from py13k_compressor.python.analysis.errors import Errors
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.scopes import Comprehension, Definition, Function

MAKE_SEQUENCES = named("", "divmod enumerate filter frozenset list map range reversed set sorted tuple zip")
MAKE_ATTRIBUTES_UP = ("__dict__", "__getattr__", "__getattribute__", "setattr", "vars")


def doubtful_spreads(errors: Errors) -> Iterator[tuple[ast.Call, list[Function] | None]]:
    """Each call that may fail so where the error is read, with the functions that it may call, besides any class.

    None stands for those if they are not known, or cannot be given their module back.
    """
    index = errors.index
    for call in (each for each in index.all(ast.Call) if each in errors.quoted) if errors.quoted else ():
        sequences = [each.value for each in call.args if isinstance(each, ast.Starred)]
        mappings = [keyword.value for keyword in call.keywords if not keyword.arg]
        is_sure = all(is_packed(each, index) for each in sequences)
        is_sure = is_sure and all(is_packed(each, index, is_mapping=True) for each in mappings)
        if not is_sure and not index.library(call.func):
            found = callees(call.func, errors)
            functions = [each for each in found or () if isinstance(each, Function)]
            yield call, None if found is None or any(each.decorator_list for each in functions) else functions


def is_packed(value: ast.expr, index: Index, *, is_mapping: bool = False) -> bool:
    """Whether it is sure to be something that can be spread, as a function's own `*args` is."""
    if isinstance(value, ast.Name) and len(bindings := index.variables[value].bindings) == 1:
        holder = index.parents[bindings[0].node]
        return isinstance(holder, ast.arguments) and bindings[0].node is (holder.kwarg if is_mapping else holder.vararg)
    if isinstance(value, ast.Call):
        return index.library(value.func) in (("dict",) if is_mapping else MAKE_SEQUENCES)
    return isinstance(value, ast.Dict | ast.DictComp if is_mapping else ast.Tuple | ast.List | Comprehension)


def callees(function: ast.expr, errors: Errors) -> list[Definition] | None:
    index = errors.index
    match function:
        case ast.Attribute(attr="__class__"):
            return []
        case ast.Call(inner, [_]) if index.library(inner) == "type":
            return []
        case ast.Attribute(ast.Constant()):
            return []
        case ast.Attribute(ast.Call(inner), name) if index.library(inner) == "super" and name not in errors.stored:
            # A base of a library's has its own module, but dataclass writes methods in the class's.
            is_written = name.startswith("__") and "dataclasses" in index.libraries
            return None if is_written else [each for each in errors.members[name] if isinstance(each, Definition)]
        case ast.Attribute(owner, name) if index.owner_of_self(owner) and name not in errors.stored:
            is_open = index.first_use(MAKE_ATTRIBUTES_UP) or any(f.name in MAKE_ATTRIBUTES_UP for f in index.functions)
            found = [each for each in errors.members[name] if isinstance(each, Definition)]
            return None if is_open or name.startswith("__") else found or None
        case ast.Name() if index.owner_of_self(function):
            decorators = getattr(index.variables[function].scope.node, "decorator_list", ())
            return [] if any(index.library(each) == "classmethod" for each in decorators) else None
        case ast.Name():
            found = index.definitions(function)
            return found if found and not any(is_watched(each, index) for each in found) else None
    return None
