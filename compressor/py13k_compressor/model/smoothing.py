"""Find which corners share a normal, since that is all that is kept of a model's normals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Shading:
    """`groups` has a smoothing group for each corner of each face, and `weighting` is BY_ANGLE or BY_AREA.

    `tilt` is how many degrees further from the authored normals the grid has put them: a root mean square, by area.
    A flat face's counts half, since it only looks like another facet.
    """

    groups: list[list[int]]
    weighting: int
    tilt: float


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


def shading_of(source: Source, normals: np.ndarray, shape: Shape) -> Shading:
    """With the weighting that gives normals more like the authored ones."""
    groups = smoothing_groups(source, normals, shape)
    # A corner shares its normal within its cell and group or, if it is flat, within its polygon.
    corners = np.array(
        [
            [(*ring[at], numbers[at], face, sources[at]) for at in (0, last - 1, last)]
            for face, ((_, ring), numbers, sources) in enumerate(zip(shape.faces, groups, shape.sources, strict=True))
            for last in range(2, len(ring))
        ]
    )
    is_smooth = corners[..., 3] != FLAT
    keys = corners[..., :5] * np.where(is_smooth[..., None], (1, 1, 1, 1, 0), (0, 0, 0, 0, 1))
    shared = np.unique(keys.reshape(-1, 5), axis=0, return_inverse=True)[1]
    cells = corners[..., :3] * 1.0
    sources = corners[..., 5]

    # With no grid, the corners that share a normal would be those that have one place and one authored normal.
    # The halves of a flat polygon that is bent would each have their own.
    triangles = source.mesh.triangles
    alike = np.unique(np.dstack([triangles, normals]).reshape(-1, 6), axis=0, return_inverse=True)[1]
    weightings = (BY_ANGLE, BY_AREA) if is_smooth.any() else (BY_AREA,)
    unavoidable = [degrees_between(shared_normals(triangles, alike, each), normals) for each in weightings]
    least = min(unavoidable, key=lambda errors: over_surface(triangles, errors))
    bends = degrees_between(shared_normals(triangles, np.arange(alike.size), BY_AREA), normals)
    least = np.maximum(least, bends * are_even(normals)[:, None]).ravel()[sources]

    authored = normals.reshape(-1, 3)[sources]
    errors = {each: degrees_between(shared_normals(cells, shared, each), authored) for each in weightings}
    weighting = min(errors, key=lambda each: over_surface(cells, errors[each]))
    tilts = (errors[weighting] - least).clip(0) * np.where(is_smooth, 1, 0.5)
    return Shading(groups, weighting, over_surface(cells, tilts))


def degrees_between(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return np.asarray(np.degrees(np.arccos((these * those).sum(2).clip(-1, 1))))


def over_surface(triangles: np.ndarray, values: np.ndarray) -> float:
    """The root mean square of the corners' values, by area. It is rounded, so that every machine agrees."""
    a, b, c = triangles.transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    return round(float(np.average(np.square(values).mean(1), weights=areas) ** 0.5), 2)
