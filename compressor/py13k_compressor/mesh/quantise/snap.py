"""Quantise points so that those which repeat one another still do.

Rounded alone, the wheels of a car would each come out a little different. So points that a symmetry ties together
share one cell, moved by that symmetry, for as long as each of them stays near enough to it.
"""

from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.nearest import BoxTree
from py13k_compressor.mesh.quantise.motion import STILL, Motion
from py13k_compressor.mesh.quantise.regions import FLATNESS
from py13k_compressor.mesh.quantise.rings import FINE, Vector, squared_distance
from py13k_compressor.mesh.quantise.symmetry import Symmetry

# What is left of a step after cutting regions anew and rounding to fine units. Plain rounding moves 0.87 at most.
FARTHEST = FINE - 2 * FLATNESS - 2
LARGEST_FAMILY = 128  # in a regular grid, every point would be tied to every other
SAMPLES_PER_EDGE = 4


@dataclass
class Family:
    """Each member's cell is its motion applied to `cell`. `homes` are the members' points, moved back by the same."""

    cell: Vector
    members: dict[int, Motion]
    homes: list[Vector]


def nearest_cell(point: Vector) -> Vector:
    """Halves go to even numbers, which treats both sides of the origin alike."""
    return round(point[0] / FINE), round(point[1] / FINE), round(point[2] / FINE)


def in_fine_units(cell: Vector) -> Vector:
    return cell[0] * FINE, cell[1] * FINE, cell[2] * FINE


def quantised_motion(symmetry: Symmetry, origin: Vector) -> Motion:
    """The nearest motion of whole cells, on a grid that starts at `origin`."""
    motion = STILL._replace(shift=origin).then(symmetry.motion).then(STILL._replace(shift=origin).inverse())
    # A mirror with points on it has to pass through cells, and not between them.
    has_fixed_points = any(point == image for point, image in symmetry.ties)
    units = [2 if has_fixed_points and motion.flips(axis) else 1 for axis in range(3)]
    x, y, z = (round(shift / FINE / unit) * unit for shift, unit in zip(motion.shift, units, strict=True))
    return motion._replace(shift=(x, y, z))


def snap(points: list[Vector], symmetries: list[Symmetry], motions: list[Motion]) -> list[Vector]:
    """The cell of each point. Where ties disagree, those of the earlier symmetry win."""
    families: dict[int, Family] = {}

    def family_of(index: int) -> Family:
        if index not in families:
            families[index] = Family(nearest_cell(points[index]), {index: STILL}, [points[index]])
        return families[index]

    for symmetry, motion in zip(symmetries, motions, strict=True):
        for point, image in symmetry.ties:
            ours, theirs = family_of(point), family_of(image)
            if ours is not theirs and len(ours.homes) + len(theirs.homes) <= LARGEST_FAMILY:
                link = ours.members[point].then(motion).then(theirs.members[image].inverse())
                if family := united(ours, theirs, link):
                    families.update(dict.fromkeys(family.members, family))
    return [
        families[index].members[index].move(families[index].cell) if index in families else nearest_cell(point)
        for index, point in enumerate(points)
    ]


def united(ours: Family, theirs: Family, link: Motion) -> Family | None:
    """`link` takes our cell to theirs. None if no cell is near enough to all."""
    back = link._replace(shift=in_fine_units(link.shift)).inverse()
    homes = ours.homes + [back.move(home) for home in theirs.homes]
    x, y, z = (round((min(axis) + max(axis)) / 2 / FINE) for axis in zip(*homes, strict=True))
    if any(squared_distance(home, in_fine_units((x, y, z))) > FARTHEST**2 for home in homes):
        return None
    members = ours.members | {index: link.then(motion) for index, motion in theirs.members.items()}
    return Family((x, y, z), members, homes)


def have_area(cells: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = cells[triangles.T]
    return np.asarray(np.cross(b - a, c - a).any(1))


def untied(points: np.ndarray, snapped: list[Vector], triangles: np.ndarray) -> np.ndarray:
    """The cells, with the nearest put back where a tie would make a thin piece vanish that plain rounding keeps."""
    cells, nearest = np.array(snapped), np.rint(points / FINE).astype(np.int64)
    owed = have_area(nearest, triangles)
    while (flattened := triangles[owed & ~(stays := have_area(cells, triangles))]).size:
        lost = flattened[are_far(points[flattened], cells[triangles[stays]] * FINE, FARTHEST)]
        if not lost.size:
            break
        cells[lost] = nearest[lost]
    return cells


def are_far(slivers: np.ndarray, surface: np.ndarray, reach: float) -> np.ndarray:
    """For each sliver, whether a point along its edges is more than `reach` from the surface."""
    if not surface.size:
        return np.ones(len(slivers), bool)
    tree = BoxTree(surface.transpose(1, 2, 0).astype(float))
    along = np.linspace(slivers, np.roll(slivers, 1, 1), SAMPLES_PER_EDGE, endpoint=False, axis=1)
    samples = along.reshape(-1, 3).T
    squares = tree.nearest(samples, tree.guess(samples))[1]
    return np.asarray(squares.reshape(len(slivers), -1).max(1) > reach * reach)
