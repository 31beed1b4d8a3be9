"""The functions of Python's own that games pass their objects through. Any other is foreign."""

import ast

from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.points_to.containers import Mapping, Tuple, collection, order, tuple_of
from py13k_compressor.python.analysis.points_to.functions import Function
from py13k_compressor.python.analysis.points_to.graph import SCALAR, Call, Cell, Graph, Value
from py13k_compressor.python.analysis.points_to.operators import operate

# These use only special methods of what they are given, and return a number.
MEASURES = frozenset().union(
    named("", "all any bool callable float int len ord"),
    named("math", "acos asin atan atan2 cos degrees exp hypot log radians sin sqrt tan"),
    named("random", "random randint randrange"),
)
COLLECTORS = named("", "iter list reversed set sorted") | named("collections", "deque")
OTHERS = frozenset().union(
    named("", "abs dict enumerate filter isinstance map max min next range round sum tuple zip"),
    named("collections", "defaultdict"),
    named("functools", "cache"),
    named("random", "choice sample shuffle"),
)
NATIVES = MEASURES | COLLECTORS | OTHERS
KEYWORDS = {"default", "key", "maxlen", "reverse", "strict"}


class Native(Value):
    def __init__(self, path: str) -> None:
        self.path = path

    def call(self, graph: Graph, call: Call) -> None:
        is_plain = not (call.rest or call.others) and call.keywords.keys() <= KEYWORDS
        if is_plain and (result := self.result(graph, call)):
            graph.flow(result, call.result)
            if call.node:
                graph.open_calls.add(call.node)
        else:
            super().call(graph, call)

    def result(self, graph: Graph, call: Call) -> Cell | None:
        def holding(*items: Cell) -> Cell:
            return graph.cell(collection(graph, *items))

        def rows(*columns: Cell) -> Cell:
            return holding(graph.cell(tuple_of(graph, columns)))

        match self.path, call.positional:
            case path, _ if path in MEASURES:
                return graph.scalar
            case "range", _:
                return holding(graph.scalar)
            case path, ([] | [_]) as sources if path in COLLECTORS:
                items = graph.items(graph.union(*sources))
                if path == "sorted":
                    order(graph, items, call)
                return holding(items)
            case "tuple", [source]:
                return graph.cell(Tuple(graph.items(source)))
            case "min" | "max", [first, *others]:
                items = graph.union(first, *others) if others else graph.items(first)
                order(graph, items, call)
                return graph.union(items, call.keywords.get("default", items))
            case "next", [source, *default]:
                return graph.union(graph.items(source), *default)
            case "enumerate", [source, *_]:
                return rows(graph.scalar, graph.items(source))
            case "zip", sources:
                return rows(*map(graph.items, sources))
            case "map", [function, *sources]:
                return holding(graph.call(function, Call(Cell(), list(map(graph.items, sources)))))
            case "filter", [function, source]:
                graph.call(function, Call(Cell(), [items := graph.items(source)]))
                return holding(items)
            case "abs" | "round", [number, *digits]:
                return operate(graph, number, graph.union(number, *digits), ast.Add())
            case "sum", [source, *start]:
                terms = graph.union(graph.items(source), *start or [graph.scalar])
                return graph.union(operate(graph, terms, terms, ast.Add()), *start)
            case "isinstance", [thing, kinds]:
                return tested(graph, thing, kinds)
            case "dict", ([] | [_]) as sources if not call.keywords:
                (made := Mapping()).extend(graph, graph.union(*sources))
                return graph.cell(made)
            case "collections.defaultdict", [factory] if not call.keywords:
                graph.call(factory, Call((made := Mapping(factory)).values, []))
                return graph.cell(made)
            case "functools.cache", [function]:
                return cached(graph, function)
            case "random.choice", [source]:
                return picked(graph, source)
            case "random.sample", [source, _]:
                return holding(graph.items(source))
            case "random.shuffle", [_]:
                return graph.scalar
        return None


def tested(graph: Graph, thing: Cell, kinds: Cell) -> Cell:
    """A library's class may look at what is tested against it, as a Protocol does."""
    graph.flow(thing, graph.shown)
    graph.flow(kinds, nested := Cell())
    graph.flow(graph.items(nested), nested)
    graph.if_foreign(nested, lambda: graph.escape(thing))
    return graph.cell(SCALAR)


def picked(graph: Graph, source: Cell) -> Cell:
    """`choice` takes an item by its number, which a dictionary may have as a key."""
    result = Cell()
    graph.watch(source, lambda one: graph.flow(one.values if isinstance(one, Mapping) else one.items(graph), result))
    return result


def cached(graph: Graph, function: Cell) -> Cell:
    """A cache is called, and bound, just as the plain function that it wraps."""
    result = Cell()

    def wrap(value: Value) -> None:
        if isinstance(value, Function) and not value.is_bound:
            graph.add(result, value)
            for parameter in value.signature.parameters:  # it tells True from 1
                graph.flow(parameter, graph.shown)
        else:
            graph.add(graph.world, value)
            graph.flow(graph.foreign, result)

    graph.watch(function, wrap)
    return result
