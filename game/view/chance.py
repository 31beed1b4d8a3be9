"""Random numbers in bulk, for particles."""

import numpy as np

generator = np.random.default_rng()


def between(low: float, high: float, count: int) -> np.ndarray:
    return generator.uniform(low, high, count)


def directions(count: int) -> np.ndarray:
    points = generator.normal(size=(count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def in_ball(radius: float, count: int) -> np.ndarray:
    """Thickest at the centre."""
    return directions(count) * between(0, radius, count)[:, None]


def mixes(one: tuple[float, ...], other: tuple[float, ...], count: int) -> np.ndarray:
    """Colours between two."""
    return one + np.subtract(other, one) * between(0, 1, count)[:, None]
