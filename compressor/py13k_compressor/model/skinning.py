"""Move a model's vertices by its joints, to measure what a coarser clip or coarser weights change."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from py13k_compressor.model.shipped.pose import local_matrices, world_matrices

MOST_AT_ONCE = 2**20  # vertices or nodes, times poses


@dataclass(frozen=True, eq=False)
class Vertices:
    """Distinct points in the bind pose, each with its joints and their weights."""

    points: np.ndarray
    joints: np.ndarray
    weights: np.ndarray

    @cached_property
    def by_joint(self) -> list[tuple[int, np.ndarray, np.ndarray]]:
        """The vertices that each moves, and their weighted homogeneous points."""
        rows, columns = np.nonzero(self.weights)
        order = np.argsort(self.joints[rows, columns], kind="stable")
        rows, columns = rows[order], columns[order]
        joints, starts = np.unique(self.joints[rows, columns], return_index=True)
        weighted = np.column_stack([self.points[rows], np.ones(len(rows))]) * self.weights[rows, columns, None]
        return list(zip(joints.tolist(), np.split(rows, starts)[1:], np.split(weighted, starts)[1:], strict=True))

    def moves(self, differences: np.ndarray) -> np.ndarray:
        """How far these matrices, which are by node and pose, move each vertex in each pose."""
        moves = np.zeros((len(self.points), 3 * differences.shape[1]))
        for joint, rows, points in self.by_joint:
            moves[rows] += points @ differences[joint, :, :3].transpose(2, 1, 0).reshape(4, -1)
        moves = moves.reshape(len(moves), 3, -1)
        return np.asarray(np.sqrt(np.einsum("vat,vat->vt", moves, moves)))

    def batches(self, count: int, nodes: int) -> Iterator[slice]:
        size = max(MOST_AT_ONCE // max(len(self.points), 8 * nodes), 1)
        return (slice(start, start + size) for start in range(0, count, size))


def distinct_vertices(points: np.ndarray, joints: np.ndarray, weights: np.ndarray) -> tuple[Vertices, np.ndarray]:
    """Also gives each row's place among them. A vertex names a joint once, heaviest first, and pads with zeros."""
    weights, width = weights.copy(), weights.shape[1]
    for later in range(width):
        for earlier in range(later):
            is_repeat = joints[:, earlier] == joints[:, later]
            weights[is_repeat, earlier] += weights[is_repeat, later]
            weights[is_repeat, later] = 0
    order = np.lexsort((joints, -np.abs(weights)))[:, : max(np.count_nonzero(weights, axis=1).max(), 1)]
    joints, weights = np.take_along_axis(joints, order, 1), np.take_along_axis(weights, order, 1)
    rows, places = np.unique(np.hstack([points, joints * (weights != 0), weights]), axis=0, return_inverse=True)
    joints, weights = np.hsplit(rows[:, 3:], 2)
    return Vertices(rows[:, :3], joints.astype(np.int64), weights), places.ravel()


def skin_matrices(transforms: np.ndarray, bind: np.ndarray, parents: tuple[int, ...]) -> np.ndarray:
    """From the bind pose to each pose, by node and pose. `transforms` are by pose and node."""
    unbind = np.linalg.inv(world_matrices(local_matrices(bind), parents))
    return np.asarray(world_matrices(local_matrices(transforms.swapaxes(0, 1)), parents) @ unbind[:, None])
