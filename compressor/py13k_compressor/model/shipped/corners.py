"""Read what each corner of a mesh carries: its texture coordinate, its smoothing group or its joints.

A corner mostly repeats one that came before: at the same vertex, or in a congruent face, as in a mirrored part. A new
texture coordinate is predicted by laying the face flat on the texture, as in Draco. docs/mesh-format.md has the rest.
"""

from collections import defaultdict
from math import isqrt
from typing import TYPE_CHECKING, Any

from py13k_compressor.mesh.decode import read_vector

HAS_TEXTURES = True
HAS_SMOOTHING = True
IS_TOLD = False  # the encoder runs this same code, and gives it each answer
ENCODER: Any = None

# A corner is a list of these.
CELL = 0
UV = 1
SKIN = 2
SMOOTHING = 3
MOST_REMEMBERED = 12

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Ask, Vector

    Face = tuple[int, Vector, list[list[Vector]]]


def with_corners(polygons: Any) -> "list[Face]":
    """Each part is named by its material and its node. Until more is read, a corner is flat and moves with that."""
    return [
        (material, colour, [[cell, (0, 0), (node,), (0,)] for cell in ring]) for (material, node), colour, ring in polygons
    ]


def squared(a: "Vector", b: "Vector") -> int:
    return sum([(x - y) ** 2 for x, y in zip(a, b)])


def read_corners(ask: "Ask", faces: "list[Face]", channel: int, width: int, bits: int) -> None:
    """Each value is `width` numbers. Every hint proposes some, and a question's context is which of them agree."""
    memory: dict[Any, list[Any]] = defaultdict(list)
    first = second = last = (0,) * width
    outcome: Any = 0
    if HAS_TEXTURES:
        side = 1
    for material, _, corners in faces:
        for at, corner in enumerate(corners):
            behind, before, here, after = [corners[(at + step) % len(corners)][CELL] for step in range(-2, 2)]
            base, edge, span, ahead = squared(behind, before), squared(before, here), squared(behind, here), squared(here, after)
            shape = sorted([edge, ahead]), squared(before, after), len(corners)
            known = last if at else 0
            hints = (here, before), (here, after), (str(shape), known), (edge, known), str(shape), here, (known,)
            guess = last
            if HAS_TEXTURES and channel == UV and at > 1:
                along = edge + base - span
                across = isqrt(4 * edge * base - along * along) * side
                u, v = last[0] - second[0], last[1] - second[1]
                guess = (
                    last[0] + (base - u * along - v * across) // (2 * base),
                    last[1] + (base - v * along + u * across) // (2 * base),
                )
            proposals = [*[memory[hint][::-1] for hint in hints[:6]], [guess], [last]]
            offered = dict.fromkeys(sum(proposals, []))
            if IS_TOLD:
                ENCODER.expect(corner, channel, [*offered], (last, first, guess), bits)
            for rank, value in enumerate(offered):
                votes = (*[(value in each) + ([value] == each[:1]) for each in proposals],)
                if ask(
                    (channel, votes, at > 0),
                    (channel, votes[:2], votes[5], outcome, min(at,3)),
                    (channel, votes[2:5], rank, at > 0),
                    (channel, votes[5:], value == first, min(at,3), rank),
                ):
                    outcome = votes[:2]
                    break
            else:
                outcome = 0
                value = read_vector(ask, (last, first, guess), bits, channel, -min(at,3)-1)
            if HAS_TEXTURES and channel == UV and at > 1:
                turn = u * (value[1] - last[1]) - v * (value[0] - last[0])
                side = (turn > 0) - (turn < 0) or side
            for hint in hints:
                memory[hint] = [each for each in memory[hint] if each != value][-3:] + [value]
            if at:
                memory[edge, value] += [last]
                memory[str(shape), value] += []
            second, last = last, value
            corner[channel] = value
            if not at:
                first = value
