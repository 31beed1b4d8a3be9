"""What every pass asks about a program: each node's parent, each name's variable, and what a name must hold."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, TypeVar

from py13k_compressor.python.analysis.scopes import Definition, Function, Scope, Scopes, Variable
from py13k_compressor.python.program import Program, children, inherit, provenance, walk, words_of

Node = TypeVar("Node", bound=ast.AST)
TIME_ZONE = {"altzone", "daylight", "timezone", "tzname"}  # which `time.tzset` sets


class Index:
    """It describes the trees as they were when it was made, apart from the parents that `replace` changes."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.scopes = [Scopes(tree) for tree in program.trees]
        self.hoisted = self.scopes[0].module
        self.variables = {node: variable for scopes in self.scopes for node, variable in scopes.variables.items()}
        self.declarations = {node: names for scopes in self.scopes for node, names in scopes.declarations.items()}
        self.scope_of: dict[ast.AST, Scope] = {scope.node: scope for scopes in self.scopes for scope in scopes.all}
        self.parents: dict[ast.AST, ast.AST] = {}
        self.by_kind: dict[type, list[ast.AST]] = defaultdict(list)
        self.nodes: list[ast.AST] = list(program.trees)
        for node in self.nodes:
            self.by_kind[type(node)].append(node)
            for child in children(node):
                self.parents[child] = node
                self.nodes.append(child)
        self.slots: dict[ast.AST, tuple[str, int | None]] = {}  # where in its parent each expression stands
        self.has_star = any(alias.name == "*" for alias in self.all(ast.alias))

    def all(self, kind: type[Node]) -> list[Node]:
        return self.by_kind[kind]  # type: ignore[return-value]

    @property
    def functions(self) -> list[Function]:
        return [*self.all(ast.FunctionDef), *self.all(ast.AsyncFunctionDef)]

    @cached_property
    def words(self) -> dict[str, list[ast.AST]]:
        """The program's vocabulary, with the nodes that use each word. A function's own locals are left out.

        After `from operator import attrgetter as get`, each `get` also counts as an `attrgetter`.
        """
        found = defaultdict(list)
        for node in self.nodes:
            if not isinstance(node, ast.Name) or self.variables[node].is_global or self.library(node):
                for word in words_of(node):
                    found[word].append(node)
        for node, path in self.library_reads:
            is_listed = self.variables.get(node) and (self.variables[node].is_global or self.library(node))
            word = path.rpartition(".")[2]
            if isinstance(node, ast.Name) and not (is_listed and word in words_of(node)):
                found[word].append(node)
        return dict(found)

    @cached_property
    def library_reads(self) -> list[tuple[ast.expr, str]]:
        """Each name and attribute that is, or in some runs may be, a library's, and its dotted path."""
        found: list[tuple[ast.expr, str]] = []
        paths: dict[Variable, set[str]] = defaultdict(set)
        for alias in (alias for alias in self.all(ast.alias) if alias in self.variables):
            paths[self.variables[alias]].add(self.path_of(alias))
        for variable, options in paths.items():
            for path in sorted(path for path in options if path.partition(".")[0] not in self.program.unhoisted):
                found += [(m.node, path) for m in variable.mentions if isinstance(m.node, ast.Name) and not m.binds]
        for node, path in found:
            if isinstance(outer := self.parents[node], ast.Attribute):
                found.append((outer, f"{path}.{outer.attr}"))
        return found

    @cached_property
    def libraries(self) -> set[str]:
        return {name.partition(".")[0] for name in self.imports}

    @cached_property
    def patched(self) -> set[str]:
        """The names in libraries that the program sets, as in `random.choice = ...` or `builtins.print = ...`."""
        stores = [(n, path) for n, path in self.library_reads if not isinstance(getattr(n, "ctx", None), ast.Load)]
        return {path.removeprefix("builtins.") for _, path in stores}

    @cached_property
    def resumable(self) -> set[ast.AST]:
        """The generators and coroutines."""
        pauses = [*self.all(ast.Yield), *self.all(ast.YieldFrom)]
        owners = (next(a for a in self.ancestors(node) if isinstance(a, Function | ast.Lambda)) for node in pauses)
        return {*owners, *self.all(ast.AsyncFunctionDef)}

    @cached_property
    def changing(self) -> set[str]:
        """The names after a dot whose values may change, on a library's module as on any other object."""
        setters = [self.parents[node] for node in self.words.get("setattr", ())]
        texts = [getattr(each, "value", None) for call in setters for each in getattr(call, "args", [])[1:2]]
        stores = {node.attr for node in self.all(ast.Attribute) if not isinstance(node.ctx, ast.Load)}
        return stores | {text for text in texts if isinstance(text, str)} | TIME_ZONE

    def first_use(self, words: Collection[str]) -> ast.AST | None:
        return min((n for word in words for n in self.words.get(word, ())), key=line_of, default=None)

    @cached_property
    def imports(self) -> dict[str, ast.AST]:
        """Each library module that is imported, and the first statement that does so."""
        found: dict[str, ast.AST] = {}
        for alias in self.all(ast.alias):
            statement = self.parents[alias]
            name = str(statement.module) if isinstance(statement, ast.ImportFrom) else alias.name
            if name.partition(".")[0] not in self.program.unhoisted:
                found.setdefault(name, statement)
        return found

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def replace(self, old: ast.expr, new: ast.expr) -> None:
        parent = self.parents[new] = self.parents[old]
        if not provenance(new):
            inherit(new, old)
        for node in walk(new):
            if not hasattr(node, "lineno") and "lineno" in node._attributes:
                ast.copy_location(node, old)
            for child in children(node):
                if self.parents.get(child) is not node:
                    self.parents[child] = node
                    self.slots.pop(child, None)
        if old not in self.slots:
            for name, value in ast.iter_fields(parent):
                items = enumerate(value) if isinstance(value, list) else [(None, value)]
                self.slots.update((item, (name, at)) for at, item in items if isinstance(item, ast.expr))
        name, at = self.slots[new] = self.slots.pop(old)
        if at is None:
            setattr(parent, name, new)
        else:
            getattr(parent, name)[at] = new

    def remove(self, items: list[Any], item: ast.AST) -> None:
        """Take an argument or a default out of its list."""
        items.remove(item)
        for each in items:
            self.slots.pop(each, None)

    def is_callee(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        return isinstance(parent, ast.Call) and parent.func is node

    def is_tried(self, node: ast.AST) -> bool:
        """Whether the code right around a node may be there to see if it fails."""
        for outer in self.ancestors(node):
            if isinstance(outer, ast.FunctionDef | ast.AsyncFunctionDef):
                return False
            if isinstance(outer, ast.With | ast.AsyncWith):
                return True
            if isinstance(outer, ast.Try | ast.TryStar) and node in outer.body:
                endings = [handler.body[-1] for handler in outer.handlers]
                if not all(isinstance(last, ast.Raise) and not last.exc for last in endings):
                    return True
            node = outer
        return False

    def owner_of_self(self, node: ast.expr) -> ast.ClassDef | None:
        """If a name is a method's first parameter, and is never set, the method's class."""
        variable = self.variables.get(node)
        if not variable or not isinstance(method := variable.scope.node, Function):
            return None
        owner, first = self.parents[method], [*method.args.posonlyargs, *method.args.args][:1]
        is_static = any(self.library(decorator) == "staticmethod" for decorator in method.decorator_list)
        is_first = [binding.node for binding in variable.bindings] == first
        return owner if isinstance(owner, ast.ClassDef) and is_first and not is_static else None

    def is_private(self, variable: Variable) -> bool:
        """Whether the mentions are all there is: a class's names, and an unhoisted module's, are open to others."""
        return variable.scope is self.hoisted or not (variable.is_global or variable.scope.is_class)

    def library(self, node: ast.expr) -> str:
        """`np.linalg.norm` => `numpy.linalg.norm`, and `len` => `len`. Empty if it may be anything else."""
        if isinstance(node, ast.Attribute):
            owner = self.library(node.value)
            return owner and f"{owner}.{node.attr}"
        variable = self.variables.get(node)
        if not variable:
            return ""
        if not variable.bindings:
            may_be_own = ":" in variable.name or (self.has_star and variable.scope is not self.hoisted)
            return "" if may_be_own or variable.name.startswith("__") else variable.name
        return self.imported(variable)

    def imported(self, variable: Variable) -> str:
        paths = {self.path_of(binding.node) for binding in variable.bindings}
        path = paths.pop() if len(paths) == 1 else ""
        return "" if path.partition(".")[0] in self.program.unhoisted else path

    def path_of(self, alias: ast.AST) -> str:
        if not isinstance(alias, ast.alias):
            return ""
        statement = self.parents[alias]
        if isinstance(statement, ast.ImportFrom):
            return f"{statement.module}.{alias.name}"
        return alias.name if alias.asname else alias.name.partition(".")[0]

    def definitions(self, node: ast.expr) -> list[Definition]:
        """The functions or classes that a name can mean. Empty if it may be anything else."""
        variable = self.variables.get(node)
        if not variable or not self.is_private(variable):
            return []
        found = [binding.node for binding in variable.bindings if isinstance(binding.node, Definition)]
        return found if len(found) == len(variable.bindings) else []

    def assigned(self, target: ast.AST) -> ast.expr | None:
        """The expression that a plain assignment gives to `target`."""
        match self.parents[target]:
            case ast.Assign(_, value) | ast.NamedExpr(_, value) | ast.AnnAssign(_, _, ast.expr() as value):
                return value
            case ast.Tuple(targets) | ast.List(targets) as group:
                values = self.assigned(group)
                if isinstance(values, ast.Tuple | ast.List) and len(values.elts) == len(targets):
                    starred = any(isinstance(each, ast.Starred) for each in (*targets, *values.elts))
                    return (
                        None if starred else next(v for t, v in zip(targets, values.elts, strict=True) if t is target)
                    )
        return None

    def only_value(self, node: ast.expr) -> ast.expr | None:
        """What a name is set to, if it is set in one place."""
        variable = self.variables.get(node)
        if variable and self.is_private(variable) and len(variable.bindings) == 1:
            return self.assigned(variable.bindings[0].node)
        return None

    def possible_values(self, name: ast.Name) -> list[ast.expr]:
        """Every expression that a name can take its value from. Empty if they are not all known."""
        variable = self.variables[name]
        found: list[ast.expr] = []
        for binding in variable.bindings if self.is_private(variable) else ():
            match self.parents[binding.node]:
                case ast.For(iter=source) | ast.comprehension(iter=source):
                    items = self.only_value(source) or source
                    if not isinstance(items, ast.Tuple) and not (isinstance(items, ast.List) and items is source):
                        return []
                    found += items.elts
                case _:
                    if not (value := self.assigned(binding.node)):
                        return []
                    found.append(value)
        return found


def line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)
