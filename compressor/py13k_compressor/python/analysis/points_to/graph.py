"""The constraint graph: cells that hold values, and the worklist that carries each value wherever it can go."""

import ast
from collections import defaultdict
from collections.abc import Callable, Set
from dataclasses import dataclass, field

SCALAR_NAMES = frozenset(name for kind in (int, float, complex, str, bytes) for name in dir(kind))


class Unfollowable(Exception):
    """The program does something that the analysis has no rule for, or that would take it too long."""


class Cell:
    """A variable, a field or an expression. `seen` has the values that its targets and watchers have been told of."""

    __slots__ = ("seen", "targets", "values", "watchers")

    def __init__(self) -> None:
        self.values: set[Value] = set()
        self.seen: list[Value] = []
        self.targets: dict[Cell, None] = {}
        self.watchers: list[Callable[[Value], object]] = []


@dataclass(eq=False)
class Call:
    """After the `positional` arguments come any number from `rest`. `others` has the values of any `**`."""

    result: Cell
    positional: list[Cell]
    rest: Cell | None = None
    keywords: dict[str, Cell] = field(default_factory=dict)
    others: Cell | None = None
    node: ast.Call | None = None

    @property
    def arguments(self) -> list[Cell]:
        return [*self.positional, *self.keywords.values(), *filter(None, [self.rest, self.others])]


class Value:
    """Each method says what one operation does with this value. Unless overridden, it is handed to a library."""

    def escape(self, graph: "Graph") -> None:
        """A library has it, and may do anything with it."""

    def has(self, name: str) -> bool:
        """Whether it may have an attribute that the program did not give it."""
        return True

    def load(self, graph: "Graph", name: str, result: Cell) -> None:
        if self.has(name):
            graph.add(graph.world, self)
            graph.flow(graph.read_outside(name), result)

    def store(self, graph: "Graph", name: str, value: Cell) -> None:
        if self.has(name):
            graph.add(graph.world, self)
            graph.flow(value, graph.written_outside(name))

    def call(self, graph: "Graph", call: Call) -> None:
        graph.add(graph.world, self)
        graph.escape(*call.arguments)
        graph.add(call.result, FOREIGN)
        if call.node:
            graph.open_calls.add(call.node)

    def items(self, graph: "Graph") -> Cell:
        """What a loop over it gives."""
        return graph.nothing

    def parts(self) -> list[Cell]:
        """What is compared when it is."""
        return []

    def as_attribute(self, graph: "Graph", cell: Cell) -> None:
        """Add what reading it may give, where it is not known whether a class or an instance holds it."""


class Foreign(Value):
    """A library's object, or any of the program's that has escaped."""

    def items(self, graph: "Graph") -> Cell:
        return graph.foreign

    def as_attribute(self, graph: "Graph", cell: Cell) -> None:
        graph.escape(cell)  # it may be a descriptor, which is given whatever is stored


class Scalar(Value):
    """None, a number, a text or bytes, of exactly Python's own type."""

    def has(self, name: str) -> bool:
        return name in SCALAR_NAMES

    def call(self, graph: "Graph", call: Call) -> None:
        pass

    def items(self, graph: "Graph") -> Cell:
        return graph.scalar


class Flag(Scalar):
    """One `True` or `False` in the code. It `is_seen` if something could tell it from 1 or 0."""

    is_seen = False

    def escape(self, graph: "Graph") -> None:
        self.is_seen = True


FOREIGN, SCALAR = Foreign(), Scalar()


class Graph:
    """What flows into `world` escapes, and what flows into `shown` may have its exact type looked at.

    Nothing flows into `nothing`, `scalar` or `foreign`. `open_calls` may go to a library.
    """

    def __init__(self, unreached: Set[str]) -> None:
        """No library has, or uses, an attribute that is `unreached`."""
        self.unreached = unreached
        self.pending: list[tuple[Cell, Value]] = []
        self.work = 0
        self.nothing, self.scalar, self.foreign = Cell(), self.cell(SCALAR), self.cell(FOREIGN)
        self.world = Cell()
        self.watch(self.world, lambda value: value.escape(self))
        self.shown = Cell()
        self.watch(self.shown, self.show)
        self.outside: dict[str, Cell] = {}
        self.open_calls: set[ast.Call] = set()
        self.callees: dict[ast.Call, dict[ast.AST, None]] = defaultdict(dict)
        self.tuples: dict[tuple[Cell, ...], Value] = {}

    def show(self, value: Value) -> None:
        if isinstance(value, Flag):
            value.is_seen = True
        for part in value.parts():
            self.flow(part, self.shown)

    def cell(self, value: Value) -> Cell:
        self.add(cell := Cell(), value)
        return cell

    def add(self, cell: Cell, value: Value) -> None:
        self.work += 1
        if value not in cell.values:
            cell.values.add(value)
            self.pending.append((cell, value))

    def flow(self, source: Cell, target: Cell) -> None:
        if target not in source.targets:
            source.targets[target] = None
            for value in source.seen:
                self.add(target, value)

    def watch(self, cell: Cell, watcher: Callable[[Value], object]) -> None:
        """Call `watcher` once with each value that the cell has, or comes to have."""
        cell.watchers.append(watcher)
        for value in cell.seen:
            watcher(value)

    def if_foreign(self, cell: Cell, action: Callable[[], object]) -> None:
        self.watch(cell, lambda value: value is FOREIGN and action())

    def union(self, *cells: Cell) -> Cell:
        if len(set(cells)) == 1:
            return cells[0]
        result = Cell()
        for cell in cells:
            self.flow(cell, result)
        return result

    def escape(self, *cells: Cell) -> None:
        for cell in cells:
            self.flow(cell, self.world)

    def items(self, iterable: Cell) -> Cell:
        if iterable is self.foreign:
            return iterable
        result = Cell()
        self.watch(iterable, lambda value: self.flow(value.items(self), result))
        return result

    def call(self, callee: Cell, call: Call) -> Cell:
        self.watch(callee, lambda value: value.call(self, call))
        return call.result

    def read_outside(self, name: str) -> Cell:
        """An attribute of whatever is foreign. If no library knows its name, it has only what the program gave it."""
        if name not in self.unreached:
            return self.foreign
        if name not in self.outside:
            cell = self.outside[name] = Cell()
            self.watch(cell, lambda value: value.as_attribute(self, cell))
        return self.outside[name]

    def written_outside(self, name: str) -> Cell:
        return self.read_outside(name) if name in self.unreached else self.world

    def solve(self, most_work: int) -> None:
        for cell, value in self.pending:
            cell.seen.append(value)
            watchers = cell.watchers[:]  # any that these add is told as it is added
            for target in cell.targets:
                self.add(target, value)
            for watcher in watchers:
                watcher(value)
            self.work += len(watchers)
            if self.work > most_work:
                raise Unfollowable
        self.pending.clear()
