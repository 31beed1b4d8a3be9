"""The program's classes and their instances."""

import ast
from abc import ABCMeta
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from py13k_compressor.python.analysis.points_to.functions import Function, Wrapped
from py13k_compressor.python.analysis.points_to.graph import FOREIGN, Call, Cell, Graph, Value

CLASS_NAMES = frozenset(dir(ABCMeta))
CONSTRUCTION = ("__init__", "__post_init__")


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class Family:
    """Classes that inheritance connects. They share their instances' `fields`, and they escape together.

    Their `properties` count as fields. `behind` has the getters, the setters and the factories of defaults.
    """

    def __init__(self) -> None:
        self.classes: list[Class] = []
        self.fields: dict[str, Cell] = defaultdict(Cell)
        self.properties: set[str] = set()
        self.behind = Cell()
        self.has_escaped = False

    def escape(self, graph: Graph) -> None:
        """Whatever holds one of them now holds `FOREIGN` too, and so every use of it is also a use of that."""
        if self.has_escaped:
            return
        self.has_escaped = True
        graph.escape(self.behind)
        for each in self.classes:
            graph.add(each.itself, FOREIGN)
            graph.add(each.instances, FOREIGN)
            for name in each.defined:
                graph.flow(each.members[name], graph.written_outside(name))
            for name in (*each.record, *sorted(self.properties.intersection(each.defined))):
                graph.escape(self.fields[name])
                graph.add(each.members[name], FOREIGN)


class Own(Value):
    """A class of the program's, or an instance of one. `kind` is that class."""

    kind: "Class"

    def escape(self, graph: Graph) -> None:
        self.kind.family.escape(graph)

    def has(self, name: str) -> bool:
        return is_dunder(name) and name not in CONSTRUCTION

    def load(self, graph: Graph, name: str, result: Cell) -> None:
        self.load_from(self.kind.ancestry(name), graph, name, result)

    def load_from(self, classes: Iterable["Class"], graph: Graph, name: str, result: Cell) -> None:
        if self.has(name):
            self.escape(graph)
        for each in classes:
            graph.watch(each.members[name], lambda value: graph.add(result, self.bind(graph, value)))

    def bind(self, graph: Graph, member: Value) -> Value:
        return member.bind(graph, self.kind.itself) if isinstance(member, Wrapped) else member


class Class(Own):
    """`lineage` is its order of look-up if it `is_linear`. It is sure to have those names that are `certain`.

    `record` has the fields of a dataclass.
    """

    def __init__(self, graph: Graph, node: ast.ClassDef, family: Family) -> None:
        self.kind = self
        self.node = node
        self.family = family
        self.itself, self.instances = graph.cell(self), graph.cell(Instance(self))
        self.lineage = [self]
        self.is_linear = False
        self.defined: list[str] = []
        self.certain: set[str] = set()
        self.record: list[str] = []
        self.members: dict[str, Cell] = defaultdict(Cell)

    def hold(self, graph: Graph, name: str, value: Cell) -> None:
        """What a class holds may be a descriptor, which is given each instance that it is read from."""
        graph.flow(value, self.members[name])
        graph.if_foreign(value, lambda: self.escape(graph))

    def ancestry(self, name: str, after: "Class | None" = None) -> list["Class"]:
        """The classes in which a name may be found, `after` the one whose `super()` is asked."""
        if not self.is_linear:
            return self.lineage
        found = self.lineage[self.lineage.index(after) + 1 :] if after in self.lineage else self.lineage
        return found[: next((at + 1 for at, each in enumerate(found) if name in each.certain), None)]

    def has(self, name: str) -> bool:
        return super().has(name) or name in self.family.properties or (name in CLASS_NAMES and not is_dunder(name))

    def store(self, graph: Graph, name: str, value: Cell) -> None:
        if self.has(name) or is_dunder(name):
            self.escape(graph)
        self.hold(graph, name, value)

    def call(self, graph: Graph, call: Call) -> None:
        graph.flow(self.instances, call.result)
        initialisers = Cell()
        Instance(self).load(graph, "__init__", initialisers)
        graph.call(initialisers, replace(call, result=Cell()))


class Instance(Own):
    def __init__(self, kind: Class) -> None:
        self.kind = kind

    def load_from(self, classes: Iterable[Class], graph: Graph, name: str, result: Cell) -> None:
        super().load_from(classes, graph, name, result)
        graph.flow(self.kind.family.fields[name], result)

    def bind(self, graph: Graph, member: Value) -> Value:
        return member.bind(graph, self.kind.instances) if isinstance(member, Function) else super().bind(graph, member)

    def store(self, graph: Graph, name: str, value: Cell) -> None:
        if is_dunder(name):
            self.escape(graph)
        graph.flow(value, self.kind.family.fields[name])

    def call(self, graph: Graph, call: Call) -> None:
        pass

    def parts(self) -> list[Cell]:
        """A field that is not set on the instance is read from a class."""
        lineage = self.kind.lineage
        holders = [self.kind.family.fields, *(each.members for each in lineage)]
        return [holder[name] for each in lineage for name in each.record for holder in holders]
