"""Whatever py13k does not recognise. It is assumed to do the worst, so it holds every rewrite back."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import ATTRIBUTE_READERS, FAMILIAR_MEMBERS, PICKLERS, is_familiar
from py13k_compressor.python.analysis.special import FAMILIAR_SPECIALS, REFLECTIVE_TEXTS, is_special
from py13k_compressor.python.program import written_name

NUMPY_SAVERS = ("numpy.save", "numpy.savez", "numpy.savez_compressed")


@dataclass(frozen=True)
class Reason:
    node: ast.AST
    cause: str


def unfamiliar_packages(index: Index, *, among_attribute_readers: bool) -> Iterator[Reason]:
    """The libraries that could read anything of what they are given."""
    for library, statement in index.imports.items():
        top = library.partition(".")[0]
        is_standard = top in sys.stdlib_module_names and top not in ATTRIBUTE_READERS
        is_known = is_familiar(library) or is_standard or (top in ATTRIBUTE_READERS and not among_attribute_readers)
        if not is_known and not is_only_switched_on(top, index):
            yield Reason(statement, f"`{library}` may read any name of what it is given")


def is_only_switched_on(top: str, index: Index) -> bool:
    """Whether all uses are like `colorama.init(strip=True)`, which hands nothing over and keeps nothing."""
    aliases = [alias for alias in index.all(ast.alias) if index.path_of(alias).partition(".")[0] == top]
    if any(alias.name == "*" or not index.is_private(index.variables[alias]) for alias in aliases):
        return False
    for mention in (m for alias in aliases for m in index.variables[alias].mentions if not m.binds):
        for outer in index.ancestors(mention.node):
            if isinstance(outer, ast.Call):
                given = [*outer.args, *(keyword.value for keyword in outer.keywords)]
                if not all(isinstance(each, ast.Constant) for each in given):
                    return False
            elif isinstance(outer, ast.Expr | ast.If):
                break
            elif not isinstance(outer, ast.Attribute):
                return False
    return True


def picklers(index: Index) -> list[ast.AST]:
    """The places where numpy may pickle objects, as it does unless told not to."""
    keywords = [keyword for keyword in index.all(ast.keyword) if keyword.arg == "allow_pickle"]
    refusals = {index.parents[each] for each in keywords if getattr(each.value, "value", None) is False}
    savers = [index.parents[node] for node, path in index.library_reads if path in NUMPY_SAVERS]
    return [node for node in (*savers, *map(index.parents.__getitem__, keywords)) if node not in refusals]


def unfamiliar_python(index: Index) -> Iterator[Reason]:
    """The parts of Python itself that could reach any name in any frame."""
    for library, statement in index.imports.items():
        top = library.partition(".")[0]
        if top in sys.stdlib_module_names and not is_familiar(library) and top not in PICKLERS | ATTRIBUTE_READERS:
            yield Reason(statement, f"`{library}` can reach any name")
    for node, path in index.library_reads:
        top, _, rest = path.partition(".")
        if top in FAMILIAR_MEMBERS and isinstance(getattr(node, "ctx", None), ast.Load):
            member = rest.partition(".")[0] or member_taken(node, index)
            if member is not None and member not in FAMILIAR_MEMBERS[top]:
                yield Reason(node, f"`{top}.{member}` can reach any name" if member else f"`{top}` is used as a value")
    own = {written_name(v.name) for scopes in index.scopes for v in scopes.module.variables.values() if v.bindings}
    for place, name in special_names(index):
        if name not in FAMILIAR_SPECIALS and name not in own:
            yield Reason(place, f"`{name}` can reach any name")


def member_taken(module: ast.expr, index: Index) -> str | None:
    """`getattr(sys, "frozen", False)` => `frozen`. None for `sys.x`, which is looked at by itself. Empty if any."""
    match index.parents[module]:
        case ast.Attribute():
            return None
        case ast.Call(function, [first, ast.Constant(str(name)), *_]) if first is module:
            taker = index.library(function)
            return None if taker == "hasattr" else name if taker in ("getattr", "setattr") else ""
    return ""


def special_names(index: Index) -> Iterator[tuple[ast.AST, str]]:
    """Each name that means something to Python, such as `__code__` or `f_back`, where it is read or defined."""
    for node in index.all(ast.Attribute):
        if is_special(node.attr) and not (node.attr in ("__version__", "__all__") and index.library(node)):
            yield node, node.attr
    yield from ((text, str(text.value)) for text in index.all(ast.Constant) if text.value in REFLECTIVE_TEXTS)
    for place in (*index.all(ast.Name), *index.functions, *index.all(ast.alias)):
        variable = index.variables.get(place)
        is_special_here = variable and (variable.scope.is_class or not variable.bindings)
        if variable and is_special_here and variable.name.endswith("__") and is_special(variable.name):
            yield place, variable.name
