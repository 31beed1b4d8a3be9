"""Find which corners share a normal, since that is all that is kept of a model's normals."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from py13k_compressor.mesh.quantise.rings import Vector
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.model.skeleton import unit
from py13k_compressor.model.source import Source

FLAT = 0
BY_AREA, BY_ANGLE = 0, 1
# Cosines: of normals that are the same but for rounding, of those of two vertices that fall in one cell and are still
# smooth, and of the least that a normal must face the way that its triangle does.
SAME, ALIKE, LEAST_FACING = 0.9997, 0.8, 0.05


def authored_normals(source: Source) -> np.ndarray:
    """Of unit length, and on the front of their faces. The face's own stands in where there is none."""
    a, b, c = source.mesh.triangles.transpose(1, 0, 2)
    own, normals = unit(np.cross(b - a, c - a))[:, None], unit(source.normals)
    facing = (normals * own).sum(2, keepdims=True)
    return np.where(np.abs(facing) < LEAST_FACING, own, normals * np.sign(facing)).round(6)


def are_even(normals: np.ndarray) -> np.ndarray:
    """Whether each face has one normal all over."""
    return np.asarray(((normals * np.roll(normals, 1, 1)).sum(2) > SAME).all(1))


def smoothing_groups(source: Source, normals: np.ndarray, shape: Shape) -> list[list[int]]:
    """For each corner of each face, FLAT or a number that it shares with others in its cell."""
    is_even = are_even(normals).tolist()
    points, vectors = source.mesh.triangles.reshape(-1, 3).tolist(), normals.reshape(-1, 3).tolist()
    in_cell: dict[Vector, list[list[tuple[int, int, int]]]] = defaultdict(list)

    def is_shared(one: int, other: int) -> bool:
        cosine = dot(vectors[one], vectors[other])
        is_smooth = not is_even[one // 3] and not is_even[other // 3]
        return cosine > (ALIKE if is_smooth and points[one] != points[other] else SAME)

    for face, ((_, ring), corners) in enumerate(zip(shape.faces, shape.sources, strict=True)):
        for at, (cell, corner) in enumerate(zip(ring, corners, strict=True)):
            groups = in_cell[cell]
            if not (group := next((each for each in groups[-64:] if is_shared(each[0][2], corner)), None)):
                groups.append(group := [])
            group.append((face, at, corner))

    found = [[FLAT] * len(ring) for _, ring in shape.faces]
    for groups in in_cell.values():
        smooth = (group for group in groups if group[1:] and not all(is_even[corner // 3] for _, _, corner in group))
        for number, group in enumerate(smooth, 1):
            for face, at, _ in group:
                found[face][at] = number
    return found


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def shared_normals(triangles: np.ndarray, groups: np.ndarray, weighting: int) -> np.ndarray:
    """As the decoder sums them. `groups` has a whole number for each corner."""
    ahead, behind = np.roll(triangles, -1, 1) - triangles, np.roll(triangles, 1, 1) - triangles
    normals = np.cross(ahead, behind)
    if weighting == BY_ANGLE:
        normals = unit(normals) * np.arctan2(np.linalg.norm(normals, axis=2), (ahead * behind).sum(2))[..., None]
    shared = np.unique(groups, return_inverse=True)[1].reshape(-1, 3)
    np.add.at(sums := np.zeros((shared.size, 3)), shared, normals)
    return unit(sums[shared]).round(6)


def best_weighting(shape: Shape, groups: list[list[int]], normals: np.ndarray) -> int:
    """BY_ANGLE or BY_AREA, whichever gives normals more like the authored ones."""
    corners = np.array(
        [
            [(*ring[at], numbers[at], sources[at]) for at in (0, last - 1, last)]
            for (_, ring), numbers, sources in zip(shape.faces, groups, shape.sources, strict=True)
            for last in range(2, len(ring))
        ]
    )
    if not (is_smooth := corners[..., 3] != FLAT).any():
        return BY_AREA
    shared = np.unique(corners[..., :4].reshape(-1, 4), axis=0, return_inverse=True)[1]
    authored = normals.reshape(-1, 3)[corners[..., 4]]

    def likeness(weighting: int) -> float:
        cosines = (shared_normals(corners[..., :3] * 1.0, shared, weighting) * authored).sum(2)
        return round(float(cosines[is_smooth].mean()), 5)

    return max(BY_ANGLE, BY_AREA, key=likeness)
