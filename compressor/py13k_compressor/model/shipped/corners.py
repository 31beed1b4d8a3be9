"""Read what each corner of a mesh carries: its texture coordinate, its smoothing group or its joints.

A corner mostly repeats one that came before: at the same vertex, or in a congruent face, as in a mirrored part. A new
texture coordinate is predicted by laying the face flat on the texture, as in Draco.
"""

from collections import defaultdict
from math import isqrt
from typing import TYPE_CHECKING, Any

from py13k_compressor.mesh.decode import read_vector

HAS_TEXTURES = True
IS_TOLD = False  # the encoder runs this same code, and gives it each answer
ENCODER: Any = None

# A corner is a list of these.
CELL = 0
UV = 1
SKIN = 2
SMOOTHING = 3
MOST_REMEMBERED = 6

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Ask, Vector

    Face = tuple[int, Vector, list[list[Vector]]]


def with_corners(polygons: Any) -> "list[Face]":
    """Each part is named by its material and its node. Until more is read, a corner is flat and moves with that."""
    return [
        (material, colour, [[cell, (0, 0), (node,), (0,)] for cell in ring])
        for (material, node), colour, ring in polygons
    ]


def squared(a: "Vector", b: "Vector") -> int:
    return sum([(x - y) ** 2 for x, y in zip(a, b)])


def read_corners(ask: "Ask", faces: "list[Face]", channel: int, width: int, bits: int) -> None:
    """A value is `width` numbers. Each hint proposes the last values that came with it, to be offered in turn."""
    memory: dict[Any, list[Vector]] = defaultdict(list)
    second = last = (0,) * width
    outcome: Any = 0
    if HAS_TEXTURES:
        side = 1
    for _, _, corners in faces:
        for at, corner in enumerate(corners):
            behind, before, here, after = [corners[(at + step) % len(corners)][CELL] for step in range(-2, 2)]
            edge = squared(before, here)
            shape = edge * squared(here, after), squared(before, after)
            known = at and last
            guess = last
            if HAS_TEXTURES and channel == UV and at > 1:
                # The last two corners' edge, turned and scaled as it is in space. All is in whole numbers.
                base = squared(behind, before)
                along = edge + base - squared(behind, here)
                across = isqrt(4 * edge * base - along * along) * side
                u, v = last[0] - second[0], last[1] - second[1]
                guess = (
                    last[0] + (base - u * along - v * across) // (2 * base),
                    last[1] + (base - v * along + u * across) // (2 * base),
                )
            hints = (here, before), (here, after), (shape, known), (edge, known), shape, here, (known,), here[1]
            proposals = [*[memory[hint] for hint in hints], [guess]]
            guesses = last, second, guess, (memory[here[1]] or [last])[0]
            offered = dict.fromkeys(sum(proposals, []))  # noqa: RUF017 (there are few)
            if IS_TOLD:
                ENCODER.expect(corner, channel, [*offered], guesses, bits)
            for rank, value in enumerate(offered):
                votes = (*[value in each for each in proposals],)
                if ask(
                    (channel, votes, at > 0),
                    (channel, votes[:2], votes[5], outcome, at),
                    (channel, votes[2:5], rank, at > 0),
                    (channel, votes[5:], rank, at),
                    (channel, votes[5], squared(value, guess).bit_length(), at > 1),
                ):
                    outcome = votes[:2]
                    break
            else:
                outcome = 0
                value = read_vector(ask, guesses, bits, channel, ~at)
            if HAS_TEXTURES and channel == UV and at > 1:
                side = 1 if u * (value[1] - last[1]) > v * (value[0] - last[0]) else -1
            for hint, learnt in *[(hint, value) for hint in hints], ((edge, value), last):
                memory[hint] = [*dict.fromkeys([learnt, *memory[hint]])][:MOST_REMEMBERED]
            second, last = last, value
            corner[channel] = value
