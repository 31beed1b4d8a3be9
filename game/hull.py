"""A ship's shape: what is drawn is what can be hit."""

import numpy as np
from pygame import Vector3

from py13k import Part

SEAM_OVERLAP = 1e-6  # so that nothing slips between two triangles


class Hull:
    """A model, centred and scaled to a radius, so that any .obj that faces -Z can be a ship.

    Parts whose names begin with `engine` glow and have a flame, and lasers leave from those that begin with `gun`.
    """

    def __init__(self, parts: list[Part], radius: float) -> None:
        triangles = np.concatenate([part.triangles for part in parts], dtype=float)
        centre = (triangles.min((0, 1)) + triangles.max((0, 1))) / 2
        scale = radius / np.linalg.norm(triangles - centre, axis=2).max()

        def centres(name: str) -> list[np.ndarray]:
            named = [part.triangles for part in parts if part.name.startswith(name)]
            return [(each.mean((0, 1)) - centre) * scale for each in named if len(each)]

        self.radius = radius
        self.triangles = (triangles - centre) * scale
        self.colours = np.concatenate([part.colours for part in parts])
        self.glows = np.concatenate([[part.name.startswith("engine")] * len(part.colours) for part in parts])
        self.engines = centres("engine")
        self.guns = centres("gun") or [np.zeros(3)]

        # For each triangle, the matrix that turns a point into steps along its two edges and its normal.
        corner, second, third = self.triangles.transpose(1, 0, 2)
        edges = second - corner, third - corner
        self.to_triangle = np.linalg.inv(np.stack([*edges, np.cross(*edges)], 2))

    def first_hit(self, start: Vector3, end: Vector3) -> float | None:
        """How far from `start` to `end`, both in the hull's own space, the first surface lies: from 0 to 1."""
        path = end - start
        nearest = min(max(-start.dot(path) / (path.dot(path) or 1), 0), 1)
        if (start + path * nearest).length() > self.radius:
            return None

        origin = (self.to_triangle @ (np.array(start) - self.triangles[:, 0])[..., None])[..., 0]
        heading = self.to_triangle @ np.array(path)
        with np.errstate(all="ignore"):  # a path along a triangle's plane divides by zero, and misses
            shares = -origin[:, 2] / heading[:, 2]
            u, v, _ = origin.T + heading.T * shares
            hits = shares[np.min([u, v, 1 - u - v, shares, 1 - shares], 0) > -SEAM_OVERLAP]
        return float(hits.min()) if len(hits) else None
