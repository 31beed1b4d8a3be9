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


def best_weighting(shape: Shape, groups: list[list[int]], normals: np.ndarray) -> int:
    """BY_ANGLE or BY_AREA, whichever gives normals more like the authored ones."""
    corners = [
        (cell, group, source, ring[at - 1], ring[(at + 1) % len(ring)])
        for (_, ring), numbers, sources in zip(shape.faces, groups, shape.sources, strict=True)
        for at, (cell, group, source) in enumerate(zip(ring, numbers, sources, strict=True))
        if group != FLAT
    ]
    if not corners:
        return BY_AREA
    cells, numbers, sources, before, after = map(np.array, zip(*corners, strict=True))
    shared = np.unique(np.column_stack([cells, numbers]), axis=0, return_inverse=True)[1].ravel()
    by_area = np.cross(after - cells, before - cells) * 1.0
    angles = np.arctan2(np.linalg.norm(by_area, axis=1), ((after - cells) * (before - cells)).sum(1))

    def likeness(weighted: np.ndarray) -> float:
        np.add.at(sums := np.zeros_like(weighted), shared, weighted)
        return round(float((unit(sums[shared]) * normals.reshape(-1, 3)[sources]).sum(1).mean()), 5)

    return BY_AREA if likeness(by_area) > likeness(unit(by_area) * angles[:, None]) else BY_ANGLE
