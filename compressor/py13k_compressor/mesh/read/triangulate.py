"""Cut polygons into triangles by clipping ears (Meisters, 1975), which is right for concave ones too."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

import numpy as np

Flat = Sequence[float]
Triple = tuple[int, int, int]

VIEWS = np.array([(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)])
# Up to this many corners, ears are clipped in order, which makes fans. A larger polygon loses its narrowest ear
# first, since a small ear is quick to test.
MOST_IN_ORDER = 256


def triangulate_all(corners: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Triples of indices into `corners`, which holds one polygon after another: size - 2 for each, in order.

    They are wound as the polygon is. A convex polygon fans out from its first corner.
    """
    starts, firsts = np.cumsum(sizes) - sizes, np.cumsum(sizes - 2) - (sizes - 2)
    triangles = np.empty((int((sizes - 2).sum()), 3), np.int64)
    for size in sorted(set(sizes.tolist())):
        chosen = np.flatnonzero(sizes == size)
        cuts = np.tile(np.arange(size - 2)[:, None] * (0, 1, 1) + (0, 1, 2), (len(chosen), 1, 1))
        if size > 3:
            flat = flatten(corners[starts[chosen, None] + np.arange(size)])
            for at in np.flatnonzero(~is_convex(flat)):
                cuts[at] = Outline(flat[:, at].T.tolist()).clip_ears()
        triangles[firsts[chosen, None] + np.arange(size - 2)] = cuts + starts[chosen, None, None]
    return triangles


def flatten(polygons: np.ndarray) -> np.ndarray:
    """Each polygon seen along the axis where it looks largest, turning anticlockwise, as (2, polygons, corners)."""
    views = polygons.transpose(2, 0, 1)[VIEWS.T]
    areas = np.cumsum(fan_turns(views), -1)[..., -1]  # not sum(), whose order of adding depends on the processor
    return np.asarray(views[:, areas.argmax(0), np.arange(len(polygons))])


def is_convex(flat: np.ndarray) -> np.ndarray:
    corner_turns = turn(np.roll(flat, 1, -1), flat, np.roll(flat, -1, -1))
    return np.asarray((corner_turns > 0).all(-1) & (fan_turns(flat) > 0).all(-1))


def fan_turns(flat: np.ndarray) -> np.ndarray:
    return np.asarray(turn(flat[..., :1], flat[..., 1:-1], flat[..., 2:]))


def turn(a: Flat | np.ndarray, b: Flat | np.ndarray, c: Flat | np.ndarray) -> Any:
    """Positive where the path a, b, c turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


class Outline:
    """What is left of one polygon, as a ring of linked corners."""

    def __init__(self, points: list[Flat]) -> None:
        self.points = points
        self.before = {at: (at - 1) % len(points) for at in range(len(points))}
        self.after = {at: (at + 1) % len(points) for at in range(len(points))}
        # Only a corner that is not convex can lie inside an ear, and clipping never makes a convex one concave.
        self.dents = {at for at in self.after if turn(*self.tip(at)) <= 0}
        self.sort_dents()

    def sort_dents(self) -> None:
        self.sorted_dents = [sorted(self.dents, key=lambda at: self.points[at][axis]) for axis in (0, 1)]
        self.places = [[self.points[at][axis] for at in self.sorted_dents[axis]] for axis in (0, 1)]

    def tip(self, at: int) -> tuple[Flat, Flat, Flat]:
        return self.points[self.before[at]], self.points[at], self.points[self.after[at]]

    def clip_ears(self) -> list[Triple]:
        triangles: list[Triple] = []
        while len(self.after) > 3 and (ears := self.sweep()):
            triangles += ears
        # A polygon that crosses itself may have no ear, and no right answer either.
        ring = list(self.after)
        return triangles + [(ring[0], ring[at], ring[at + 1]) for at in range(1, len(ring) - 1)]

    def sweep(self) -> list[Triple]:
        """Try every corner, and try again the neighbours of each that is clipped."""
        first = next(iter(self.after))
        ranks = {at: self.rank(at, first) for at in self.after}
        queue = sorted((rank, at) for at, rank in ranks.items())
        ears = []
        while queue and len(self.after) > 3:
            rank, at = heappop(queue)
            if ranks.get(at) != rank:
                continue
            del ranks[at]
            if self.is_ear(at):
                ears.append(self.clip(at))
                for neighbour in ears[-1][::2]:
                    ranks[neighbour] = self.rank(neighbour, first)
                    heappush(queue, (ranks[neighbour], neighbour))
        return ears

    def rank(self, at: int, first: int) -> float:
        if len(self.points) <= MOST_IN_ORDER:
            return (at - first - 1) % len(self.points)
        a, _, c = self.tip(at)
        return abs(c[0] - a[0]) + abs(c[1] - a[1])

    def clip(self, at: int) -> Triple:
        before, after = self.before.pop(at), self.after.pop(at)
        self.after[before], self.before[after] = after, before
        self.dents.discard(at)
        if 2 * len(self.dents) < len(self.places[0]):
            self.sort_dents()
        return before, at, after

    def is_ear(self, at: int) -> bool:
        a, b, c = tip = self.tip(at)
        if b in (a, c):
            return True  # a repeated corner: clipping it takes nothing away
        return turn(a, b, c) > 0 and not any(
            turn(c, a, p) >= 0 and turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and p not in tip
            for p in self.dents_near(tip)
        )

    def dents_near(self, tip: tuple[Flat, Flat, Flat]) -> list[Flat]:
        """The dents in the triangle's bounding box, found along the axis that has fewer to look at."""
        xs, ys = zip(*tip, strict=True)
        box = (min(xs), max(xs)), (min(ys), max(ys))
        spans = [
            range(bisect_left(places, low), bisect_right(places, high))
            for places, (low, high) in zip(self.places, box, strict=True)
        ]
        axis = int(len(spans[1]) < len(spans[0]))
        low, high = box[1 - axis]
        found = self.sorted_dents[axis][spans[axis].start : spans[axis].stop]
        return [self.points[at] for at in found if low <= self.points[at][1 - axis] <= high and at in self.dents]
