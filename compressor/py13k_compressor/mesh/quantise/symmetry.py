"""Find the motions under which a model repeats itself.

Polygons that are alike under one of the 48 turns vote for the shift between them. The best motion is taken, one polygon
of each pair that it matches is set aside, and the rest vote again. So a car gives its mirror plane, then the shift from
front wheel to back wheel, then the mirror planes of the one wheel that is left.
"""

from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.quantise.motion import STILL, TURNS, Motion
from py13k_compressor.mesh.quantise.polygons import Polygon
from py13k_compressor.mesh.quantise.rings import FINE

MOST_SYMMETRIES = 8  # the switches are coded as one byte
# A symmetry costs a few bytes, and then a fraction of a bit for each polygon that is coded.
FEWEST_PAIRS, LEAST_SHARE = 10, 0.02
MOST_VOTERS, MOST_VOTES_EACH, FINALISTS = 160, 24, 6
# Things are matched by the box that they fall in. Odd sizes keep the boxes' walls away from round numbers.
EDGE_BOX, SHIFT_BOX = FINE // 4 + 3, FINE // 2 + 3
# Points are tried in small boxes first, and then in large ones, since a posed model is only nearly symmetric.
POINT_BOXES = [
    (size, size * third // 3) for size in (FINE // 16 + 1, FINE // 2 + 1, FINE * 2 + 1) for third in range(3)
]
# Polygons on this side are the ones kept, so that they lie together.
KEPT_SIDE = (10, 9, 8)
MIRROR_BONUS = 1.15  # a mirror leaves one connected half, which is cheaper than scattered pieces
NONE = -1


@dataclass(frozen=True)
class Symmetry:
    """`parts` gives the part that each part's image belongs to, and `ties` each point and its image."""

    motion: Motion
    parts: tuple[int, ...]
    ties: list[tuple[int, int]]


@dataclass(frozen=True)
class Match:
    """What a motion takes each point and polygon to, or NONE. Of each pair, the second polygon can be set aside."""

    motion: Motion
    points: np.ndarray
    polygons: np.ndarray
    pairs: list[tuple[int, int]]

    @property
    def worth(self) -> float:
        motion = self.motion
        is_mirror = motion.winding < 0 and motion.then(motion) == STILL
        return len(self.pairs) * (MIRROR_BONUS if is_mirror else 1)


def scrambled(*columns: np.ndarray) -> np.ndarray:
    """A 64-bit hash. A collision costs a few bytes at worst, since the encoder only uses exact copies."""
    mixed = np.zeros(columns[0].shape, np.int64)
    for column in columns:
        mixed = (mixed + column + 1) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
    return mixed


def boxes(vectors: np.ndarray, size: int) -> np.ndarray:
    return scrambled(*np.moveaxis(np.rint(vectors / size).astype(np.int64), -1, 0))


class Lookup:
    def __init__(self, keys: np.ndarray) -> None:
        self.order = np.argsort(keys, kind="stable")
        self.keys = keys[self.order]

    def find(self, keys: np.ndarray) -> np.ndarray:
        at = np.searchsorted(self.keys, keys) % len(self.keys)
        return np.where(self.keys[at] == keys, self.order[at], NONE)


class Search:
    def __init__(self, points: np.ndarray, polygons: list[Polygon]) -> None:
        self.points = points
        self.sizes = np.array([len(polygon.ring) for polygon in polygons])
        self.firsts = self.sizes.cumsum() - self.sizes
        self.tails = np.array([corner for polygon in polygons for corner in polygon.ring])
        self.heads = np.array([corner for polygon in polygons for corner in polygon.ring[1:] + polygon.ring[:1]])
        self.parts, self.colours = np.array([polygon.style for polygon in polygons]).T
        self.centres = np.add.reduceat(points[self.tails], self.firsts) // self.sizes[:, None]
        self.sides = (self.centres * KEPT_SIDE).sum(1)

        vectors = points[self.heads] - points[self.tails]
        self.outlines = np.array([self.summed(boxes(t.move_all(vectors) * t.winding, EDGE_BOX)) for t in TURNS])
        self.point_lookups = [Lookup(boxes(points + offset, size)) for size, offset in POINT_BOXES]
        self.polygon_lookup = Lookup(self.summed(scrambled(self.tails, self.heads)))
        self.is_kept = np.ones(len(polygons), bool)
        # A bit for each symmetry so far that gives the polygon an image. A copy inherits its original's.
        self.copied_by = np.zeros(len(polygons), np.int64)

    def summed(self, edge_keys: np.ndarray) -> np.ndarray:
        keys: np.ndarray = np.add.reduceat(edge_keys, self.firsts) + self.colours
        return keys

    def candidates(self) -> list[Motion]:
        """The motions with the most votes, and the mirrors through the middle of what is left."""
        kept = np.flatnonzero(self.is_kept)
        alike = Lookup(self.outlines[0, kept])
        voters = kept[np.argsort(scrambled(kept), kind="stable")[:MOST_VOTERS]]
        wanted = self.outlines[:, voters].ravel()
        starts = np.searchsorted(alike.keys, wanted)
        counts = np.minimum(np.searchsorted(alike.keys, wanted, "right") - starts, MOST_VOTES_EACH)
        ballots = np.repeat(np.arange(len(wanted)), counts)
        images = kept[alike.order[np.arange(len(ballots)) - (counts.cumsum() - counts - starts)[ballots]]]
        turned = np.concatenate([turn.move_all(self.centres[voters]) for turn in TURNS])
        is_pair = images != voters[ballots % len(voters)]
        turns, shifts = ballots[is_pair] // len(voters), (self.centres[images] - turned[ballots])[is_pair]

        keys, votes = np.unique(chosen := boxes(shifts, SHIFT_BOX) + turns, return_counts=True)
        found = []
        for key in keys[np.argsort(-votes, kind="stable")[:FINALISTS]]:
            agreed = np.sort(shifts[chosen == key], 0)
            found.append(TURNS[turns[chosen == key][0]]._replace(shift=tuple(agreed[len(agreed) // 2].tolist())))
        corners = self.points[self.tails[np.repeat(self.is_kept, self.sizes)]]
        middle = corners.min(0) + corners.max(0)
        mirrors = [turn for turn in TURNS[:8] if sum(turn.signs) == 1]
        return [turn._replace(shift=tuple((middle * np.less(turn.signs, 0)).tolist())) for turn in mirrors] + found

    def match(self, motion: Motion) -> Match:
        moved, points = motion.move_all(self.points), np.full(len(self.points), NONE)
        for lookup, (size, offset) in zip(self.point_lookups, POINT_BOXES, strict=True):
            points = np.where(points == NONE, lookup.find(boxes(moved + offset, size)), points)
        ends = [points[self.tails], points[self.heads]][:: motion.winding]
        images = self.polygon_lookup.find(self.summed(scrambled(*ends)))

        inherits = self.copied_by & self.copied_by[images] == self.copied_by[images]
        originals = np.flatnonzero((images != NONE) & self.is_kept & self.is_kept[images] & inherits)
        originals = originals[np.argsort(-self.sides[originals], kind="stable")]
        pairs, paired = [], set()
        for original, image in zip(originals.tolist(), images[originals].tolist(), strict=True):
            if original != image and original not in paired and image not in paired:
                paired |= {original, image}
                pairs.append((original, image))
        return Match(motion, points, images, pairs)

    def accept(self, match: Match, number: int, part_count: int) -> Symmetry:
        originals, images = np.array(match.pairs).T
        moves, counts = np.unique([self.parts[originals], self.parts[images]], axis=1, return_counts=True)
        commonest = dict(moves.T[np.argsort(counts, kind="stable")].tolist())
        parts = np.array([commonest.get(part, part) for part in range(part_count)])

        has_image = (match.polygons != NONE) & (self.parts[match.polygons] == parts[self.parts])
        tied = np.unique(self.tails[np.repeat(has_image & self.is_kept, self.sizes)])
        self.copied_by |= has_image.astype(np.int64) << number
        self.is_kept[images[has_image[originals]]] = False
        ties = list(zip(tied.tolist(), match.points[tied].tolist(), strict=True))
        return Symmetry(match.motion, tuple(parts.tolist()), ties)


def find_symmetries(points: np.ndarray, polygons: list[Polygon], part_count: int) -> list[Symmetry]:
    """The one that saves most comes first. `points` are in fine units, and so are the motions' shifts."""
    search = Search(points, polygons)
    found: list[Symmetry] = []
    while len(found) < MOST_SYMMETRIES:
        best = max(map(search.match, search.candidates()), key=lambda match: match.worth)
        if len(best.pairs) < max(FEWEST_PAIRS, LEAST_SHARE * search.is_kept.sum()):
            break
        found.append(search.accept(best, len(found), part_count))
    return found
