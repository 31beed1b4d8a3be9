"""A quantised model."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Context
from functools import cache, cached_property
from math import sqrt

import numpy as np

from py13k_compressor.mesh.mesh import Colour, Mesh
from py13k_compressor.mesh.quantise.degenerates import DegenerateFilter
from py13k_compressor.mesh.quantise.motion import Motion
from py13k_compressor.mesh.quantise.polygons import convex_polygons
from py13k_compressor.mesh.quantise.regions import FLATNESS, Style, flat_regions
from py13k_compressor.mesh.quantise.rings import FINE, Ring, Vector, canonical
from py13k_compressor.mesh.quantise.snap import have_area, quantised_motion, snap, untied
from py13k_compressor.mesh.quantise.symmetry import Symmetry, find_symmetries
from py13k_compressor.problems import InputError, Origin

SMALLEST_MODEL = 1e-30  # a game's corners are 32-bit floats
THREE_DIGITS = Context(prec=3, rounding=ROUND_DOWN)

Face = tuple[Style, tuple[Vector, ...]]
Copy = tuple[Motion, tuple[int, ...]]
"""A motion of cells, and the part that each part's image belongs to."""


@dataclass(frozen=True)
class Shape:
    """A cell lies at `(cell + origin) * step`. Each face is convex, starts at its least cell, and they are sorted.

    `copies` say where to look for repeats, innermost first. No point of the surface has moved further than `error`,
    except in the model's triangles that are listed as `collapsed`, which have no area on the grid.
    If the model has a `may_join`, `sources` has each face's corners among those of the model's triangles.
    """

    part_names: tuple[str, ...]
    palette: tuple[Colour, ...]
    step: float
    origin: tuple[float, ...]
    faces: list[Face]
    copies: tuple[Copy, ...] = ()
    error: float = 0
    collapsed: tuple[int, ...] = ()
    sources: tuple[tuple[int, ...], ...] = ()

    @cached_property
    def bits(self) -> int:
        """How many the largest coordinate needs, without its sign."""
        return max(abs(value) for _, ring in self.faces for cell in ring for value in cell).bit_length()

    def tables(self) -> list[list[tuple[Vector, ...]]]:
        """For each part, the colour and cells of each triangle, in the order that the decoder gives them."""
        rows: list[set[tuple[Vector, ...]]] = [set() for _ in self.part_names]
        for style, ring in self.faces:
            rows[style.part].update((self.palette[style.colour], *triangle) for triangle in fan(ring))
        return [sorted(part) for part in rows]

    def triangles(self) -> np.ndarray:
        """In the model's own units, in the order of `tables`."""
        return np.asarray((np.array([row[1:] for table in self.tables() for row in table]) + self.origin) * self.step)


def fan(ring: tuple[Vector, ...]) -> list[tuple[Vector, Vector, Vector]]:
    return [(ring[0], ring[at - 1], ring[at]) for at in range(2, len(ring))]


def shape_of(model: Mesh, bits: int) -> Shape:
    """The grid has at least 2^bits - 1 steps along the model's longest side."""
    low, high = model.triangles.min((0, 1)), model.triangles.max((0, 1))
    step = float(THREE_DIGITS.create_decimal(max(float((high - low).max()), SMALLEST_MODEL) / (2**bits - 1)))
    middle = np.rint((low + high) / 2 / step)
    fine = np.rint((model.triangles.reshape(-1, 3) / step - middle) * FINE).astype(np.int64)
    points, corners = np.unique(fine, axis=0, return_inverse=True)
    triangles = corners.reshape(-1, 3)
    colours, painted = np.unique(model.colours, axis=0, return_inverse=True)

    styles = map(Style, model.parts.tolist(), painted.ravel().tolist())
    rings: list[Ring] = list(map(tuple, triangles.tolist()))
    numbers = {(style, canonical(ring)): at for at, (style, ring) in enumerate(zip(styles, rings, strict=True))}
    faces, vectors = sorted(face for face in numbers if len(set(face[1])) == 3), as_vectors(points)
    may_join = model.may_join
    regions = flat_regions(vectors, faces, may_join and (lambda a, b: may_join(numbers[faces[a]], numbers[faces[b]])))
    polygons = [polygon for at, region in enumerate(regions) for polygon in convex_polygons(vectors, region, at)]
    symmetries = find_symmetries(points, polygons, len(model.part_names)) if polygons else []

    tenths = grid_origin(symmetries, bits)
    (origin,) = as_vectors(np.rint(tenths[None] * FINE / 10).astype(np.int64))
    motions = [quantised_motion(symmetry, origin) for symmetry in symmetries]
    cells = untied(points - origin, snap(as_vectors(points - origin), symmetries, motions), triangles)
    grid = as_vectors(cells)
    sound = dict(sorted(DegenerateFilter(grid, regions).faces(polygons).items()))
    if not sound:
        advice = "Check that the export holds a surface, and no stray face far from it."
        raise InputError(Origin(model.file), f"every face is flat or too small for a grid of {bits} bits", advice)

    @cache
    def corners_in(region: int) -> dict[int, int]:
        members = (numbers[regions[region].style, ring] for ring in regions[region].triangles)
        return {point: 3 * member + at for member in members for at, point in enumerate(rings[member])}

    def sources(face: Face) -> tuple[int, ...]:
        region, ring = sound[face]
        by_cell = {grid[point]: corners_in(region)[point] for point in ring}
        return tuple(by_cell[cell] for cell in face[1])

    moved = sqrt(np.square(cells * FINE + origin - points).sum(1).max())
    return Shape(
        model.part_names,
        tuple(map(tuple, colours.tolist())),
        step,
        tuple(((middle * 10 + tenths) / 10).tolist()),
        list(sound),
        tuple(zip(motions, (symmetry.parts for symmetry in symmetries), strict=True))[::-1],
        (moved + 2 * FLATNESS + 2) / FINE * step,
        tuple(np.flatnonzero(~have_area(cells, triangles)).tolist()),
        tuple(map(sources, sound)) if may_join else (),
    )


def as_vectors(points: np.ndarray) -> list[Vector]:
    return list(map(tuple, points.tolist()))


def grid_origin(symmetries: list[Symmetry], bits: int) -> np.ndarray:
    """In tenths of a step from the model's middle, such that the best mirror on each axis passes through cells."""
    tenths = np.zeros(3, np.int64)
    for axis in range(3):
        planes = [symmetry.motion.shift[axis] / 2 for symmetry in symmetries if symmetry.motion.flips(axis)]
        tenths[axis] = round(planes[0] / FINE * 10) if planes else 0
    # Coordinates are cheapest when a mirror is at zero, unless it is so far from the middle that they grow.
    return np.where(abs(tenths) > 2**bits * 10 / 6, (tenths + 5) % 10 - 5, tenths)
