"""Whatever py13k does not recognise. It is assumed to do the worst, so it holds every rewrite back."""

import ast
import sys
from collections.abc import Iterator, Set
from dataclasses import dataclass

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import (
    ATTRIBUTE_READERS,
    FAMILIAR_MEMBERS,
    PICKLERS,
    SIGNATURE_READERS,
    is_familiar,
    named,
)
from py13k_compressor.python.analysis.special import (
    CODE_COUNTS,
    FAMILIAR_SPECIALS,
    REFLECTIVE_TEXTS,
    SIGNATURE_FIELDS,
    is_special,
)
from py13k_compressor.python.program import written_name

NUMPY_SAVERS = ("numpy.save", "numpy.savez", "numpy.savez_compressed")
# An import of one of these is often left behind, and does nothing by itself.
DEVELOPERS_TOOLS = named("", "code cProfile dis doctest imp pdb profile pstats pydoc tokenize tracemalloc unittest")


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
        is_known = is_familiar(library) or top in PICKLERS | ATTRIBUTE_READERS
        if top in sys.stdlib_module_names and not is_known and (top not in DEVELOPERS_TOOLS or is_used(top, index)):
            yield Reason(statement, f"`{library}` can reach any name")
    for alias in index.all(ast.alias) if index.has_star or index.program.unhoisted else ():
        top, _, taken = index.path_of(alias).partition(".")
        is_shared = alias.name == "*" or not index.is_private(index.variables[alias])
        if top in ("inspect", "timeit") and is_shared and taken and taken not in FAMILIAR_MEMBERS[top]:
            yield Reason(alias, f"`{top}.{taken}` can reach any name")
    for node, path in index.library_reads:
        top, _, rest = path.partition(".")
        if top in FAMILIAR_MEMBERS and isinstance(getattr(node, "ctx", None), ast.Load):
            member = rest.partition(".")[0] or member_taken(node, index)
            if member is not None and member not in FAMILIAR_MEMBERS[top] and not is_newer_builtin(node, path, index):
                yield Reason(node, f"`{top}.{member}` can reach any name" if member else f"`{top}` is used as a value")
    own = {written_name(v.name) for scopes in index.scopes for v in scopes.module.variables.values() if v.bindings}
    for place, name in special_names(index):
        if name not in FAMILIAR_SPECIALS and name not in own and not shows_only_parameters(place, index):
            yield Reason(place, f"`{name}` can reach any name")


def shows_only_parameters(node: ast.AST, index: Index) -> bool:
    """As both special names in `code = f.__code__; code.co_varnames[: code.co_argcount]` do."""
    match node, index.parents[node]:
        case ast.Attribute(attr="co_varnames"), ast.Subscript(whole, ast.Slice(_, ast.expr() as end, None)):
            return whole is node and is_count(end, index)
        case ast.Attribute(attr="__code__"), ast.Assign([ast.Name() as target]):
            variable = index.variables[target]
            uses = [each.node for each in variable.mentions if not each.binds]
            is_local = not variable.is_global and not variable.scope.is_class
        case ast.Attribute(attr="__code__"), _:
            uses, is_local = [node], True
        case _:
            return False
    return is_local and all(getattr(index.parents[use], "attr", "") in (*CODE_COUNTS, "co_varnames") for use in uses)


def is_count(node: ast.expr, index: Index) -> bool:
    """Whether a number is at most that of a function's parameters."""
    match (isinstance(node, ast.Name) and index.only_value(node)) or node:
        case ast.BinOp(left, ast.Add(), ast.Attribute(attr="co_kwonlyargcount")) if not isinstance(left, ast.BinOp):
            return getattr(index.only_value(left) or left, "attr", "") == "co_argcount"
        case value:
            return getattr(value, "attr", "") == "co_argcount"


def is_used(top: str, index: Index) -> bool:
    """Whether anything reads, or could read, a name that a library's import sets."""
    aliases = [alias for alias in index.all(ast.alias) if index.path_of(alias).partition(".")[0] == top]
    variables = [index.variables.get(alias) for alias in aliases]
    if not all(variable and index.is_private(variable) for variable in variables):
        return True
    reads = [m.node for variable in variables if variable for m in variable.mentions if not m.binds]
    return not all(is_profiled_call(index.parents[index.parents[node]], index) for node in reads)


def is_profiled_call(node: ast.AST, index: Index) -> bool:
    """The one use of a profiler that names nothing of the program's. The scan makes it of `profile.run("main()")`."""
    match node:
        case ast.Call(function, [ast.Constant("_()"), ast.Dict([ast.Constant("_")]), ast.Dict([])]):
            return index.library(function) in ("cProfile.runctx", "profile.runctx")
    return False


def is_newer_builtin(node: ast.expr, path: str, index: Index) -> bool:
    """`getattr(builtins, "frozendict", None)` finds nothing of the program's, unless the program adds builtins."""
    match index.parents[node]:
        case ast.Call(function, [_, ast.Constant(str(name)), _]) if path == "builtins" and not name.startswith("_"):
            return index.library(function) == "getattr" and name not in index.changing
    return False


def signature_readers(index: Index) -> list[ast.AST]:
    """The places that may ask a function for its parameters."""
    found: list[ast.AST] = [node for node, _ in inspecting(index, SIGNATURE_READERS)]
    return found + [node for word in sorted(SIGNATURE_FIELDS | CODE_COUNTS) for node in index.words.get(word, ())]


def inspecting(index: Index, members: Set[str]) -> Iterator[tuple[ast.expr, str]]:
    """The uses of these members of `inspect`."""
    for node, path in index.library_reads if "inspect" in index.libraries else ():
        top, _, rest = path.partition(".")
        if top == "inspect" and (member := rest or member_taken(node, index)) in members:
            yield node, str(member)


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
