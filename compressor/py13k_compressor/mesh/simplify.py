"""Give a model fewer triangles.

- `triangles`: at most that many. A model that already meets the count is unchanged. A count out of reach is an error
  that names one within reach.
- `error`: as few triangles as the search finds while no point of either surface is farther from the other than this
  share of the longest side (0.01 is 1%). Borders between colours and parts keep to the same limit.
- Both: the count if it is within the error, or else the fewest triangles that are.

Edges are collapsed by fast-simplification, which has wheels for Linux, macOS and Windows. It sees only shape, so py13k
adds the rest:

- Borders hold. Colours and parts share their vertices, so they cannot crack apart. Outlines, borders and the rims of
  thin sheets resist moving.
- Parts and pieces survive. One that would vanish keeps its largest triangle, and the grid then holds that like any
  other.
- Symmetry is preferred. A model whose shape and colours are mirrored across the middle of its bounding box is also
  simplified as a half and mirrored back. The codec stores a mirrored half once, so that result wins unless it has over
  1.6 times the error, or the triangles, of the lopsided one.
- The error is measured, not estimated. Exact point-to-triangle distances are taken in both directions, at corners and
  then wherever a larger one could hide. The figure is a true distance, and normally within 1% of the largest, or within
  1/4096 of the longest side if that is more.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.components import connected_components, have_surface, largest_of_each
from py13k_compressor.mesh.decimate import Decimator, Surface
from py13k_compressor.mesh.distance import distance_from, surface_distance
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.mirror import Mirror, find_mirrors
from py13k_compressor.mesh.nearest import label_shifts
from py13k_compressor.problems import InputError, Origin

# The codec stores a mirrored half once. So a result that keeps a mirror may have this many times the triangles, or the
# error, of one that does not, and still be the better.
MIRROR_WORTH = 1.6
CLOSE_ENOUGH = 32  # the search for the fewest triangles within an error ends this near, as one part in so many


@dataclass(frozen=True)
class Result:
    surface: Surface
    mirrors: int

    @property
    def count(self) -> int:
        return len(self.surface.labels)

    def discounted(self, cost: float) -> float:
        return cost / MIRROR_WORTH**self.mirrors


def simplify(model: Mesh, *, triangles: int | None, error: float | None) -> tuple[Mesh, float]:
    """The model with at most `triangles`, and the measured distance between the two surfaces.

    `error` is the most that the surface, or a border between its colours or parts, may move, as a share of the longest
    side. Alone, it asks for as few triangles as that allows. With `triangles`, it is a limit that wins.
    """
    longest = float(np.ptp(model.triangles, axis=(0, 1)).max())
    if not longest or (error is None if triangles is None else len(model.triangles) <= triangles):
        return model, 0.0
    kinds, labels = np.unique(np.column_stack([model.parts, model.colours]), axis=0, return_inverse=True)
    original = Surface(model.triangles, labels.ravel())
    mirrors = find_mirrors(original, kinds[:, 1:])
    reducers = [Reducer(original, kinds[:, 0], mirrors[:kept]) for kept in range(len(mirrors), -1, -1)]

    def is_faithful(result: Result) -> bool:
        return error is None or is_within(original, result.surface, error * longest)

    results = [reducer.at_most(triangles) for reducer in reducers] if triangles is not None else []
    if fitting := [each for each in results if each.count <= (triangles or 0) and is_faithful(each)]:
        measured = [(each, surface_distance(original.triangles, each.surface.triangles)) for each in fitting]
        best, distance = min(measured, key=lambda pair: pair[0].discounted(pair[1]))
    elif error is None:
        cause = f"the model cannot be simplified to {triangles} triangles and keep all its pieces"
        raise InputError(Origin(model.file), cause, f"Ask for {min(each.count for each in results)} or more.")
    else:
        results = [Result(original, len(mirrors))]
        results += [found for each in reducers if (found := each.fewest(is_faithful, triangles or 0))]
        results = [each for each in results if each.surface is original or each.count < len(model.triangles)]
        best = min(results, key=lambda each: each.discounted(each.count))
        if best.surface is original:
            return model, 0.0
        distance = surface_distance(original.triangles, best.surface.triangles)

    order = np.argsort(kinds[best.surface.labels, 0], kind="stable")
    own = kinds[best.surface.labels[order]]
    triangles_left = best.surface.triangles[order]
    return Mesh(model.file, model.part_names, triangles_left, own[:, 1:].astype(np.uint8), own[:, 0]), distance


class Reducer:
    """Simplifies what is left of a surface when it is halved by each mirror, and then makes it whole."""

    def __init__(self, original: Surface, part_of_label: np.ndarray, mirrors: list[Mirror]) -> None:
        self.original, self.part_of_label, self.mirrors = original, part_of_label, mirrors
        half = original
        for mirror in mirrors:
            half = mirror.halve(half)
        self.decimator = Decimator(half, {mirror.axis: mirror.place for mirror in mirrors})
        self.half, self.pieces = half, connected_components(half.triangles, part_of_label[half.labels])
        largest = largest_of_each(half.triangles, self.pieces)
        self.largest_of_piece = largest[have_surface(half.triangles[largest])]
        self.largest_of_part = largest_of_each(original.triangles, part_of_label[original.labels])

    def reduce(self, size: int) -> Result:
        """A piece that would vanish keeps its largest triangle. So does a part, which halving too can drop."""
        surface, sources = self.decimator.collapse(size)
        is_left = np.isin(self.pieces[self.largest_of_piece], self.pieces[sources[have_surface(surface.triangles)]])
        surface = extended(surface, self.half, self.largest_of_piece[~is_left])
        for mirror in reversed(self.mirrors):
            surface = mirror.complete(surface)
        parts = self.part_of_label[self.original.labels[self.largest_of_part]]
        spared = self.largest_of_part[~np.isin(parts, self.part_of_label[surface.labels])]
        return Result(extended(surface, self.original, spared), len(self.mirrors))

    def at_most(self, count: int) -> Result:
        """The largest result within `count`, or else the smallest of all."""
        low, high, best = 0, len(self.decimator.faces) + 1, self.reduce(0)
        while best.count < count and high - low > 1:
            result = self.reduce(middle := (low + high) // 2)
            low, high, best = (middle, high, result) if result.count <= count else (low, middle, best)
        return best

    def fewest(self, is_faithful: Callable[[Result], bool], at_least: int) -> Result | None:
        """Fewer triangles nearly always mean a larger error, so bisect. Whatever is returned has been measured."""
        low, high, best = 0, len(self.decimator.faces) + 1, None
        while high - low > max(1, high // CLOSE_ENOUGH):
            result = self.reduce(middle := max(low + 1, math.isqrt(max(low, 1) * high)))
            is_good = result.count >= at_least and is_faithful(result)
            low, high, best = (low, middle, result) if is_good else (middle, high, best)
        return best


def extended(surface: Surface, source: Surface, faces: np.ndarray) -> Surface:
    triangles = np.concatenate([surface.triangles, source.triangles[faces]])
    return Surface(triangles, np.concatenate([surface.labels, source.labels[faces]]))


def is_within(original: Surface, result: Surface, limit: float) -> bool:
    """Whether the surfaces are that close, and so are the areas of each label, which are moved apart to be measured."""
    size = np.ptp(original.triangles, axis=(0, 1)).max()
    limit = max(limit, 1e-9 * size)  # rounding is not movement
    pairs = [(original.triangles, result.triangles)]
    if labels := int(original.labels.max()):
        shifts = label_shifts(labels + 1, 2 * (size + limit))
        pairs.insert(0, (original.triangles + shifts[original.labels], result.triangles + shifts[result.labels]))
    # Just under the limit as a floor spares the search for smaller distances, yet leaves no doubt about larger ones.
    sides = [side for a, b in pairs for side in ((b, a), (a, b))]
    return all(distance_from(source, target, at_least=0.98 * limit) <= 0.99 * limit for source, target in sides)
