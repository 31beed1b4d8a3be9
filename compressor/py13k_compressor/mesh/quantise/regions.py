"""Gather a model's triangles into flat regions."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from py13k_compressor.mesh.quantise.rings import FINE, Ring, Vector, dot, edges, normal

# How far a region's corners may lie from its plane. Cutting it another way moves its surface by at most twice this.
FLATNESS = FINE / 50
MOST_ON_AN_EDGE = 16  # a region grows across an edge to one of this many faces, or each would be tried with each


class Style(NamedTuple):
    """Indices into a model's parts and palette."""

    part: int
    colour: int


@dataclass(frozen=True)
class Region:
    """Triangles of one style that are joined edge to edge in one plane."""

    style: Style
    facing: Vector
    triangles: list[Ring]


def flat_regions(
    points: list[Vector], faces: list[tuple[Style, Ring]], may_join: Callable[[int, int], bool] | None = None
) -> list[Region]:
    """Each grows from the largest triangle that is left, whose plane is the best known, by those that may join it."""
    normals = [normal(points[a], points[b], points[c]) for _, (a, b, c) in faces]
    owners: dict[tuple[Style, int, int], list[int]] = defaultdict(list)
    for index, (style, ring) in enumerate(faces):
        for a, b in edges(ring):
            if len(sharing := owners[style, a, b]) < MOST_ON_AN_EDGE:
                sharing.append(index)

    regions = []
    taken = [False] * len(faces)
    for seed in sorted(range(len(faces)), key=lambda index: -dot(normals[index], normals[index])):
        if taken[seed]:
            continue
        taken[seed] = True
        (style, ring), facing = faces[seed], normals[seed]
        height, slack = dot(facing, points[ring[0]]), FLATNESS * sqrt(dot(facing, facing))
        triangles, sides = [ring], set(edges(ring))
        for member in triangles if slack else ():
            for index in (index for a, b in edges(member) for index in owners.get((style, b, a), ())):
                ring = faces[index][1]
                if (
                    not taken[index]
                    and all(abs(dot(facing, points[corner]) - height) <= slack for corner in ring)
                    and dot(normals[index], facing) > 0
                    and sides.isdisjoint(edges(ring))
                    and (not may_join or may_join(seed, index))
                ):
                    taken[index] = True
                    triangles.append(ring)
                    sides.update(edges(ring))
        regions.append(Region(style, facing, triangles))
    return regions
