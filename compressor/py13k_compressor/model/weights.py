"""Round skin weights, each vertex as coarsely as its clips allow."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from py13k_compressor.model.skinning import Vertices

# A game may turn a joint further than any clip does, so no weight is coarser than the first of these.
LEVELS = [2**bits for bits in range(3, 17)]


@dataclass(frozen=True, eq=False)
class Weights:
    """`shares` are out of `levels`. No vertex moves further than `error` for them."""

    shares: np.ndarray
    levels: int
    error: float


def rounded(weights: np.ndarray, levels: int) -> np.ndarray:
    """Whole numbers that add up to `levels`, by the largest remainders."""
    shares = np.floor(exact := (weights * levels).round(6)).astype(np.int64)
    ranks = np.argsort(np.argsort(shares - exact, 1, kind="stable"), 1)
    return np.asarray(shares + (ranks < levels - shares.sum(1, keepdims=True)))


def round_weights(vertices: Vertices, poses: Callable[[], Iterable[np.ndarray]], tolerance: float) -> Weights:
    """`poses` gives the skin matrices of every pose, some at a time."""
    weights, pending = vertices.weights.copy(), np.flatnonzero(vertices.weights[:, 0] < 1)
    levels, error = 1, 0.0
    for finer in LEVELS:
        if not len(pending):
            break
        levels, trial = finer, rounded(vertices.weights[pending], finer) / finer
        changes = Vertices(vertices.points[pending], vertices.joints[pending], trial - vertices.weights[pending])
        errors = np.max([changes.moves(matrices).max(1) for matrices in poses()], 0)
        weights[pending], is_done = trial, (errors <= tolerance) | (finer == LEVELS[-1])
        pending, error = pending[~is_done], max(error, float(errors[is_done].max(initial=0)))
    return Weights(np.rint(weights * levels).astype(np.int64), levels, error)


def skin_values(vertices: Vertices, weights: Weights) -> np.ndarray:
    """For each vertex its heaviest joint, and then each other's share and joint. The first has what is left."""
    order = np.lexsort((vertices.joints, -weights.shares))[:, : np.count_nonzero(weights.shares, axis=1).max()]
    joints, shares = (np.take_along_axis(each, order, 1) for each in (vertices.joints, weights.shares))
    return np.dstack([shares, joints * (shares > 0)]).reshape(len(joints), -1)[:, 1:]
