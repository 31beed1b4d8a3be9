"""Lists, sets, tuples, dictionaries and iterators, and their methods."""

import types
from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cached_property

from py13k_compressor.python.analysis.points_to.graph import FOREIGN, SCALAR, Call, Cell, Graph, Value

KINDS: tuple[type, ...] = (
    list,
    set,
    tuple,
    defaultdict,
    deque,
    range,
    types.GeneratorType,
    types.AsyncGeneratorType,
    type({}.items()),
)
CONTAINER_NAMES = frozenset(name for kind in KINDS for name in dir(kind))


class Container(Value):
    """`contents` has its items, or a dictionary's keys. Whoever has it can also get at what is in `behind`."""

    def __init__(self, contents: Cell | None = None, behind: Cell | None = None) -> None:
        self.contents = contents or Cell()
        self.behind = behind
        self.methods: dict[str, Method] = {}

    def escape(self, graph: Graph) -> None:
        graph.escape(*self.parts(), self.behind or graph.nothing)
        for cell in self.parts():
            graph.add(cell, FOREIGN)

    def has(self, name: str) -> bool:
        return name in CONTAINER_NAMES or name.startswith("__")

    def load(self, graph: Graph, name: str, result: Cell) -> None:
        if name in FOLLOWED:
            graph.add(result, self.methods.setdefault(name, Method(self, name)))
        else:
            super().load(graph, name, result)

    def call(self, graph: Graph, call: Call) -> None:
        pass

    def items(self, graph: Graph) -> Cell:
        return self.contents

    def parts(self) -> list[Cell]:
        return [self.contents]

    @property
    def rearranged(self) -> "Container":
        """One that stands for its slices, its copies and the sums that it is in."""
        return self

    def extend(self, graph: Graph, source: Cell) -> None:
        graph.flow(graph.items(source), self.contents)

    def method(self, graph: Graph, name: str, call: Call) -> Cell | None:
        """The result of a call. None if there is no rule for it."""
        match name, call.positional:
            case ("append" | "appendleft" | "add", [item]) | ("insert", [_, item]):
                graph.flow(item, self.contents)
            case "extend" | "update", [source]:
                self.extend(graph, source)
            case "remove" | "discard" | "index" | "count", [item]:
                compare(graph, item, self.contents)
            case "sort", []:
                order(graph, self.contents, call)
            case "pop" | "popleft", _:
                return self.contents
            case "copy", []:
                return graph.cell(self)
            case "clear" | "reverse", []:
                pass
            case _:
                return None
        return graph.scalar


class Tuple(Container):
    """`slots` has a cell for each place, if their number is known."""

    def __init__(self, contents: Cell, slots: tuple[Cell, ...] | None = None) -> None:
        super().__init__(contents)
        self.slots = slots

    def escape(self, graph: Graph) -> None:
        graph.escape(self.contents)

    @cached_property
    def rearranged(self) -> "Tuple":
        return self if self.slots is None else Tuple(self.contents)

    def extend(self, graph: Graph, source: Cell) -> None:
        pass

    def method(self, graph: Graph, name: str, call: Call) -> Cell | None:
        return super().method(graph, name, call) if name in ("index", "count") else graph.nothing


class Mapping(Container):
    """A defaultdict has its factory `behind` it."""

    def __init__(self, behind: Cell | None = None) -> None:
        super().__init__(None, behind)
        self.values = Cell()
        self.views: dict[str, Cell] = {}

    def parts(self) -> list[Cell]:
        return [self.contents, self.values]

    def put(self, graph: Graph, key: Cell, value: Cell) -> None:
        graph.flow(key, self.contents)
        graph.flow(value, self.values)

    def extend(self, graph: Graph, source: Cell) -> None:
        def merge(other: Value) -> None:
            if isinstance(other, Mapping):
                self.put(graph, other.contents, other.values)
            else:
                halves = graph.items(other.items(graph))
                self.put(graph, halves, halves)

        graph.watch(source, merge)

    def method(self, graph: Graph, name: str, call: Call) -> Cell | None:
        match name, call.positional:
            case "get" | "pop", [_, *default]:
                return graph.union(self.values, *default or [graph.scalar])
            case "setdefault", [key, default]:
                self.put(graph, key, default)
                return self.values
            case "keys" | "values" | "items", []:
                return self.view(graph, name)
        return super().method(graph, name, call) if name in ("update", "copy", "clear") else None

    def view(self, graph: Graph, name: str) -> Cell:
        if name not in self.views:
            shown = {"keys": self.contents, "values": self.values}.get(name)
            view = collection(graph, shown or graph.cell(tuple_of(graph, self.parts())))
            view.behind = graph.cell(self)
            self.views[name] = graph.cell(view)
        return self.views[name]


FOLLOWED = CONTAINER_NAMES & {
    *("add", "append", "appendleft", "clear", "copy", "count", "discard", "extend", "get", "index", "insert", "items"),
    *("keys", "pop", "popleft", "remove", "reverse", "setdefault", "sort", "update", "values"),
}


class Method(Value):
    def __init__(self, owner: Container, name: str) -> None:
        self.owner = owner
        self.name = name

    def escape(self, graph: Graph) -> None:
        graph.add(graph.world, self.owner)

    def call(self, graph: Graph, call: Call) -> None:
        is_plain = not (call.rest or call.others) and (self.name == "sort" or not call.keywords)
        if is_plain and (result := self.owner.method(graph, self.name, call)):
            graph.flow(result, call.result)
            if call.node:
                graph.open_calls.add(call.node)
        else:
            super().call(graph, call)


def collection(graph: Graph, *sources: Cell) -> Container:
    made = Container()
    for source in sources:
        graph.flow(source, made.contents)
    return made


def tuple_of(graph: Graph, cells: Iterable[Cell]) -> Value:
    """The same cells give the same value, so that `pair = pair[:2]` comes to an end."""
    slots = tuple(cells)
    if slots not in graph.tuples:
        graph.tuples[slots] = Tuple(graph.union(*slots), slots)
    return graph.tuples[slots]


def compare(graph: Graph, one: Cell, other: Cell) -> Cell:
    """`rect == ship` reads `ship.rect`, so what is compared with a library's object escapes, and so do their parts.

    A set or a dictionary compares only keys with equal hashes, and that of an object of the program's is its address.
    """
    result, parts = graph.cell(SCALAR), Cell()

    def meet(pool: Cell, value: Value) -> None:
        if value is FOREIGN:
            graph.add(result, FOREIGN)
            graph.escape(pool)
        for part in value.parts():
            graph.flow(part, parts)

    if graph.scalar in (one, other):
        graph.if_foreign(other if one is graph.scalar else one, lambda: graph.add(result, FOREIGN))
    else:
        both = graph.union(one, other)
        graph.watch(both, lambda value: meet(both, value))
        graph.watch(parts, lambda value: meet(parts, value))
    return result


def order(graph: Graph, items: Cell, call: Call) -> None:
    """What `sort`, `min` and their like do with the items."""
    keys = items
    if key := call.keywords.get("key"):
        keys = graph.call(key, Call(Cell(), [items]))
        graph.watch(key, lambda value: graph.flow(items if value is SCALAR else graph.nothing, keys))  # None
    compare(graph, keys, keys)
