"""The Hausdorff distance of two surfaces, by branch and bound, as in Guthe, Borodin and Klein (2005).

The exact distance is taken at every corner. Then triangles are halved again and again, with a sample at each cut, but
only where a larger distance could still hide. The result is always the true distance of some point, so it is never too
large. It is at most 1% too small, or else by at most `FINEST` of the longest side, unless `MOST_PIECES` is reached.
"""

import math

import numpy as np

from py13k_compressor.mesh.nearest import BoxTree, dot

SLACK = 1.01
FINEST = 1 / 4096
# Two ways to cut one flat area have edges that cross, and only tiny pieces prove that no gap lies along those. To keep
# the time linear, each round halves at most this many pieces beyond one for each triangle: those that could hide most.
MOST_PIECES = 8192


def surface_distance(a: np.ndarray, b: np.ndarray) -> float:
    """The largest distance from a point of either (faces, 3, 3) array of triangles to the other surface."""
    return distance_from(b, a, at_least=distance_from(a, b))


def distance_from(source: np.ndarray, target: np.ndarray, *, at_least: float = 0) -> float:
    """The largest distance from a point of `source` to `target`, or `at_least`, which saves work if it is larger."""
    if not len(source) or not len(target):
        return math.inf if len(source) else at_least
    # (corner, axis, piece), the order in which BoxTree works
    pieces, others = (np.ascontiguousarray(np.transpose(each, (1, 2, 0)), np.float64) for each in (source, target))
    tree = BoxTree(others)
    finest = (FINEST * np.ptp(pieces, axis=(0, 2)).max()) ** 2
    # Distances are squared from here on. Each corner of a piece remembers the nearest triangle of the target.
    points, which = np.unique(np.concatenate(list(pieces), 1), axis=1, return_inverse=True)
    nearest, squares = tree.nearest(points, tree.guess(points))
    nearest, worst = nearest[which.reshape(3, -1)], max(at_least**2, squares.max())
    centres = pieces.sum(0) / 3
    covering, squares = tree.nearest(centres, nearest[0])
    worst = max(worst, squares.max())
    bounds = bound(tree, pieces, [*nearest, covering])
    while True:
        lengths = np.array([dot(edge, edge) for edge in np.roll(pieces, -1, 0) - pieces])
        doubtful = np.flatnonzero((bounds > max(worst * SLACK**2, finest * 1e-16)) & (lengths.max(0) > finest))
        if not len(doubtful):
            return max(math.sqrt(worst), at_least)
        chosen = doubtful[np.argsort(-bounds[doubtful], kind="stable")[: MOST_PIECES + len(source)]]
        longest_first = (lengths.argmax(0)[chosen] + np.arange(3)[:, None]) % 3
        a, b, c = pieces[longest_first, :, chosen].transpose(0, 2, 1)
        near_a, near_b, near_c = nearest[longest_first, chosen]
        middle = (a + b) / 2
        near_middle, squares = tree.nearest(middle, near_a)
        worst = max(worst, squares.max())
        pieces = np.concatenate([[a, middle, c], [middle, b, c]], -1)
        nearest = np.concatenate([[near_a, near_middle, near_c], [near_middle, near_b, near_c]], -1)
        bounds = np.minimum(np.tile(bounds[chosen], 2), bound(tree, pieces, list(nearest)))


def bound(tree: BoxTree, pieces: np.ndarray, candidates: list[np.ndarray]) -> np.ndarray:
    """No point of a piece is farther from one triangle than its farthest corner is, since that distance is convex."""
    return np.asarray(np.min([np.max([tree.squared_to(each, one) for each in pieces], 0) for one in candidates], 0))
