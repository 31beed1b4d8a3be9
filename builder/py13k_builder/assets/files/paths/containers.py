"""What lists, tuples, sets and dictionaries could hold. Their contents are evaluated only if they are read."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING

from py13k_builder.assets.files.paths.patterns import ANY, DATA, NAME, NUMBER, SPANNING, is_literal
from py13k_builder.assets.files.paths.values import UNKNOWN, Box, Expression, Frame, Other, Place, Value, Values, union
from py13k_compressor.python.program import last_word

if TYPE_CHECKING:
    from py13k_builder.assets.files.paths.flow import Flow

ADDERS = ("append", "appendleft", "add", "insert")
LIBRARY_ADDERS = ("heappush", "heappushpop", "heapreplace", "insort", "insort_left", "insort_right")
EXTENDERS = ("extend", "extendleft", "update", "symmetric_difference_update")
TAKERS = ("pop", "popleft", "get", "setdefault", "__getitem__")


class Containers:
    def __init__(self, flow: "Flow") -> None:
        self.flow = flow
        self.contents: dict[Box, dict[Hashable, dict[Value | Expression, None]]] = defaultdict(dict)
        self.is_read = False

    def put(self, box: Box, place: Hashable, contents: Iterable[Value | Expression]) -> Values:
        held = self.contents[box].setdefault(place, {})
        count = len(held)
        held.update(dict.fromkeys(contents))
        self.flow.has_changed |= len(held) > count
        return frozenset([box])

    def sequence(self, node: ast.AST, contents: Iterable[Value | Expression], role: str = "") -> Values:
        return self.put(Box(node, role), Place.ITEM, contents)

    def record(self, node: ast.AST, *fields: Iterable[Value | Expression]) -> Values:
        """A tuple, whose items keep their places."""
        return union(self.put(Box(node, "tuple"), at, contents) for at, contents in enumerate(fields))

    def read(self, box: Box, place: Hashable) -> Values:
        def held() -> Iterator[Value]:
            places = self.contents[box]
            if place is Place.ITEM:
                keys = [key for key in places if key is not Place.KEY]
            else:
                keys = [place] if place is Place.KEY else [place, Place.ITEM]
            for each in [each for key in keys for each in places.get(key, ())]:
                yield from self.flow.value(each) if isinstance(each, Expression) else [each]

        self.is_read = True
        return self.flow.cell((box, place), held)

    def is_mapping(self, box: Box) -> bool:
        return Place.KEY in self.contents[box]

    def elements(self, values: Iterable[Value], at: Hashable = Place.ITEM) -> Values:
        """What iterating gives."""
        return union(
            self.read(each, Place.KEY if self.is_mapping(each) else at) if isinstance(each, Box) else self.inside(each)
            for each in values
        )

    def inside(self, value: str | Other) -> Iterable[Value]:
        if value is Other.ARGUMENTS:
            return [self.flow.argument_wildcard(None)]
        if isinstance(value, Other):
            return [value] if value is Other.OPAQUE else UNKNOWN
        if is_literal(value):
            return set(value) if len(set(value)) < 64 else [NAME]
        return [value] if len(value) == 1 else [ANY]

    def subscript(self, values: Values, key: ast.expr) -> Iterator[Value]:
        for each in values:
            if isinstance(key, ast.Slice):
                if isinstance(each, Box):
                    yield from self.sequence(key, self.read(each, Place.ITEM))
                else:
                    yield from [sliced(each, key)] if isinstance(each, str) else self.sequence(key, self.inside(each))
            elif isinstance(each, Box):
                yield from self.read(each, place_of(key))
            elif each is Other.ARGUMENTS and isinstance(at := place_of(key), int):
                yield self.flow.argument_wildcard(at) if at else self.flow.entry
            else:
                yield from self.inside(each)

    def display(self, node: ast.expr, frame: Frame | None) -> Values:
        box = Box(node)
        match node:
            case ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items):
                return self.record(node, *([Expression(each, frame)] for each in items))
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                for each in items:
                    if isinstance(each, ast.Starred):
                        self.sequence(node, self.elements(self.flow.of(each.value, frame)))
                return self.sequence(node, [Expression(e, frame) for e in items if not isinstance(e, ast.Starred)])
            case ast.ListComp(item) | ast.SetComp(item) | ast.GeneratorExp(item):
                return self.sequence(node, [Expression(item, frame)])
            case ast.DictComp(key, value):
                return self.store(box, key, Expression(value, frame), frame)
            case ast.Dict(keys, values):
                for name, value in zip(keys, values, strict=True):
                    if name:
                        self.store(box, name, Expression(value, frame), frame)
                    else:
                        self.merge(box, self.flow.of(value, frame))
                return self.put(box, Place.KEY, ())
        return UNKNOWN

    def store(self, box: Box, key: ast.expr, value: Expression, frame: Frame | None) -> Values:
        self.put(box, Place.KEY, [Expression(key, frame)])
        return self.put(box, place_of(key), [value])

    def merge(self, box: Box, others: Iterable[Value]) -> Values:
        """As `update`, from mappings or from pairs."""
        for other in others:
            if isinstance(other, Box) and self.is_mapping(other):
                for place, contents in list(self.contents[other].items()):
                    self.put(box, place, list(contents))
            else:
                pairs = self.elements([other])
                self.put(box, Place.KEY, self.elements(pairs, 0))
                self.put(box, Place.ITEM, self.elements(pairs, 1))
        return self.put(box, Place.KEY, ())

    def mapping(self, call: ast.Call, box: Box, frame: Frame | None) -> Values:
        """What `dict(...)` or `update(...)` puts in."""
        for keyword in call.keywords:
            if keyword.arg:
                self.put(box, Place.KEY, [keyword.arg])
                self.put(box, keyword.arg, [Expression(keyword.value, frame)])
        others = [*call.args, *(keyword.value for keyword in call.keywords if not keyword.arg)]
        return self.merge(box, union(self.flow.of(each, frame) for each in others))

    def method(self, box: Box, name: str, call: ast.Call, frame: Frame | None) -> Values:
        if name in TAKERS:
            place = place_of(call.args[0]) if call.args and self.is_mapping(box) else Place.ITEM
            return self.read(box, place).union(*(self.flow.of(each, frame) for each in call.args[1:]))
        match name:
            case "copy":
                return frozenset([box])
            case "keys" | "values":
                return self.sequence(call, self.read(box, Place.KEY if name == "keys" else Place.ITEM))
            case "items":
                return self.sequence(call, self.record(call, self.read(box, Place.KEY), self.read(box, Place.ITEM)))
            case "index" | "count":
                return frozenset([NUMBER])
        return UNKNOWN

    def fill(self) -> None:
        """Add what the program puts into containers after it has made them."""
        if not self.is_read:
            return
        flow = self.flow
        for target in flow.index.all(ast.Subscript):
            for box in self.boxes(target.value) if isinstance(target.ctx, ast.Store) else ():
                value = flow.bound(target, None)
                if self.is_mapping(box):
                    self.put(box, Place.KEY, [Expression(target.slice, None)])
                    self.put(box, place_of(target.slice), value)
                else:
                    self.put(box, Place.ITEM, self.elements(value) if isinstance(target.slice, ast.Slice) else value)
        for statement in flow.index.all(ast.AugAssign):
            for box in self.boxes(statement.target) if isinstance(statement.op, ast.Add | ast.BitOr) else ():
                self.extend(box, flow.of(statement.value, None))
        for call in flow.index.all(ast.Call):
            word, given = last_word(call), [Expression(each, None) for each in call.args]
            if word in LIBRARY_ADDERS and call.args:
                for box in self.boxes(call.args[0]):
                    self.put(box, Place.ITEM, given[1:2])
            elif isinstance(call.func, ast.Attribute) and word in (*ADDERS, *EXTENDERS, "setdefault"):
                for box in self.boxes(call.func.value):
                    if word in ADDERS:
                        self.put(box, Place.ITEM, given[-1:])
                    elif word == "setdefault" and given:
                        self.store(box, call.args[0], given[-1], None)
                    elif self.is_mapping(box):
                        self.mapping(call, box, None)
                    else:
                        self.extend(box, union(map(flow.value, given)))

    def extend(self, box: Box, others: Values) -> Values:
        return self.merge(box, others) if self.is_mapping(box) else self.put(box, Place.ITEM, self.elements(others))

    def boxes(self, node: ast.expr) -> list[Box]:
        return [each for each in self.flow.of(node, None) if isinstance(each, Box) and each.role != "tuple"]


def place_of(key: ast.expr) -> Hashable:
    return key.value if isinstance(key, ast.Constant) and not str(key.value).startswith("-") else Place.ITEM


def sliced(pattern: str, part: ast.Slice) -> str:
    try:
        start, stop, step = (ast.literal_eval(each) if each else None for each in (part.lower, part.upper, part.step))
        # From a pattern, only the characters before the first wildcard or after the last can be counted off.
        ends = pattern[: start or 0] + pattern[stop or len(pattern) :]
        if is_literal(pattern) or (not step and (start or 0) >= 0 > (stop or -1) and stop != 0 and is_literal(ends)):
            return pattern[start:stop:step]
    except (ValueError, TypeError):
        pass
    return pattern if pattern in (DATA, NUMBER) else ANY if "/" in pattern or SPANNING.search(pattern) else NAME
