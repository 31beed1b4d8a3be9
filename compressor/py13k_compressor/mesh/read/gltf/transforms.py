"""Stacks of 4 x 4 matrices. Sums are spelt out, since `@` and numpy.linalg round differently on each processor."""

import numpy as np


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right`."""
    return np.asarray(sum(left[..., :, at, None] * right[..., None, at, :] for at in range(left.shape[-1])))


def transformed(points: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    return np.asarray(product(matrices[..., :3, :3], points[..., None])[..., 0] + matrices[..., :3, 3])


def determinants(matrices: np.ndarray) -> np.ndarray:
    (a, b, c), (d, e, f), (g, h, i) = np.moveaxis(matrices[..., :3, :3], (-2, -1), (0, 1))
    return np.asarray(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g))


def from_columns(numbers: np.ndarray) -> np.ndarray:
    """glTF writes each matrix as 16 numbers, column after column."""
    return numbers.reshape(-1, 4, 4).transpose(0, 2, 1)


def from_trs(translations: np.ndarray, rotations: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Translation x rotation x scale. A quaternion need not have length 1, as a quantised one does not."""
    x, y, z, w = rotations.T
    zero = np.zeros_like(x)
    cross = np.moveaxis(np.array([(zero, -z, y), (z, zero, -x), (-y, x, zero)]), 2, 0)
    squares = np.maximum(x * x + y * y + z * z + w * w, np.finfo(float).tiny)
    turns = np.eye(3) + 2 * (w[:, None, None] * cross + product(cross, cross)) / squares[:, None, None]
    matrices = np.tile(np.eye(4), (len(x), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turns * scales[:, None], translations
    return matrices
