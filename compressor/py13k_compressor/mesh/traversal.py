"""The encoder's half of the traversal in `decode.read_model`: the answer to each question, for one shape."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from py13k_compressor.mesh.decode import ATTRIBUTE_BITS, MOST_REMEMBERED, SORTED_GATES, Surface
from py13k_compressor.mesh.orbits import Orbits
from py13k_compressor.mesh.quantise.regions import Style
from py13k_compressor.mesh.quantise.rings import Vector, canonical, starting_at
from py13k_compressor.mesh.quantise.shape import Face, Shape, fan


class FaceAttributes(NamedTuple):
    switches: int
    style: Style


class Selection(NamedTuple):
    """The index of the option that is `taken`, or the number `offered` for none of them."""

    taken: int
    offered: int
    is_attributes: bool = False


class Numbers(NamedTuple):
    """A corner, or a face's attributes, spelt out."""

    values: tuple[int, ...]
    guesses: tuple[tuple[int, ...], ...]
    is_attributes: bool = False


class Cell(NamedTuple):
    """A new corner of a smooth model."""

    values: Vector


Step = Selection | Numbers | Cell


@dataclass(frozen=True)
class Script:
    """All that the decoder has to be told about a shape. `attributes` are those of the first face."""

    shape: Shape
    pieces: int
    attributes: tuple[int, ...]
    steps: list[Step]
    has_attributes: bool
    is_crowded: bool
    is_smooth: bool


def selection(corner: Vector, options: Sequence[tuple[int, ...]]) -> Selection:
    return Selection(options.index(corner) if corner in options else len(options), len(options))


class Traversal:
    def __init__(self, shape: Shape, *, is_smooth: bool = False) -> None:
        self.shape = shape
        self.orbits = Orbits(shape.faces, shape.copies)
        self.steps: list[Step] = []
        self.surplus: dict[Vector, dict[Vector, int]] = defaultdict(dict)
        self.surface = Surface(self.surplus) if is_smooth else None
        self.gates: list[tuple[Vector, tuple[Vector, ...], FaceAttributes]] = []
        self.recent: list[FaceAttributes] = []
        self.drawn: set[tuple[Any, ...]] = set()
        self.is_crowded = len(shape.part_names) > 2**ATTRIBUTE_BITS

    def script(self) -> Script:
        behind: Vector = 0, 0, 0
        face, _ = self.orbits.start(behind)
        attrs = first_attrs = FaceAttributes(self.orbits.orbit(face, 0)[1], face[0])
        self.recent.append(attrs)
        pieces = 0
        while self.orbits.left:
            pieces += 1
            face, corner = self.orbits.start(behind)
            self.steps.append(Numbers(corner, (behind,)))
            attrs = self.visit(behind, (corner,), face, attrs)
            while self.gates:
                behind, gate, attrs = self.gates.pop()
                if self.surplus[gate[1]].get(gate[0], 1) < 1:
                    continue
                if across := self.orbits.across(gate[0], gate[1], attrs.style):
                    attrs = self.visit(behind, gate, across, attrs)
                else:
                    self.tell_corner(behind, gate, gate[0])
        has_attributes, is_smooth = len(self.recent) > 1, bool(self.surface)
        return Script(
            self.shape, pieces, self.spelt(first_attrs), self.steps, has_attributes, self.is_crowded, is_smooth
        )

    def visit(self, behind: Vector, known: tuple[Vector, ...], face: Face, beside: FaceAttributes) -> FaceAttributes:
        """Tell the rest of a face, whose ring begins with the `known` corners."""
        ring = starting_at(face[1], known[0])
        for at in range(len(known), len(ring) + 1):
            self.tell_corner(behind, ring[:at], ring[at % len(ring)])
        attrs = FaceAttributes(self.orbits.orbit(face, beside.switches)[1], face[0])
        self.tell_attributes(attrs, beside)

        orbit = [(attrs.style.part, ring)]
        for bit, (motion, parts) in enumerate(self.shape.copies):
            if attrs.switches >> bit & 1:
                orbit[:0] = [(parts[part], tuple(map(motion.move, ring))[:: motion.winding]) for part, ring in orbit]
        for part, image in orbit:
            self.add(Style(part, attrs.style.colour), image, attrs)
        if self.surface:
            self.gates[-SORTED_GATES:] = sorted(self.gates[-SORTED_GATES:], key=self.surface.urgency)
        return attrs

    def tell_corner(self, behind: Vector, ring: tuple[Vector, ...], corner: Vector) -> None:
        if self.surface and ring[1:]:
            options = self.surface.options(ring)
            self.steps.append(selection(corner, options))
            if corner not in options:
                self.steps.append(Cell(corner))
            return
        first, (third, second, last) = ring[0], (behind, behind, *ring)[-3:]
        ends = self.surplus[first], self.surplus[last]
        options = [first]
        options += (each for each in ends[0] | ends[1] if each not in ring and (ends[0].get(each) or ends[1].get(each)))
        self.steps.append(selection(corner, options))
        if corner not in options:
            ahead = tuple(c + (a - b if ring[2:] else b - a) for a, b, c in zip(third, second, last, strict=True))
            self.steps.append(Numbers(corner, (last, first, ahead)))

    def tell_attributes(self, attrs: FaceAttributes, beside: FaceAttributes) -> None:
        count = len(self.recent)
        self.steps.append(
            Selection(self.recent.index(attrs) if attrs in self.recent else count, count, is_attributes=True)
        )
        if attrs not in self.recent:
            self.steps.append(Numbers(self.spelt(attrs), (self.spelt(beside),), is_attributes=True))
            self.is_crowded |= count == MOST_REMEMBERED
            self.recent = [*self.recent, attrs][-MOST_REMEMBERED:]

    def spelt(self, attrs: FaceAttributes) -> tuple[int, ...]:
        return *self.shape.palette[attrs.style.colour], attrs.switches, attrs.style.part

    def add(self, style: Style, ring: tuple[Vector, ...], attrs: FaceAttributes) -> None:
        face = style, canonical(ring)
        self.orbits.left.discard(face)
        triangles = {(style, *triangle) for triangle in fan(face[1])}
        if triangles <= self.drawn:
            return
        self.drawn |= triangles
        for back in range(len(ring)):
            a, b = ring[~back], ring[-back]
            self.surplus[a][b] = self.surplus[a].get(b, 0) + 1
            self.surplus[b][a] = self.surplus[b].get(a, 0) - 1
            self.gates.append((ring[1 - back], (b, a), attrs))
            if len(self.surplus[a]) > MOST_REMEMBERED:
                self.surplus[a] = {b: self.surplus[a][b]}
                self.is_crowded = True
            if self.surface:
                self.surface.add_corner(a, b, ring[1 - back])
