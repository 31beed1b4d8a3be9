"""A model's pieces: the connected components of each of its parts."""

import numpy as np

from py13k_compressor.mesh.nearest import cross, dot

SLENDEREST = 1e-6  # a triangle's height over its length: any less is a line, and an exporter's rounding


def connected_components(triangles: np.ndarray, parts: np.ndarray) -> np.ndarray:
    """For each triangle, the number of its piece. Triangles of one part that share a corner are in one piece."""
    corners = np.column_stack([parts.repeat(3), triangles.reshape(-1, 3)])
    points, faces = np.unique(corners, axis=0, return_inverse=True)
    faces = faces.reshape(-1, 3)
    starts, ends = faces[:, :2].ravel(), faces[:, 1:].ravel()
    # Union-find on all edges at once: each root joins its least neighbour, and then every path is shortened.
    roots = np.arange(len(points))
    while (apart := roots[starts] != roots[ends]).any():
        starts, ends = roots[starts[apart]], roots[ends[apart]]
        np.minimum.at(roots, np.maximum(starts, ends), np.minimum(starts, ends))
        roots = roots_of(roots)
    return np.unique(roots[faces[:, 0]], return_inverse=True)[1]


def roots_of(parents: np.ndarray) -> np.ndarray:
    """In a forest where a root is its own parent."""
    while not np.array_equal(parents, higher := parents[parents]):
        parents = higher
    return parents


def squared_areas(triangles: np.ndarray) -> np.ndarray:
    """Of the parallelograms that the triangles are halves of."""
    a, b, c = triangles.transpose(1, 2, 0)
    normals = cross(b - a, c - a)
    return dot(normals, normals)


def have_surface(triangles: np.ndarray) -> np.ndarray:
    """False for the triangles that are mere lines or points, which nobody can see or miss."""
    edges = (np.roll(triangles, 1, 1) - triangles).T
    return np.asarray(squared_areas(triangles) > np.square(SLENDEREST * dot(edges, edges).max(0)))


def largest_of_each(triangles: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The index of each group's largest triangle, in the order of the groups' numbers."""
    largest_first = np.argsort(-squared_areas(triangles), kind="stable")
    return np.asarray(largest_first[np.unique(groups[largest_first], return_index=True)[1]])
