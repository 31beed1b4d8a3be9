"""Give variables short names. Attributes, and parameters that a caller could name, keep theirs."""

import ast
import builtins
import keyword
import string
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import count, product

from compressor.python.program import Program, statements, vocabulary
from compressor.python.scopes import Definition, Function, Scope, Scopes, Variable, name_field
from compressor.python.strip import is_watched

BUILTINS = frozenset(dir(builtins)) | {"exit", "quit", "help", "copyright", "credits", "license"}
PICKLERS = {"pickle", "shelve", "multiprocessing"}
NAME_READERS = {"__qualname__", "co_name", "typer", *PICKLERS}
LOCALS_READERS = {"locals", "vars", "dir", "f_locals"}


def rename(program: Program) -> Program:
    """`def fire(ship): speed = TOP_SPEED` => `def B(ship): a = A`.

    Globals start with a capital, the commonest shortest. Every function calls its locals a, b, c in order of first
    mention, which compresses better than names chosen one by one; an inner function carries on where its outer stopped.
    """
    if program.reflective:
        return program
    tree = deepcopy(program.tree)
    scopes = Scopes(tree)
    keeper = Keeper(tree, scopes)
    everything = [variable for scope in scopes.all for variable in scope.variables.values()]
    free = [variable for variable in everything if not keeper.keeps(variable)]
    taken = {variable.name for variable in set(everything).difference(free)}

    by_use = sorted((variable for variable in free if variable.is_global), key=lambda v: -len(v.mentions))
    names = dict(zip(by_use, short_names(string.ascii_uppercase, taken), strict=False))
    local_names = short_names(string.ascii_lowercase, taken)
    pool: list[str] = []
    used: dict[Scope | None, int] = {scopes.module: 0}
    for scope in scopes.all[1:]:
        used[scope] = used[scope.parent]
        for variable in scope.variables.values():
            if not keeper.keeps(variable):
                pool.append(next(local_names))
                names[variable] = pool[used[scope]]
                used[scope] += 1

    for node, variable in scopes.variables.items():
        if variable in names:
            setattr(node, name_field(node), names[variable])
    for node, variables in scopes.declarations.items():
        assert isinstance(node, ast.Global | ast.Nonlocal)
        node.names = [names.get(variable, variable.name) for variable in variables]
    return replace(program, tree=tree)


def short_names(initials: str, taken: set[str]) -> Iterator[str]:
    for length in count():
        for letters in product(initials, *[string.ascii_lowercase] * length):
            name = "".join(letters)
            if name not in taken and name not in BUILTINS and not keyword.iskeyword(name):
                yield name


def shows_function_names(*trees: ast.AST) -> bool:
    """A bare `__name__` is only the module's, but as an attribute or in a string it may be a function's."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Attribute(attr=text) | ast.Constant(str(text)) if "__name__" in text:
                return True
    return bool(vocabulary(*trees) & NAME_READERS)


def self_named(statement: ast.stmt) -> str | None:
    """`Score = namedtuple("Score", "name points")` => `Score`."""
    match statement:
        case ast.Assign([*_, ast.Name(name)], ast.Call(_, [ast.Constant(text), *_])) if name == text:
            return name
    return None


def name_can_show(definition: Definition, shows_functions: bool) -> bool:
    """A class's name shows in every repr and exception, and a decorator may register a function under its own."""
    return isinstance(definition, ast.ClassDef) or shows_functions or is_watched(definition)


class Keeper:
    """Decides which variables must keep their names."""

    def __init__(self, tree: ast.Module, scopes: Scopes) -> None:
        self.shows_functions = shows_function_names(tree)
        self.shows_locals = bool(vocabulary(tree) & LOCALS_READERS)
        self.needed_globals: set[str | None] = {*BUILTINS, *(mention.name for mention in scopes.undecided)}
        if self.shows_functions:
            self.needed_globals |= {self_named(statement) for statement in statements(tree)}

    def keeps(self, variable: Variable) -> bool:
        name = variable.name
        if variable.scope.is_class or not variable.bindings or name.endswith("__"):
            return True
        if name in self.needed_globals if variable.is_global else self.shows_locals:
            return True
        return any(self.pins(binding.node, variable.scope) for binding in variable.bindings)

    def pins(self, node: ast.AST, scope: Scope) -> bool:
        if isinstance(node, Definition):
            return name_can_show(node, self.shows_functions)
        if isinstance(node, ast.alias):
            return "." in node.name and not node.asname
        return isinstance(node, ast.arg) and can_be_keyword(node, scope)


def can_be_keyword(parameter: ast.arg, scope: Scope) -> bool:
    function = scope.node
    assert isinstance(function, Function | ast.Lambda) and scope.parent
    if parameter.arg in ("self", "cls") and scope.parent.is_class and function.args.args[:1] == [parameter]:
        return bool(function.args.kwarg)  # a short name could clash with one of the keywords
    return parameter in (*function.args.args, *function.args.kwonlyargs)
