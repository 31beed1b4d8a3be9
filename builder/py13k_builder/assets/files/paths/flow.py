"""Follow values back through variables, attributes, parameters, returns and containers.

This is abstract interpretation on demand, repeated to a fixed point. What it cannot follow is `ANY`.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from py13k_builder.assets.files.paths import results
from py13k_builder.assets.files.paths.calls import CallGraph, Site
from py13k_builder.assets.files.paths.containers import Containers
from py13k_builder.assets.files.paths.patterns import ANY, FIRST_ARGUMENT, MOST_ARGUMENTS, NUMBER, combine, literal
from py13k_builder.assets.files.paths.reaching import Reaching
from py13k_builder.assets.files.paths.values import (
    NOTHING,
    UNKNOWN,
    Expression,
    Frame,
    Other,
    Place,
    Value,
    Values,
    paths,
    texts,
    union,
)
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.scopes import Function
from py13k_compressor.python.program import last_word

MOST_GROWTHS = 6  # after which a value that is made of itself is widened
MOST_TO_MULTIPLY = 256  # a text that a loop adds to has that many forms after a few rounds, and is widened at once
DEEPEST_CALLS, DEEPEST = 4, 250
SPARE_STEPS, STEPS_PER_NODE = 200_000, 100
INSTANCE = frozenset([Other.INSTANCE])
SPREAD = ast.Starred(ast.Constant(None))  # an argument that cannot be told from the others

Result = TypeVar("Result")


class TooTangled(Exception):
    """Following the program would take longer than its size warrants."""


class Flow:
    """`root` is the project's folder and `entry` its first file, as absolute paths with forward slashes."""

    def __init__(self, index: Index, root: str, entry: str) -> None:
        self.index, self.root, self.entry = index, root, entry
        self.calls, self.reaching = CallGraph(index), Reaching(index)
        self.containers = Containers(self)
        self.arguments: dict[int | str | None, str] = {}  # the wildcard for each part of the command line
        self.cells: dict[Hashable, Values] = {}
        self.growths: Counter[Hashable] = Counter()
        self.visited: set[Hashable] = set()
        self.has_changed, self.depth = False, 0
        self.steps = SPARE_STEPS + STEPS_PER_NODE * len(index.nodes)
        self.stores: dict[str, list[ast.Attribute]] = defaultdict(list)
        for node in index.all(ast.Attribute):
            self.stores[node.attr] += [node] if isinstance(node.ctx, ast.Store) else []
        self.keywords: dict[str | None, list[ast.expr]] = defaultdict(list)
        for keyword in index.all(ast.keyword):
            self.keywords[keyword.arg].append(keyword.value)
        self.returns: dict[ast.AST, list[ast.expr]] = defaultdict(list)
        for statement in index.all(ast.Return):
            self.returns[self.calls.owner(statement)] += [statement.value] if statement.value else []
        self.has_open_globals = index.first_use(("exec", "globals")) is not None

    def settled(self, ask: Callable[[], Result]) -> Result:
        """The answer, once asking again changes nothing."""
        while True:
            self.visited, self.has_changed = set(), False
            answer = ask()
            self.containers.fill()
            if not self.has_changed:
                return answer

    def cell(self, key: Hashable, compute: Callable[[], Iterable[Value]]) -> Values:
        self.steps -= 1
        if self.steps < 0:
            raise TooTangled
        known = self.cells.get(key, NOTHING)
        if key in self.visited or self.growths[key] > MOST_GROWTHS:
            return known
        if self.depth > DEEPEST:
            return UNKNOWN
        self.visited.add(key)
        self.depth += 1
        grown = known.union(compute())
        self.depth -= 1
        self.steps -= len(grown) // 16
        if len(grown) > len(known):
            self.has_changed = True
            self.growths[key] += 1
            if self.growths[key] > 2 and len(grown) > max(2 * len(known), MOST_TO_MULTIPLY):
                self.growths[key] += MOST_GROWTHS
                grown = known | (grown - paths(grown))
            self.cells[key] = known = grown | UNKNOWN if self.growths[key] > MOST_GROWTHS else grown
        return known

    def of(self, node: ast.expr, frame: Frame | None) -> Values:
        if isinstance(node, ast.Constant):
            return constant(node.value)
        return self.cell((node, frame), lambda: self.evaluate(node, frame))

    def evaluate(self, node: ast.expr, frame: Frame | None) -> Iterable[Value]:
        match node:
            case ast.Name():
                return self.variable(node, frame)
            case ast.Attribute():
                return self.attribute(node, frame)
            case ast.Call():
                return self.call(node, frame)
            case ast.JoinedStr(parts):
                return combine(texts(self.of(part, frame)) for part in parts)
            case ast.FormattedValue(value, conversion, spec):
                return results.formatted(self.of(value, frame), conversion, spec)
            case ast.BinOp(left, operator, right):
                return results.operation(self, node, self.of(left, frame), operator, Expression(right, frame))
            case ast.BoolOp(_, options):
                return union(self.of(each, frame) for each in options)
            case ast.IfExp(_, one, other):
                return self.of(one, frame) | self.of(other, frame)
            case ast.NamedExpr(_, value) | ast.Await(value):
                return self.of(value, frame)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return [Other.OPAQUE]
            case ast.UnaryOp():
                return [NUMBER]
            case ast.Subscript(owner, key):
                return self.containers.subscript(self.of(owner, frame), key)
            case ast.Lambda():
                return INSTANCE
        return self.containers.display(node, frame)

    def variable(self, node: ast.Name, frame: Frame | None) -> Values:
        variable = self.index.variables[node]
        if node.id == "__file__":
            is_hoisted = variable.scope is self.index.hoisted
            return frozenset([self.entry if is_hoisted else f"{self.root}/{self.index.program.origin(node).file}"])
        if not variable.is_global and not variable.scope.is_class:
            return union(self.bound(each, frame) for each in self.reaching.bindings(node))
        is_private = self.index.is_private(variable) and variable.bindings
        is_assigned = variable.bindings and not any(isinstance(each.node, ast.alias) for each in variable.bindings)
        sources = self.reaching.bindings(node) if is_assigned else self.calls.sources(node)
        found = union(self.bound(each, frame if variable.scope.is_class else None) for each in sources)
        found |= union(results.library_value(self, path) for path in self.calls.libraries(node) if not sources)
        if not is_private:
            found |= union(self.bound(each, None) for each in self.stores[node.id] if self.calls.is_module(each.value))
        return found | UNKNOWN if self.has_open_globals else found

    def bound(self, target: ast.AST, frame: Frame | None) -> Values:
        """What one binding gives to its variable, attribute or item."""
        return self.cell((target, frame, "bound"), lambda: self.binding(target, frame))

    def binding(self, target: ast.AST, frame: Frame | None) -> Iterable[Value]:
        match target, self.index.parents[target]:
            case ast.arg() as parameter, _:
                return self.parameter(parameter, frame)
            case ast.alias(), _:
                path = self.index.path_of(target)
                return INSTANCE if self.calls.is_own(path) else results.library_value(self, path)
            case ast.ClassDef() as definition, _:
                return self.instance(definition)
            case ast.FunctionDef() | ast.AsyncFunctionDef() as function, _:
                is_property = any(last_word(each).endswith("property") for each in function.decorator_list)
                return self.returned(function, None) if is_property else INSTANCE
            case _, ast.AnnAssign(value=None) | ast.Delete():
                return NOTHING
            case _, ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value) | ast.NamedExpr(_, value):
                return self.of(value, frame)
            case _, ast.AugAssign(own, operator, value) as statement:
                before = self.of(own, frame)
                if len(paths(before)) > MOST_TO_MULTIPLY:
                    before = before - paths(before) | UNKNOWN
                return results.operation(self, statement, before, operator, Expression(value, frame))
            case _, ast.For(iter=source) | ast.comprehension(iter=source):
                return self.containers.elements(self.of(source, frame))
            case _, ast.withitem(manager):
                return {ANY if each is Other.INSTANCE else each for each in self.of(manager, frame)}
            case _, ast.Tuple(targets) | ast.List(targets) as group:
                has_star = any(isinstance(each, ast.Starred) for each in targets)
                at = Place.ITEM if has_star else next(at for at, each in enumerate(targets) if each is target)
                return self.containers.elements(self.bound(group, frame), at)
        return UNKNOWN

    def instance(self, definition: ast.ClassDef) -> Values:
        return INSTANCE if self.calls.is_plain(definition) else UNKNOWN

    def attribute(self, node: ast.Attribute, frame: Frame | None) -> Values:
        if not self.calls.is_module(node.value) and (libraries := self.calls.libraries(node)):
            return union(results.library_value(self, path) for path in libraries)
        own = self.calls.class_of(node.value)
        found = self.cell((node.attr, own), lambda: self.field(node, own))
        return found.union(*(results.attribute(self, node, each) for each in self.of(node.value, frame)))

    def field(self, node: ast.Attribute, own: ast.ClassDef | None) -> Values:
        """All that is stored under a name, apart from what unrelated classes store on themselves."""
        owners = {each: self.calls.class_of(each.value) for each in self.stores[node.attr]}
        targets: dict[ast.AST, ast.AST | None] = {each: self.calls.owner(each) for each in self.calls.sources(node)}
        targets.update(owners.items())
        family = self.calls.family(own) if own else None
        related = [each for each, owner in targets.items() if not family or not owner or owner in family]
        found = union(self.bound(each, None) for each in related)
        return found | UNKNOWN if self.calls.is_reflective else found

    def parameter(self, node: ast.arg, frame: Frame | None) -> Values:
        function = self.calls.owner(node)
        assert isinstance(function, Function | ast.Lambda)
        first = [*function.args.posonlyargs, *function.args.args][:1]
        is_static = any(last_word(each) == "staticmethod" for each in getattr(function, "decorator_list", ()))
        if isinstance(owner := self.calls.owner(function), ast.ClassDef) and [node] == first and not is_static:
            return self.instance(owner)
        if node in (function.args.vararg, function.args.kwarg):
            return UNKNOWN
        if frame and frame.site.function is function:
            return self.passed(node, frame.site, frame.caller)
        found = union(self.passed(node, site, None) for site in self.calls.callers[function])
        return found | UNKNOWN if self.has_unseen_callers(function) else found

    def has_unseen_callers(self, function: ast.AST) -> bool:
        return function in self.calls.escaped or self.calls.is_reflective or not self.calls.callers[function]

    def passed(self, parameter: ast.arg, site: Site, frame: Frame | None) -> Values:
        listed = site.function.args
        positional = [*listed.posonlyargs, *listed.args]
        at = positional.index(parameter) - site.bound if parameter in positional else None
        if given := self.argument(site.call, at, parameter.arg, frame):
            return self.value(given)
        defaults = dict(zip(reversed(positional), reversed(listed.defaults), strict=False))
        default = defaults.get(parameter) or dict(zip(listed.kwonlyargs, listed.kw_defaults, strict=True)).get(
            parameter
        )
        return self.of(default, None) if default else NOTHING

    def argument_wildcard(self, key: int | str | None) -> str:
        return self.arguments.setdefault(key, chr(FIRST_ARGUMENT + min(len(self.arguments), MOST_ARGUMENTS)))

    def value(self, expression: Expression) -> Values:
        return self.of(expression.node, expression.frame)

    def argument(self, call: ast.Call, at: int | None, names: str, frame: Frame | None) -> Expression | None:
        """The one at a position, or with one of these names. If a `*` or `**` may hold it, that gives `ANY`."""
        given = list(self.spread(call.args, frame))
        for keyword in call.keywords:
            if keyword.arg in names.split():
                return Expression(keyword.value, frame)
        for place, each in enumerate(given if at is not None else ()):
            if place == at or isinstance(each.node, ast.Starred):
                return each
        return Expression(SPREAD, None) if any(not each.arg for each in call.keywords) else None

    def spread(self, arguments: list[ast.expr], frame: Frame | None) -> Iterator[Expression]:
        """`join(ROOT, *parts)` => the arguments that `parts` holds, where they are written out."""
        for node in arguments:
            variable = self.index.variables.get(node.value) if isinstance(node, ast.Starred) else None
            sources = [each.node for each in variable.bindings] if variable else []
            if frame and sources == [frame.site.function.args.vararg]:
                listed = frame.site.function.args
                taken = len(listed.posonlyargs) + len(listed.args) - frame.site.bound
                given = list(self.spread(frame.site.call.args, frame.caller))
                is_clear = not any(isinstance(each.node, ast.Starred) for each in given[:taken])
                yield from given[taken:] if is_clear else [Expression(SPREAD, None)]
            else:
                yield Expression(node, frame)

    def call(self, node: ast.Call, frame: Frame | None) -> Iterator[Value]:
        calls, function = self.calls, node.func
        for path in calls.libraries(function):
            yield from results.library_call(self, path, node, frame)
        callees = calls.callees(function)
        yield from union(self.instance(each) for each in callees if isinstance(each, ast.ClassDef))
        for site in calls.sites(node):
            if site.function in callees:
                yield from self.returned(site.function, self.entered(site, frame))
        if isinstance(function, ast.Attribute) and (calls.is_module(function.value) or not calls.libraries(function)):
            for receiver in self.of(function.value, frame):
                if receiver is not Other.INSTANCE:
                    yield from results.method_call(self, receiver, node, frame)
                elif not callees or self.stores[function.attr]:
                    yield ANY
        elif not calls.libraries(function):
            is_variable = any(isinstance(each, ast.Name | ast.arg) for each in calls.sources(function))
            if not callees or (is_variable and len(callees) < len(calls.sources(function))):
                yield ANY

    def entered(self, site: Site, frame: Frame | None) -> Frame | None:
        depth = frame.depth + 1 if frame else 1
        return Frame(site, frame, depth) if depth <= DEEPEST_CALLS else None

    def returned(self, function: Function | ast.Lambda, frame: Frame | None) -> Values:
        if isinstance(function, ast.Lambda):
            return self.of(function.body, frame)
        if self.calls.is_wrapped(function) or function in self.index.resumable:
            return UNKNOWN
        return union(self.of(node, frame) for node in self.returns[function])


def constant(value: object) -> Values:
    match value:
        case str():
            return frozenset([literal(value)])
        case bytes() if value and value.isascii() and value.decode().isprintable():
            return frozenset([literal(value.decode())])
        case None:
            return NOTHING
        case bool() | bytes():
            return frozenset([Other.OPAQUE])
    return frozenset([NUMBER])
