"""Arithmetic, subscripts and unpacking."""

import ast

from py13k_compressor.python.analysis.points_to.containers import Container, Mapping, Tuple, compare, tuple_of
from py13k_compressor.python.analysis.points_to.graph import FOREIGN, SCALAR, Cell, Graph, Scalar, Value
from py13k_compressor.python.analysis.points_to.objects import Class

Place = int | slice | None
"""A subscript that is written out. `ANY_SLICE` is a slice that is not, and None is anything else."""
ANY_SLICE = slice(None, None, 0)


def operate(graph: Graph, left: Cell, right: Cell, operator: ast.AST, *, in_place: bool = False) -> Cell:
    """An instance has no operators: if its class defines one, it is foreign too."""
    if {left, right} <= {graph.scalar, graph.foreign}:
        return left if left is graph.foreign else right
    result, is_bitwise = Cell(), isinstance(operator, ast.BitOr | ast.BitXor | ast.BitAnd)

    def take(value: Value, other: Cell, *, is_left: bool) -> None:
        if isinstance(value, Scalar):
            graph.add(result, value if is_bitwise else SCALAR)  # `True | False` is no number
            if is_left and isinstance(operator, ast.Mod):
                graph.flow(other, graph.shown)
        elif value is FOREIGN:
            graph.add(result, FOREIGN)
            graph.escape(other)
        elif isinstance(value, Class):  # `Ship | None`
            graph.add(graph.world, value)
        elif isinstance(value, Container):
            graph.add(result, value.rearranged)
            is_added_to = in_place and is_left and isinstance(operator, ast.Add)
            if is_added_to or is_bitwise:
                value.extend(graph, other)

    graph.watch(left, lambda value: take(value, right, is_left=True))
    graph.watch(right, lambda value: take(value, left, is_left=False))
    return result


def search(graph: Graph, item: Cell, container: Cell) -> None:
    """`item in container`."""
    compare(graph, item, graph.items(container))


def get_item(graph: Graph, container: Cell, key: Cell, place: Place) -> Cell:
    result = Cell()

    def take(value: Value) -> None:
        if isinstance(value, Mapping):
            graph.flow(value.values, result)
            if value.behind:
                graph.flow(key, value.contents)
        elif isinstance(value, Tuple) and value.slots is not None and place not in (None, ANY_SLICE):
            if isinstance(place, slice):
                graph.add(result, tuple_of(graph, value.slots[place]))
            elif place is not None and -len(value.slots) <= place < len(value.slots):
                graph.flow(value.slots[place], result)
        elif isinstance(value, Container):
            if not isinstance(place, slice):
                graph.flow(value.contents, result)
            graph.if_foreign(key, lambda: graph.add(result, value.rearranged))  # a slice is foreign
        elif value is SCALAR:
            graph.add(result, SCALAR)
        elif value is FOREIGN or isinstance(value, Class):
            graph.add(graph.world, value)
            graph.escape(key)
            graph.add(result, FOREIGN)

    graph.watch(container, take)
    return result


def set_item(graph: Graph, container: Cell, key: Cell, place: Place, item: Cell) -> None:
    def take(value: Value) -> None:
        if isinstance(value, Mapping):
            value.put(graph, key, item)
        elif isinstance(value, Container) and not isinstance(value, Tuple):
            if not isinstance(place, slice):
                graph.flow(item, value.contents)
            graph.if_foreign(key, lambda: value.extend(graph, item))
        elif value is FOREIGN:
            graph.escape(key, item)

    graph.watch(container, take)


def unpack(graph: Graph, source: Cell, count: int, star: int | None) -> list[Cell]:
    """What each of several targets is given. For the one at `star`, that is the items of its list."""
    results = [Cell() for _ in range(count)]

    def take(value: Value) -> None:
        slots = list(value.slots) if isinstance(value, Tuple) and value.slots is not None else None
        if slots is None:
            slots = [value.items(graph)] * count
        elif star is not None and (spare := len(slots) - count + 1) >= 0:
            slots[star : star + spare] = [graph.union(*slots[star : star + spare])]
        if len(slots) == count:
            for slot, result in zip(slots, results, strict=True):
                graph.flow(slot, result)

    graph.watch(source, take)
    return results
