"""Turn a packed stream back into models. This module ships inside games.

The build sets each switch below, and drops the code that it turns off. With every switch on, it reads the files of
`mesh pack`, and without HAS_SMOOTH those of format 1, so a change to what it computes is a new file format.

It grows a region across gates, like Touma and Gotsman (1998) and, for polygons, Isenburg and Snoeyink's Face Fixer
(2000), but names corners by position and so needs no manifold. The parallelogram prediction is Touma and Gotsman's,
used within a polygon as by Isenburg and Alliez (2002). The contexts are mixed after Mahoney's PAQ.

The traversal.

An edge is open while more faces run along it one way than the other. Each edge of a new face goes on a stack, as a
gate. The decoder pops a gate that is still open, and reads the face across it, corner by corner. For each it asks:

1. Is it the first corner? That closes the face. Closing at once says that the gate has no face.
2. Is it this corner, across an open edge from the first or the last? And so on, for each.
3. Otherwise each coordinate is asked for. Is it the last corner's, the first's, or that of a parallelogram's fourth
   corner? If not, its size comes from the highest bit down, and then its sign.

A corner is nothing but its coordinates, so open and non-manifold meshes need no special case.

Then come the face's attributes: one of the last 48 sets, or five new numbers. Its switches are a bit for each copy. A
copy that is on doubles the face and its images so far, so three mirrors give eight faces for one. Images close edges
and add gates like any face, so a half has no border to describe, and a face that lies across the mirror is its own
image.

Every face is convex, and is cut into a fan from its least corner. Each part's triangles are then sorted. So the result
does not depend on the traversal or on the copies, and a build is free to choose its features without changing a pixel.

The learning.

Each question comes with a few contexts, such as which guesses agree, or which bits of this coordinate have been read. A
context has a weight, and remembers whether it has met a yes and a no. Those memories, taken together, are one more
context. For a sum of weights `s`, the odds of a yes are `((4000 + s) / (4000 - s))^8`, in whole numbers. After each
answer, the weights move in proportion to the error. The one float is that error, a correctly rounded quotient, so every
machine agrees.

Smooth models.

A bone has no flat faces and no repeated coordinates, so those guesses seldom hit. The first question of each model is
therefore whether it is smooth. If so, three things change. Attributes, copies and the first two corners of each piece
stay as they are.

The order. After each face, the top 24 gates are sorted. The next is the one at the corner that faces have most nearly
surrounded, with a bonus for an edge that is long for its neighbourhood.

The frame. It lies along the gate, across it in the plane of the face behind, and along that face's normal. Its unit is
the mean length of the edges nearby. A neural network, with 35 inputs and one hidden layer of 20 neurons, sees the
gate's two corners and their two neighbours across open edges: their offsets and normals in this frame, and how far each
is surrounded.

The questions. The network's nine outputs take the place of contexts:

- Three: the odds that the next corner is the first, which closes the face, or the first's neighbour, or the last's.
- Three: otherwise, where in the frame a new corner is expected.
- Three: its spread along each axis of the frame.

Those make a Student's t distribution over the grid. Each coordinate is asked for by halving its range, with odds from
that distribution, given the coordinates before it. Every answer also trains the output layer, which starts afresh for
each model.

The network's products are of whole numbers, and all other arithmetic is correctly rounded, so every machine agrees. Its
first weights are part of the format, and come from `python -m benchmarks.mesh_training`.

The encoder tries a model both ways, or four patches of it if it has over 2,000 faces, and calls it smooth if that saves
5%. It spares the trial where most faces have over three corners and most coordinates repeat. A smooth model takes about
1.4 times as long to decode.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

LEARNS = True  # answers are arithmetic-coded. Otherwise they are plain numbers, for the game's packer to compress
IS_THOROUGH = True  # it has more contexts, which pay for their code when there are many faces
HAS_SMOOTH = True  # a model can be smooth, and have its corners predicted by a `Surface`
HAS_PARTS = True  # a model can have more than one
HAS_ATTRIBUTES = True  # the faces of one model can differ in part, colour or switches
HAS_COPIES = True  # a face can stand for its images too
HAS_MOTIONS = True  # a copy can be any turn and shift, and not only a mirror through the origin
IS_CROWDED = True  # there can be more neighbours or attributes than are remembered, or more parts than a byte counts
GIVES_FACES = False  # a model whose parts' names are tuples comes as polygons, in order, for `model()` to add to
GIVES_PARTS = True  # there can be models of the other kind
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
    Point = Sequence[float]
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

    In place of contexts, a `Surface` gives it the odds themselves: those of a yes, and those of both answers.
    Odds are whole numbers, so every machine decodes the same answers.
    """
    memory: dict[Any, list[int]] = {}
    offset = 0
    span = 1

    def ask(*contexts: Any) -> int:
        nonlocal offset, span
        if HAS_SMOOTH and isinstance(contexts[0], int):
            yes, total = contexts
            slots = []
        else:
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
        if HAS_SMOOTH and not slots:
            return answer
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
    if HAS_SMOOTH:
        surface = Surface(surplus) if ask(("smooth",)) else None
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
                if HAS_SMOOTH and (surface and ring[1:]):
                    ring += [surface.read_corner(ask, behind, ring, bits)]
                else:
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
                        if HAS_SMOOTH and surface:
                            surface.add_corner(a, b, ring[1 - back])
            if HAS_SMOOTH and surface:
                gates[-SORTED_GATES:] = sorted(gates[-SORTED_GATES:], key=surface.urgency)
    if GIVES_FACES and (isinstance(names[0], tuple) if GIVES_PARTS else True):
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


# What follows predicts the corners of a smooth model. It is here, behind the switch, because a game that uses `eval`
# ships the whole of every module.
#
# The walk goes on from the fullest corner, after Alliez and Desbrun's valence-driven coder (2001), but measures that by
# angles, like Lee, Alliez and Desbrun's Angle-Analyzer (2002), which also has a frame at each gate. A small neural
# network sees the corners around a gate, and gives odds for each neighbour, and a t distribution for a new corner.
#
# Every machine gets the same odds: each float operation is correctly rounded, and matrix products are of whole numbers,
# so they are exact in any order. `sum`, `**`, `exp` and `dist` make no such promise for floats.
if HAS_SMOOTH:
    from math import fsum, sqrt
    from operator import add, mul, sub

    SORTED_GATES = 24
    # The network counts in these fractions. Its output weights are finer, as they go on learning in small steps.
    INPUT_SCALE = 64
    WEIGHT_SCALE = 8
    FINE_SCALE = 2**24
    OUTPUT_SCALE = INPUT_SCALE * WEIGHT_SCALE**2 * FINE_SCALE
    OUTPUT_RATE = 500
    MEANS, SPREADS = 3, 6  # where these start among the outputs, after the odds of the three options
    FREEDOM = 5  # the t distribution's degrees of freedom
    LEAST_SPREAD = 0.2
    LEAST_VARIANCE = 0.01
    MOST_ANGLE = 9  # any number of faces can meet at a corner, and the network's sums must stay exact
    ALL_ODDS = 2**32
    LEAST_ODDS = 99

    NEURONS = 20
    ZERO_WEIGHT = 64.0
    # From `benchmarks.mesh_training`: a letter for each weight, in a line for each neuron, and then for each output.
    HIDDEN_WEIGHTS = (
        b"@??8QAA@@@?;=:AB@@?AA=@A?@@@BB@@@@@"
        b"@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
        b"@@?AA@@@B@@@A?@>?@@?>@@>E>@@A?@D;A@"
        b"@)A@E@@@@@B=@B@AA@A>@@@A@@C>=@@D@@A"
        b">=AKB@>@@@@@B>@@A@A?9CBCA<A@=@@@@A@"
        b"@@@<BA@@A@A@@AAG@@@@E>@H@=A@AA?=?@@"
        b"=R9>AEA@?@B>BA@D>@AAB??@A@A@B@@A@?B"
        b"@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
        b"@?@?BB@@>@>@@E>J>@?AA>?:>???C?C??AA"
        b"@B?HFAA@>@@B;?@D=@@@?E>??AB@B?@?@@@"
        b"@C>;G@@@?@@@>>?B@@@@??@:?B>@?@AEA=@"
        b"?C@CA@?@@@BMA@@@@@B>=CA@A@A@8<?A@?@"
        b"@=C@9B?@D@A@G<@=D@C@B@BB>@B@A>@B?BB"
        b">>>@CC@@?@@6<B@B@@@@>@@@?>B@DDA<@@A"
        b"?B>8EAB@<@@?<C?>;@@BE;>B@=@?@?BA@@@"
        b"@@@@@@@@@@@@A@@A@@@@@A@@@@@@@?@@@@@"
        b"@<>:@CA@?@@1JC@=?@@AE?@@???@@D@C@@?"
        b"=;B>=D?@H@D@E>C?E@DAB@CA?=@@A>;A@8A"
        b"@C<AD?=@@@?C@B@:=@>@A@?=BA@?=:@H??@"
        b">@BDCCB@A@B@AACA?@A@=A<D?F@@?@>>A=@"
    )
    OUTPUT_WEIGHTS = (
        b"E@?(@@N@?@?DG:;@E@:="
        b"A@;<D?@@8O.@@@-@@B@?"
        b"@@9>B<@@E@7GB(@@@DJ@"
        b":@@AG?A@@A?;?@?AG?>B"
        b"?@AB?DB@C@C>D?=???AA"
        b"@@A@>?@@AA?AC@A@?;?C"
        b"C@>A=@?@@E><A?=@CAG="
        b"A@>?>B@@CA>=B<<@A@B@"
        b"B@A=>C:@DA?=><<@BCA?"
    )

    def dot(a: "Point", b: "Point") -> float:
        return fsum(map(mul, a, b))

    def length(a: "Point") -> float:
        """Never zero, so that it can divide."""
        return sqrt(dot(a, a)) + 1e-9

    def minus(a: "Point", b: "Point") -> "Point":
        return [*map(sub, a, b)]

    def unit(a: "Point") -> "Point":
        size = length(a)
        return [x / size for x in a]

    def cross(a: "Point", b: "Point") -> "Point":
        return [a[at - 2] * b[at - 1] - a[at - 1] * b[at - 2] for at in range(3)]

    def growth(x: Any) -> Any:
        """Much like `exp`."""
        x = x / 4 + np.sqrt(1 + x * x / 16)
        return x * x * x * x

    def odds_below(cell: int, mean: float, width: float) -> int:
        """Up to a constant: a t distribution with 6 degrees of freedom, plus a little so no cell is ruled out."""
        x = cell - 0.5 - mean
        x /= sqrt(x * x + width)
        return int(ALL_ODDS * x * (15 - x * x * (10 - 3 * x * x)) / 16) + cell * LEAST_ODDS

    class Surface:
        """What is known so far of one model's surface."""

        def __init__(self, surplus: dict[Any, dict[Any, int]]) -> None:
            self.surplus = surplus
            # Sums over the faces at each corner, weighted by their angles there: of one, the far side, and the normal.
            self.sums: dict[Vector, Point] = defaultdict(lambda: [0] * 5)
            self.lengths: dict[tuple[Vector, Vector], float] = {}
            self.hidden = np.reshape([*HIDDEN_WEIGHTS], (NEURONS, -1)) - ZERO_WEIGHT
            self.output = (np.reshape([*OUTPUT_WEIGHTS], (-1, NEURONS)) - ZERO_WEIGHT) * FINE_SCALE

        def add_corner(self, a: "Vector", b: "Vector", c: "Vector") -> None:
            """A face runs through these, in this order."""
            self.lengths[b, a] = length(minus(a, b))
            back, on = unit(minus(a, b)), unit(minus(c, b))
            angle = length(minus(back, on))  # its chord, which does as well
            self.sums[b] = [
                *map(add, self.sums[b], [x * angle for x in (1, length(minus(a, c)), *unit(cross(on, back)))])
            ]

        def urgency(self, gate: Any) -> float:
            """A nearly full corner leaves least doubt, as does a long edge. A closed gate is dropped at once."""
            first, last = gate[1]
            if self.surplus[last].get(first, 1) < 1:
                return ALL_ODDS
            a, b = self.sums[first], self.sums[last]
            return max(a[0], b[0]) + self.lengths[first, last] * (a[0] + b[0]) / (a[1] + b[1])

        def options(self, ring: "Sequence[Vector]") -> "list[Vector]":
            """The ring's first corner, which closes it, and those across an open edge from either end."""
            before, after = self.surplus[ring[0]], self.surplus[ring[-1]]
            return [
                ring[0],
                max(before, key=before.__getitem__, default=ring[0]),
                min(after, key=after.__getitem__, default=ring[0]),
            ]

        def view(self, behind: "Vector", ring: "Sequence[Vector]") -> "tuple[Point, list[Point], float, list[float]]":
            """The origin, axes and scale of the frame on the ring's open side, and the network's inputs."""
            first, before, after = self.options(ring)
            last = ring[-1]
            if ring[2:]:
                behind = ring[-2]
            along = unit(minus(last, first))
            up = unit(cross(minus(behind, last), along))
            axes = [along, cross(up, along), up]
            a, b = self.sums[first], self.sums[last]
            size = (a[1] + b[1] + length(minus(last, first))) / (a[0] + b[0] + 1)
            inputs = [1, len(ring) > 2, 4 / (size + 2)]
            for corner, end in (first, last), (last, behind), (before, first), (after, last):
                offset, (angle, _, *normal) = minus(corner, end), self.sums[corner]
                far = length(offset)
                inputs += [min(angle, MOST_ANGLE) / 2 - 2, 4 * far / (far + size) - 2]
                for axis in axes:
                    inputs += [dot(offset, axis) * 3 / (far + size / 2), dot(normal, axis) * 3 / (angle + 1)]
            return [(a + b) / 2 for a, b in zip(first, last)], axes, size, inputs

        def read_corner(self, ask: "Ask", behind: "Vector", ring: "list[Vector]", bits: int) -> "Vector":
            """One of the options, or else a new corner. Each answer trains the network's last layer."""
            middle, axes, size, inputs = self.view(behind, ring)
            neurons = np.maximum(self.hidden @ np.rint(np.array(inputs) * INPUT_SCALE), 0)
            outputs = self.output @ neurons / OUTPUT_SCALE
            grown = growth(outputs).tolist()

            def learn(at: int, error: float) -> None:
                self.output[at] += round(error * OUTPUT_RATE) * neurons

            for at, corner in enumerate(self.options(ring)):
                chance = grown[at] / (1 + grown[at])
                answer = ask(int(chance * ALL_ODDS), ALL_ODDS)
                learn(at, answer - chance)
                if answer:
                    return corner

            spreads = [size * x / 4 + LEAST_SPREAD for x in grown[SPREADS:]]
            mean, covariance = np.array(middle), np.zeros((3, 3))
            for axis, offset, spread in zip(np.array(axes), outputs[MEANS:], spreads):
                mean += axis * offset * size / 4
                covariance += np.outer(axis * spread, axis * spread)
            expected = mean.tolist()

            # Each coordinate is found by halving its range, and then tells of those after it, as in a Kalman filter.
            corner = ()
            surprise: float = FREEDOM
            for at in range(3):
                centre, variance = float(mean[at]), abs(float(covariance[at, at])) + LEAST_VARIANCE
                width = variance * surprise * 6 / (FREEDOM + at)
                cell = -(2**bits)
                low, high = odds_below(cell, centre, width), odds_below(-cell, centre, width)
                for level in range(bits + 1)[::-1]:
                    split = odds_below(cell + 2**level, centre, width)
                    if ask(high - split, high - low):
                        cell += 2**level
                        low = split
                    else:
                        high = split
                corner += (cell,)
                surprise += (cell - centre) * (cell - centre) / variance
                mean += covariance[at] * (cell - centre) / variance
                covariance -= np.outer(covariance[at], covariance[at]) / variance

            for at in range(3):
                miss = dot(minus(corner, expected), axes[at]) / spreads[at]
                pull = miss * (FREEDOM + 3) / surprise
                learn(MEANS + at, pull)
                learn(SPREADS + at, pull * miss - 1)
            return corner
