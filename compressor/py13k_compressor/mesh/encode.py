"""Write traversals as the stream that `decode` reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from py13k_compressor.mesh.decode import ATTRIBUTE_BITS, CROWDED_ATTRIBUTE_BITS
from py13k_compressor.mesh.features import NONE, Features, decoder
from py13k_compressor.mesh.quantise.shape import Copy, Shape
from py13k_compressor.mesh.range_coder import RangeEncoder
from py13k_compressor.mesh.traversal import Cell, Numbers, Script, Selection

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

Header = tuple[Any, ...]
"""The arguments of `read_model` after its first, or of `read_list`."""


@dataclass(frozen=True)
class Stream:
    """`data` is digits if the decoder learns, and otherwise numbers. `shares` go as each model's cost."""

    features: Features
    headers: tuple[Header, ...]
    data: str | tuple[int, ...]
    shares: tuple[float, ...]

    def constants(self) -> dict[str, object]:
        """What `decode` and `runtime` are specialised with."""
        return self.features.switches() | {"HEADERS": self.headers, "DATA": self.data}

    def decode(self, *, gives_faces: bool = False) -> "list[list[Arrays]]":
        code, data = decoder(self.features, gives_faces=gives_faces), iter(self.data)
        if not self.features.traverses:
            return [code["read_list"](*header) for header in self.headers]
        ask = code["asker"](data) if self.features.learns else data.__next__
        return [code["read_model"](ask, *header) for header in self.headers]


def listed(shapes: Sequence[Shape]) -> Stream:
    """The stream that needs least of the decoder."""
    tables = [[tuple(np.ravel(table).tolist()) for table in shape.tables()] for shape in shapes]
    headers = tuple((*placing(shape), *parts) for shape, parts in zip(shapes, tables, strict=True))
    return Stream(NONE, headers, (), tuple(sum(map(len, parts)) for parts in tables))


def encode(scripts: Sequence[Script], features: Features) -> Stream:
    headers = tuple(header_of(script, features) for script in scripts)
    if not features.learns:
        numbers = [list(plain_numbers(script, features)) for script in scripts]
        return Stream(features, headers, tuple(n for each in numbers for n in each), tuple(map(len, numbers)))
    writer = Writer(features)
    bits = tuple(map(writer.write_model, scripts))
    return Stream(features, headers, writer.coder.digits(), bits)


def placing(shape: Shape) -> Header:
    return shape.part_names, shape.step, tuple(int(value) if value.is_integer() else value for value in shape.origin)


def header_of(script: Script, features: Features) -> Header:
    shape = script.shape
    copies = (spelt_copy(copy, features) for copy in shape.copies)
    return *placing(shape), shape.bits, script.pieces, script.attributes[: attribute_count(features)], *copies


def spelt_copy(copy: Copy, features: Features) -> tuple[Any, ...]:
    motion, parts = copy
    spelt = (tuple(zip(*motion, strict=True)), motion.winding) if features.has_motions else motion.signs
    return (*spelt, parts) if features.has_parts else spelt


def attribute_count(features: Features) -> int:
    """Face attributes are red, green, blue, switches and part, less those at the end that are never used."""
    return 5 if features.has_parts else 4 if features.has_copies else 3


class Writer:
    """Runs the decoder, but tells it each answer instead of having it read them."""

    def __init__(self, features: Features) -> None:
        self.features = features
        self.code = decoder(features, is_told=True)
        self.coder = RangeEncoder()
        self.answers: Iterator[bool] = iter(())
        self.ask = self.code["asker"](lambda yes, total: self.coder.put(next(self.answers), yes, total))

    def tell(self, answer: bool, *contexts: tuple[Any, ...]) -> int:
        self.answers = iter([answer])
        return int(self.ask(*contexts))

    def write_model(self, script: Script) -> float:
        """The bits that it took."""
        before, self.answers = self.coder.bits, answers(script, self.features)
        check([script.shape], [self.code["read_model"](self.ask, *header_of(script, self.features))])
        return self.coder.bits - before


def answers(script: Script, features: Features) -> Iterator[bool]:
    bits = {False: script.shape.bits, True: CROWDED_ATTRIBUTE_BITS if features.is_crowded else ATTRIBUTE_BITS}
    if features.has_smooth:
        yield script.is_smooth
    for step in script.steps:
        if isinstance(step, Cell):
            for value in step.values:
                yield from cell_answers(value, script.shape.bits)
        elif isinstance(step, Numbers):
            for value, *near in [*zip(step.values, *step.guesses, strict=True)][: attribute_count(features)]:
                yield from number_answers(value, [*dict.fromkeys(near)], bits[step.is_attributes])
        elif features.has_attributes or not step.is_attributes:
            yield from selection_answers(step)


def selection_answers(selection: Selection) -> list[bool]:
    return [False] * selection.taken + ([True] if selection.taken < selection.offered else [])


def number_answers(value: int, guesses: list[int], bits: int) -> list[bool]:
    if value in guesses:
        return selection_answers(Selection(guesses.index(value), len(guesses)))
    return [False] * len(guesses) + [not abs(value) >> level & 1 for level in reversed(range(bits))] + [value < 0]


def cell_answers(value: int, bits: int) -> list[bool]:
    return [bool(value + 2**bits >> level & 1) for level in reversed(range(bits + 1))]


def plain_numbers(script: Script, features: Features) -> Iterator[int]:
    for step in script.steps:
        assert not isinstance(step, Cell), "only a decoder that learns can follow a smooth traversal"
        if isinstance(step, Numbers):
            steps = [value - guess for value, guess in zip(step.values, step.guesses[0], strict=True)]
            yield from steps[: attribute_count(features)]
        elif not step.is_attributes:
            yield (step.taken + 1) % (step.offered + 1)
        elif features.has_attributes:
            yield step.taken


def check(shapes: Sequence[Shape], models: "list[list[Arrays]]") -> None:
    """Whichever features packed them, models come back as the very same arrays."""
    for expected, parts in zip(listed(shapes).decode(), models, strict=True):
        for ours, theirs in zip(expected, parts, strict=True):
            if ours[0] != theirs[0] or not all(map(np.array_equal, ours[1:], theirs[1:])):
                raise RuntimeError("the mesh decoder does not give back the model that was packed")
