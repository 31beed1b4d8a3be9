"""Turn a packed stream back into models. This module ships inside games, and docs/mesh-format.md explains it.

The build sets each switch below, and drops the code that it turns off. With every switch on, it reads the files of
`mesh pack`, so a change to what it computes is a new file format.

It grows a region across gates, like Touma and Gotsman (1998) and, for polygons, Isenburg and Snoeyink's Face Fixer
(2000), but names corners by position and so needs no manifold. The parallelogram prediction is Touma and Gotsman's,
used within a polygon as by Isenburg and Alliez (2002). The contexts are mixed after Mahoney's PAQ.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

LEARNS = True  # answers are arithmetic-coded. Otherwise they are plain numbers, for the game's packer to compress
IS_THOROUGH = True  # it has more contexts, which pay for their code when there are many faces
HAS_PARTS = True  # a model can have more than one
HAS_ATTRIBUTES = True  # the faces of one model can differ in part, colour or switches
HAS_COPIES = True  # a face can stand for its images too
HAS_MOTIONS = True  # a copy can be any turn and shift, and not only a mirror through the origin
IS_CROWDED = True  # there can be more neighbours or attributes than are remembered, or more parts than a byte counts
GIVES_FACES = False  # `read_model` gives polygons in the order that they came, for `model()` to add to
IS_TOLD = False  # the encoder runs this same code, and gives it each answer
IS_WARY = True  # the stream is not a game's own, and may ask for more than the encoder ever does

RADIX = 8
LEAST_SPAN = 1e6
CERTAIN = 4000  # the odds of a yes are ((CERTAIN + score) / (CERTAIN - score)) ** 8
LEARNING_RATE = 55
SHARED_LEARNING_RATE = 200
ATTRIBUTE_BITS = 8
CROWDED_ATTRIBUTE_BITS = 18
MOST_REMEMBERED = 48
if IS_WARY:
    MOST_CORNERS, MOST_TRIANGLES = 32, 200_000

if TYPE_CHECKING:
    Vector = tuple[int, ...]
    Ask = Callable[..., int]
    Surplus = dict[Vector, dict[Vector, int]]
    Arrays = tuple[str, np.ndarray, np.ndarray]


class Part:
    """A named piece of a model: `triangles[face, corner]` is a point, and `colours[face]` is RGB from 0 to 1."""

    def __init__(self, name: str, triangles: np.ndarray, colours: np.ndarray) -> None:
        self.name = name
        self.triangles = triangles.astype("f4")
        self.colours = colours.astype("f4")


def asker(source: Any) -> "Ask":
    """Its function answers a yes-or-no question from the digits in `source`, and learns what each context foretells.

    Odds are whole numbers, so every machine decodes the same answers.
    """
    memory: dict[Any, list[int]] = {}
    offset = 0
    span = 1

    def ask(*contexts: tuple[Any, ...]) -> int:
        nonlocal offset, span
        # A context's slot has a weight, and two bits for the answers that it has met.
        slots = [memory.setdefault(key, [0, 0]) for key in enumerate(contexts)]
        # One more context is made of those bits, and so learns how far to trust the others.
        slots += [memory.setdefault(tuple([slot[1] for slot in slots]), [0, 0])]
        score = sum([slot[0] for slot in slots])
        yes = (CERTAIN + score) ** 8
        total = (CERTAIN - score) ** 8 + yes
        if IS_TOLD:
            answer: int = source(yes, total)
        else:
            while span < LEAST_SPAN:
                span *= RADIX
                offset = offset * RADIX + int(next(source))
            split = (span - 2) * yes // total + 1
            answer = offset < split
            if answer:
                span = split
            else:
                span -= split
                offset -= split
        lesson = round((answer - yes / total) * (SHARED_LEARNING_RATE / len(slots) if IS_THOROUGH else LEARNING_RATE))
        for slot in slots:
            slot[0] += lesson * (2 - slot[1] // 3)  # twice as fast until it has met both answers
            slot[1] |= answer + 1
        return answer

    return ask


def read_vector(ask: "Ask", guesses: Sequence["Vector"], bits: int, model: float, situation: int) -> "Vector":
    """Each number is one of the guesses, or else is spelt out: its size from the highest bit down, then its sign."""
    vector: Vector = ()
    for near in zip(*guesses):
        if LEARNS:
            for value in dict.fromkeys(near):
                contexts = [
                    (situation, *[each == value for each in near]),
                    (
                        situation,
                        *[each == value for each in near],
                        len(vector),
                        *[guess[: len(vector)] == vector for guess in guesses],
                    ),
                ]
                if IS_THOROUGH:
                    contexts += [(model, abs(value), *map(abs, vector))]
                if ask(*contexts):
                    break
            else:
                value = 0
                for level in range(bits)[::-1]:
                    value += 2**level
                    contexts = [
                        (model, value, len(vector)),
                        (model, value, *map(abs, vector)),
                        (level, *[abs(each) - value >> level for each in near]),
                    ]
                    if IS_THOROUGH:
                        contexts += [(level, abs(each) < value, (abs(each) - value).bit_length()) for each in near]
                    if ask(*contexts):
                        value -= 2**level
                if ask((model, -value, len(vector)), (*[each < 0 for each in near],)):
                    value = -value
        else:
            value = near[0] + ask()
        vector += (value,)
    return vector


def shared_axes(a: "Vector", b: "Vector") -> int:
    return sum([x == y for x, y in zip(a, b)])


def gap(a: "Vector", b: "Vector") -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2])


def read_corner(
    ask: "Ask", behind: "Vector", ring: "list[Vector]", bits: int, model: float, surplus: "Surplus"
) -> "Vector":
    """The ring's first corner, which closes it, or one across an open edge from either end, or a new one."""
    first = ring[0]
    third, second, last = [behind, behind, *ring][-3:]
    # The fourth corner of a parallelogram: within the face once it has three, and before that across the gate.
    ahead = tuple([c + (a - b if ring[2:] else b - a) for a, b, c in zip(third, second, last)])
    if not LEARNS:
        countdown = ask()
    for corner in dict.fromkeys([first, *surplus[first], *surplus[last]]):
        kind = corner == first, surplus[first].get(corner, 0), surplus[last].get(corner, 0)
        if any(kind) and corner not in ring[1:]:
            if LEARNS:
                contexts = [
                    (*kind, len(surplus[first]), len(surplus[last])),
                    (*kind, len(ring), *[shared_axes(corner, end) for end in (first, last)]),
                    (*kind, len(ring), shared_axes(corner, ahead)),
                ]
                if IS_THOROUGH:
                    straightness = 4 * gap(corner, second) // (gap(corner, last) + gap(last, second) + 1)
                    contexts += [(*kind, len(ring), straightness)]
                if ask(*contexts):
                    return corner
            else:
                countdown -= 1
                if not countdown:
                    return corner
    return read_vector(ask, (last, first, ahead), bits, model, len(ring))


def read_model(
    ask: "Ask", names: Sequence[str], step: float, origin: Any, bits: int, pieces: int, attrs: "Vector", *copies: Any
) -> "list[Arrays]":
    """Walk from face to face across open edges, and give the name, triangles and colours of each part."""
    if HAS_ATTRIBUTES:
        recent = [attrs]
    if HAS_PARTS:
        parts: list[set[Any]] = [set() for _ in names]
    else:
        triangles: set[Any] = set()
    # For each edge, how many more faces run along it forwards than backwards. With a surplus, it is open.
    surplus: Surplus = defaultdict(dict)
    behind: Vector = 0, 0, 0
    if IS_WARY:
        count = 0
    if GIVES_FACES:
        faces: Any = []
    for _ in range(pieces):
        gates = [(behind, [read_vector(ask, [behind], bits, step, 0)], attrs)]
        while gates:
            behind, ring, attrs = gates.pop()
            if surplus[ring[-1]].get(ring[0], 1) < 1:
                continue
            while ring[0] not in ring[1:]:
                if IS_WARY and len(ring) > MOST_CORNERS:
                    raise ValueError("a face has too many corners")
                ring += [read_corner(ask, behind, ring, bits, step, surplus)]
            ring.pop()
            if len(ring) < 3:
                continue

            if HAS_ATTRIBUTES:
                beside = attrs
                for attrs in recent if LEARNS else recent[ask() :]:
                    if ask((step, beside, attrs), (shared_axes(beside, attrs),)) if LEARNS else True:
                        break
                else:
                    attrs = read_vector(ask, [beside], CROWDED_ATTRIBUTE_BITS if IS_CROWDED else ATTRIBUTE_BITS, 0, 0)
                    recent += [attrs]
                    if IS_CROWDED:
                        del recent[:-MOST_REMEMBERED]

            orbit = [ring]
            if HAS_PARTS:
                owners = [attrs[4]]
            if HAS_COPIES:
                for at, copy in enumerate(copies):
                    if attrs[3] >> at & 1:
                        if HAS_MOTIONS:
                            orbit[:0] = [
                                [
                                    tuple([cell[axis] * sign + shift for axis, sign, shift in copy[0]])
                                    for cell in ring[:: copy[1]]
                                ]
                                for ring in orbit
                            ]
                        else:
                            orbit[:0] = [
                                [tuple([x * sign for x, sign in zip(cell, copy)]) for cell in ring[::-1]]
                                for ring in orbit
                            ]
                        if HAS_PARTS:
                            owners[:0] = [copy[-1][part] for part in owners]

            for ring in orbit:
                if HAS_PARTS:
                    if GIVES_FACES:
                        name = names[owners[0]]
                    triangles = parts[owners.pop(0)]
                at = ring.index(min(ring))
                fan = {(attrs[:3], ring[at], ring[at - back - 1], ring[at - back]) for back in range(1, len(ring) - 1)}
                if fan - triangles:
                    if IS_WARY and (count := count + len(fan - triangles)) > MOST_TRIANGLES:
                        raise ValueError("a model has too many triangles")
                    triangles |= fan
                    if GIVES_FACES:
                        faces += [(name if HAS_PARTS else names[0], attrs[:3], ring)]
                    for back in range(len(ring)):
                        a, b = ring[~back], ring[-back]
                        surplus[a][b] = surplus[a].get(b, 0) + 1
                        surplus[b][a] = surplus[b].get(a, 0) - 1
                        gates += [(ring[1 - back], [b, a], attrs)]
                        if IS_CROWDED and len(surplus[a]) > MOST_REMEMBERED:
                            surplus[a] = {b: surplus[a][b]}
    if GIVES_FACES:
        return faces  # type: ignore[no-any-return]
    elif HAS_PARTS:  # noqa: RET505 (the build keeps one branch)
        tables = [np.reshape(sorted(triangles), (-1, 4, 3)) for triangles in parts]
        return [(name, (table[:, 1:] + origin) * step, table[:, 0] / 255) for name, table in zip(names, tables)]
    else:
        table = np.array(sorted(triangles))
        return [(names[0], (table[:, 1:] + origin) * step, table[:, 0] / 255)]


def read_list(names: Sequence[str], step: float, origin: Any, *parts: Sequence[int]) -> "list[Arrays]":
    """For a few triangles, the code that walks costs more than it saves. Each is listed: its colour, then its cells."""
    tables = [np.reshape(numbers, (-1, 4, 3)) for numbers in parts]
    return [(name, (table[:, 1:] + origin) * step, table[:, 0] / 255) for name, table in zip(names, tables)]
