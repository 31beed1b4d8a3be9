"""From a node's ten numbers to its matrix: a translation, a quaternion of any length with w last, and a scale."""

from collections.abc import Sequence

import numpy as np

UNMOVED = 0, 0, 0, 0, 0, 0, 1, 1, 1, 1
NO_PARENT = -1


def local_matrices(transforms: np.ndarray) -> np.ndarray:
    """From shape (..., 10) to (..., 4, 4)."""
    rows = transforms[..., None, :]
    skew = np.cross(np.eye(3), rows[..., 3:6])
    matrices = np.eye(4) + np.zeros_like(rows[..., :1])
    turns = np.eye(3) + (skew * rows[..., 6:7] + skew @ skew) * 2 / (rows[..., 3:7] ** 2).sum(-1)[..., None]
    matrices[..., :3, :3] = turns * rows[..., 7:]
    matrices[..., :3, 3] = transforms[..., :3]
    return matrices  # type: ignore[no-any-return]


def world_matrices(matrices: np.ndarray, parents: Sequence[int]) -> np.ndarray:
    """Each node comes after its parent. This changes `matrices`."""
    for node, parent in enumerate(parents):
        if parent > NO_PARENT:
            matrices[node] = matrices[parent] @ matrices[node]
    return matrices
