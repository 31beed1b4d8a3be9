"""The call graph, by names alone: `x.load()` may call every `load` that the program defines."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import BLIND_DECORATORS, PLAIN_BASES, named
from py13k_compressor.python.analysis.scopes import Definition, Function, Variable
from py13k_compressor.python.program import last_word

Callable = Function | ast.Lambda
LOOKS_AT_CLASSES = named("", "isinstance issubclass super")
REFLECTIONS = named(
    "", "getattr setattr methodcaller eval exec globals vars __dict__ __getattr__ __getattribute__ __setattr__"
)


@dataclass(frozen=True)
class Site:
    """A call of one function. If it is `bound`, its first argument goes to the second parameter."""

    call: ast.Call
    function: Callable
    bound: bool


class CallGraph:
    """`is_reflective` says that names may be reached as text, so that any attribute or parameter may hold anything."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.libraries, self.ancestry, self.family = cache(self.paths), cache(self.lineage), cache(self.relatives)
        self.definitions, self.sites = cache(self.meanings), cache(self.targets)
        # What a dot can reach: the names in classes, and those of modules that stay whole.
        self.members: dict[str, list[Variable]] = defaultdict(list)
        for scope in index.scope_of.values():
            if scope.is_class or (not scope.parent and scope is not index.hoisted):
                for name, variable in scope.variables.items():
                    self.members[name] += [variable] if variable.bindings else []
        stars = (index.parents[alias] for alias in index.all(ast.alias) if alias.name == "*")
        self.stars = {str(statement.module) for statement in stars if isinstance(statement, ast.ImportFrom)}
        self.stars = {name for name in self.stars if not self.is_own(name)}

        self.subclasses: dict[ast.ClassDef, list[ast.ClassDef]] = defaultdict(list)
        for each in index.all(ast.ClassDef):
            for ancestor in self.ancestry(each):
                self.subclasses[ancestor].append(each)
        self.callers: dict[ast.AST, list[Site]] = defaultdict(list)
        for call in index.all(ast.Call):
            for site in self.sites(call):
                self.callers[site.function].append(site)
        self.escaped = set(self.used_as_values())
        self.is_reflective = any(map(self.reflects, (n for word in REFLECTIONS for n in index.words.get(word, ()))))

    def is_own(self, path: str) -> bool:
        return path.partition(".")[0] in self.index.program.unhoisted

    def sources(self, node: ast.expr) -> list[ast.AST]:
        """The bindings of a name or an attribute, through any imports between whole modules."""
        if isinstance(node, ast.Name):
            variable = self.index.variables[node]
            found = [variable] if variable.bindings or not self.index.has_star else self.globals(node.id)
        else:
            found = list(self.members.get(node.attr, ())) if isinstance(node, ast.Attribute) else []
        for variable in found:
            for alias in (each.node for each in variable.bindings if isinstance(each.node, ast.alias)):
                if self.is_own(self.index.path_of(alias)):
                    found += [other for other in self.globals(alias.name) if other not in found]
        return [binding.node for variable in found for binding in variable.bindings]

    def globals(self, name: str) -> list[Variable]:
        return [variable for variable in self.members.get(name, ()) if variable.is_global]

    def is_module(self, node: ast.expr) -> bool:
        aliases = [each for each in self.sources(node) if isinstance(each, ast.alias)]
        return any(self.index.path_of(alias) in self.index.program.unhoisted for alias in aliases)

    def paths(self, node: ast.expr, depth: int = 0) -> frozenset[str]:
        """The things in libraries that an expression may be, as in `pygame.image.load`."""
        if isinstance(node, ast.Attribute) and not self.is_module(node.value):
            return frozenset(f"{owner}.{node.attr}" for owner in self.libraries(node.value, depth))
        if not isinstance(node, ast.Name | ast.Attribute):
            return frozenset()
        sources = self.sources(node)
        if not sources and isinstance(node, ast.Name) and ":" not in node.id:
            return frozenset([node.id, *(f"{library}.{node.id}" for library in self.stars)])
        found = {path for path in map(self.index.path_of, sources) if path and not self.is_own(path)}
        if depth < 3 and len(sources) < 4:  # as in `load = pygame.image.load`
            values = (self.index.assigned(each) for each in sources if isinstance(each, ast.Name))
            found.update(path for value in values if value for path in self.libraries(value, depth + 1))
        return frozenset(path.removeprefix("builtins.") for path in found)

    def meanings(self, node: ast.expr) -> list[Definition | ast.Lambda]:
        """The program's own functions and classes that a name or an attribute may be."""
        found = [self.index.assigned(each) if isinstance(each, ast.Name) else each for each in self.sources(node)]
        return [each for each in found if isinstance(each, Definition | ast.Lambda)]

    def lineage(self, definition: ast.ClassDef) -> list[ast.ClassDef]:
        found = [definition]
        for each in found:
            bases = (
                d
                for base in each.bases
                for d in self.definitions(getattr(base, "value", base) if isinstance(base, ast.Subscript) else base)
            )
            found += [base for base in dict.fromkeys(bases) if isinstance(base, ast.ClassDef) and base not in found]
        return found

    def relatives(self, definition: ast.ClassDef) -> frozenset[ast.AST]:
        """The classes whose methods may be given the same `self`."""
        return frozenset(each for child in self.subclasses[definition] for each in self.ancestry(child))

    def library_bases(self, definition: ast.ClassDef) -> set[str]:
        bases = [base for each in self.ancestry(definition) for base in each.bases if not self.definitions(base)]
        return {path for base in bases for path in self.libraries(base) or ["?"]}

    def is_plain(self, definition: ast.ClassDef) -> bool:
        """Whether its attributes hold only what the program is seen to put there."""
        is_made_by_hand = not any(each.keywords or each.decorator_list for each in self.ancestry(definition))
        return is_made_by_hand and all(
            b in PLAIN_BASES or b.startswith("pygame.") for b in self.library_bases(definition)
        )

    def class_of(self, receiver: ast.expr) -> ast.ClassDef | None:
        """The class around `self` or `super()`."""
        if isinstance(receiver, ast.Call) and last_word(receiver) == "super":
            return next((each for each in self.index.ancestors(receiver) if isinstance(each, ast.ClassDef)), None)
        return self.index.owner_of_self(receiver)

    def callees(self, node: ast.expr) -> list[Definition | ast.Lambda]:
        if isinstance(node, ast.Lambda):
            return [node]
        if own := self.index.owner_of_self(node):  # `cls(...)`
            return list(self.subclasses[own])
        if isinstance(node, ast.Call | ast.Attribute) and last_word(node) in ("type", "__class__"):
            return list(self.index.all(ast.ClassDef))
        if not isinstance(node, ast.Attribute):
            return self.definitions(node)
        if self.libraries(node) and not self.is_module(node.value):
            return []
        owners = [each for each in self.definitions(node.value) if isinstance(each, ast.ClassDef)]
        if own := self.class_of(node.value):
            family = self.family(own) - ({own} if isinstance(node.value, ast.Call) else set())
            if isinstance(node.value, ast.Call) and all(len(each.bases) < 2 for each in self.subclasses[own]):
                family = frozenset(self.ancestry(own)[1:])
        elif owners and isinstance(node.value, ast.Name):
            family = frozenset(each for owner in owners for each in self.ancestry(owner))
        else:
            return self.definitions(node)
        return [each for each in self.definitions(node) if self.owner(each) in family]

    def owner(self, definition: ast.AST) -> ast.AST:
        return next(each for each in self.index.ancestors(definition) if each in self.index.scope_of)

    def constructors(self, definition: ast.ClassDef) -> list[Function]:
        found = []
        for each in self.ancestry(definition):
            own = self.index.scope_of[each].variables
            bindings = [b.node for name in ("__init__", "__new__") if name in own for b in own[name].bindings]
            found += [node for node in bindings if isinstance(node, Function)]
            if each is definition and "__init__" in own:
                break
        return found

    def targets(self, call: ast.Call) -> list[Site]:
        found = []
        for callee in self.callees(call.func):
            if isinstance(callee, ast.ClassDef):
                found += [Site(call, function, True) for function in self.constructors(callee)]
                continue
            decorators = {last_word(each) for each in getattr(callee, "decorator_list", ())}
            is_method = isinstance(call.func, ast.Attribute) and isinstance(self.owner(callee), ast.ClassDef)
            on_class = isinstance(call.func, ast.Attribute) and any(
                isinstance(each, ast.ClassDef) for each in self.definitions(call.func.value)
            )
            is_bound = is_method and "staticmethod" not in decorators and ("classmethod" in decorators or not on_class)
            found.append(Site(call, callee, is_bound))
        return found

    def reads(self) -> list[ast.expr]:
        names: list[ast.Name | ast.Attribute] = [*self.index.all(ast.Name), *self.index.all(ast.Attribute)]
        return [node for node in names if isinstance(node.ctx, ast.Load)]

    def used_as_values(self) -> Iterator[ast.AST]:
        """The functions that may be called from where no name shows it."""
        index = self.index
        for node in self.reads():
            outer = index.parents[node]
            if isinstance(outer, ast.Tuple):
                outer = index.parents[outer]
            is_looked_at = isinstance(outer, ast.Call) and last_word(outer) in LOOKS_AT_CLASSES
            is_passive = is_looked_at or isinstance(outer, ast.Attribute | ast.ClassDef | ast.Compare)
            if not is_passive and not index.is_callee(node):
                for each in self.definitions(node):
                    yield from self.constructors(each) if isinstance(each, ast.ClassDef) else [each]
        for function in index.functions:
            owner = self.owner(function)
            is_hook = function.name.endswith("__") and function.name not in ("__init__", "__new__")
            if is_hook or self.is_wrapped(function) or (isinstance(owner, ast.ClassDef) and not self.is_plain(owner)):
                yield function

    def is_wrapped(self, function: Callable) -> bool:
        decorators = [getattr(each, "func", each) for each in getattr(function, "decorator_list", ())]
        return any(BLIND_DECORATORS.isdisjoint(self.libraries(each)) for each in decorators)

    def reflects(self, node: ast.AST) -> bool:
        """`getattr(sys, "frozen", False)` reaches nothing of the program's."""
        call = self.index.parents[node]
        return not (isinstance(call, ast.Call) and call.func is node and call.args and self.libraries(call.args[0]))
