"""Functions and methods, and how a call's arguments reach their parameters."""

import ast
from dataclasses import dataclass, field
from functools import cached_property

from py13k_compressor.python.analysis.points_to.graph import FOREIGN, Call, Cell, Graph, Value


@dataclass(eq=False)
class Signature:
    """For a dataclass's `__init__`, `node` is the class. `rest` and `others` are what is in `*args` and `**kwargs`."""

    node: ast.AST
    result: Cell
    positional: list[Cell]
    by_name: dict[str, Cell]
    required: int = 0
    rest: Cell | None = None
    others: Cell | None = None
    has_escaped: bool = field(default=False, init=False)

    @property
    def parameters(self) -> list[Cell]:
        return [*self.positional, *self.by_name.values(), *filter(None, [self.rest, self.others])]

    @property
    def first(self) -> Cell:
        """Where a method's object goes."""
        return self.positional[0] if self.positional else self.rest or Cell()


class Function(Value):
    """One that `is_bound` has been given its first argument already."""

    def __init__(self, signature: Signature, *, is_bound: bool = False) -> None:
        self.signature = signature
        self.is_bound = is_bound

    @cached_property
    def bound(self) -> "Function":
        return Function(self.signature, is_bound=True)

    def bind(self, graph: Graph, receiver: Cell) -> "Function":
        if self.is_bound:
            return self
        graph.flow(receiver, self.signature.first)
        return self.bound

    def escape(self, graph: Graph) -> None:
        signature = self.signature
        signature.has_escaped = True
        given = signature.positional[: self.is_bound]
        for cell in signature.parameters:
            if cell not in given:
                graph.add(cell, FOREIGN)
        graph.escape(signature.result)
        graph.add(graph.shown, self)

    def parts(self) -> list[Cell]:
        """The text of a bound method has that of its object."""
        return [self.signature.first] if self.is_bound else []

    def as_attribute(self, graph: Graph, cell: Cell) -> None:
        graph.add(cell, self.bind(graph, graph.foreign))

    def call(self, graph: Graph, call: Call) -> None:
        signature = self.signature
        if call.node:
            graph.callees[call.node][signature.node] = None
        places = signature.positional[self.is_bound :]
        count = len(call.positional)
        is_short = count + self.is_bound + len(call.keywords) < signature.required and not (call.rest or call.others)
        if is_short or (count > len(places) and not signature.rest):
            return  # it can only raise an error
        for at, argument in enumerate(call.positional):
            graph.flow(argument, places[at] if at < len(places) else signature.rest or Cell())
        for name, argument in call.keywords.items():
            graph.flow(argument, signature.by_name.get(name) or signature.others or Cell())
        if call.rest:
            for place in filter(None, [*places[count:], signature.rest]):
                graph.flow(call.rest, place)
        if call.others:
            filled = signature.positional[: self.is_bound + count]
            for place in filter(None, [*signature.by_name.values(), signature.others]):
                if place not in filled:
                    graph.flow(call.others, place)
        graph.flow(signature.result, call.result)


class Wrapped(Value):
    """A `staticmethod`, or a `classmethod`, as its class holds it."""

    def __init__(self, function: Function, *, takes_class: bool) -> None:
        self.function = function
        self.takes_class = takes_class

    def bind(self, graph: Graph, owner: Cell) -> Function:
        return self.function.bind(graph, owner) if self.takes_class else self.function

    def escape(self, graph: Graph) -> None:
        graph.add(graph.world, self.function)

    def as_attribute(self, graph: Graph, cell: Cell) -> None:
        graph.add(cell, self.bind(graph, graph.foreign))

    def call(self, graph: Graph, call: Call) -> None:
        self.function.call(graph, call)
