"""Collapse edges by Garland and Heckbert's quadric error (1997).

fast-simplification, which wraps Forstmann's implementation, knows nothing of colours, parts or outlines.
"""

from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.components import roots_of
from py13k_compressor.mesh.nearest import cross, dot

# The library collapses in rounds, under a threshold that rises at a set pace and depends on the model's size. These
# make its 100 rounds span from invisible changes to the whole model.
WORKING_SIZE = 10
AGGRESSIVENESS = 6
KNIFE_EDGE = 0.5  # the length of the sum of two faces' unit normals, where they meet at 30 degrees


@dataclass(frozen=True)
class Surface:
    """Triangles, each with a label that stands for its part and colour."""

    triangles: np.ndarray
    labels: np.ndarray


class Decimator:
    """Collapses one surface to any size. All labels share their vertices, so no border can crack open.

    Along each border and outline stands a fin, which is left out of the result. The library keeps vertices near the
    planes of the faces around them, so a fin's plane holds its border in line.
    """

    def __init__(self, surface: Surface, planes: dict[int, float]) -> None:
        """A vertex on one of the `planes`, which give a place for an axis, stays on it."""
        points, faces = np.unique(surface.triangles.reshape(-1, 3), axis=0, return_inverse=True)
        faces = faces.reshape(-1, 3)
        whole = has_three_corners(faces)
        self.labels, self.sources, self.planes = surface.labels[whole], np.flatnonzero(whole), planes
        self.origin, self.scale = points.min(0), WORKING_SIZE / np.ptp(points, axis=0).max()
        self.on_plane = {axis: np.flatnonzero(points[:, axis] == place) for axis, place in planes.items()}
        self.points, self.faces = with_fins((points - self.origin) * self.scale, faces[whole], self.labels)

    def collapse(self, count: int) -> tuple[Surface, np.ndarray]:
        """The result, and which of the surface's triangles each of its own once was.

        `count` includes the fins, and so runs up to `len(self.faces)`. The library may stop short of it.
        """
        from fast_simplification import simplify

        points, faces, collapses = simplify(
            self.points, self.faces, target_count=count, agg=AGGRESSIVENESS, return_collapses=True
        )
        # The faces that are left keep their order, so the collapses tell which they are.
        heirs = np.arange(len(self.points))
        heirs[collapses[:, 1]] = collapses[:, 0]
        heirs = roots_of(heirs)
        left = np.flatnonzero(has_three_corners(heirs[self.faces]))
        real = left < len(self.labels)
        triangles = points[faces[real]] / self.scale + self.origin
        for axis, place in self.planes.items():
            triangles[np.isin(heirs[self.faces[left[real]]], heirs[self.on_plane[axis]]), axis] = place
        return Surface(triangles, self.labels[left[real]]), self.sources[left[real]]


def has_three_corners(faces: np.ndarray) -> np.ndarray:
    return np.asarray((faces != np.roll(faces, 1, 1)).all(1))


def with_fins(points: np.ndarray, faces: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A fin is upright on every edge that has only one face of a label, and on the rim of a thin, two-sided sheet.

    It has two sides itself, because the library never joins a vertex on an open edge to one that is not.
    """
    a, b, c = points[faces].transpose(1, 2, 0)
    normals = cross(b - a, c - a)
    normals = (normals / np.maximum(np.sqrt(dot(normals, normals)), 1e-12)).repeat(3, 1)
    edges = np.stack([faces, np.roll(faces, -1, 1)], 2).reshape(-1, 2)
    keys = (labels.repeat(3) * len(points) + edges.min(1)) * len(points) + edges.max(1)
    _, firsts, which, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    sums = np.array([np.bincount(which, axis) for axis in normals])
    borders = np.sort(firsts[(counts == 1) | (dot(sums, sums) < KNIFE_EDGE**2)])
    borders = borders[dot(normals, normals)[borders] > 0.5]  # a face with no area has no normal
    start, end = points[edges[borders]].transpose(1, 2, 0)
    tips = (start + end) / 2 + normals[:, borders] * np.sqrt(dot(end - start, end - start))
    fins = np.column_stack([edges[borders], len(points) + np.arange(len(borders))])
    return np.concatenate([points, tips.T]), np.concatenate([faces, fins, fins[:, ::-1]])
