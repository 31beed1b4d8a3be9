"""Move a model's corners onto a grid."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Context

from compressor.mesh.model import Colour, Model, Point
from compressor.problems import InputError, Origin

BITS = 8
SMALLEST_MODEL = 1e-30  # decoded corners are 32-bit floats
THREE_DIGITS = Context(prec=3, rounding=ROUND_DOWN)

Cell = tuple[int, int, int]


@dataclass(frozen=True)
class Face:
    """A triangle, wound as in the source, and its colour from 0 to 255."""

    corners: tuple[Cell, Cell, Cell]
    colour: Colour


@dataclass(frozen=True)
class Group:
    """The faces of one named part."""

    name: str
    faces: tuple[Face, ...]


@dataclass(frozen=True)
class GridModel:
    """A model whose corners are whole multiples of `step`."""

    step: float
    groups: tuple[Group, ...]


def quantise(model: Model, bits: int = BITS) -> GridModel:
    """A grid of at least 2^bits - 1 steps along the longest side. Faces that collapse on it are dropped.

    The grid passes through the origin, so a model that is symmetric about an axis stays so.
    """
    longest = float((model.triangles.max((0, 1)) - model.triangles.min((0, 1))).max())
    step = float(THREE_DIGITS.create_decimal(max(longest, SMALLEST_MODEL) / (2**bits - 1)))

    def snap(point: Point) -> Cell:
        return round(point[0] / step), round(point[1] / step), round(point[2] / step)

    groups = []
    for part, name in enumerate(model.part_names):
        own = zip(
            model.triangles[model.parts == part].tolist(), model.colours[model.parts == part].tolist(), strict=True
        )
        faces = (Face((snap(a), snap(b), snap(c)), tuple(colour)) for (a, b, c), colour in own)
        groups.append(Group(name, tuple(face for face in faces if has_area(*face.corners))))
    if not any(group.faces for group in groups):
        advice = "Check that the export holds a surface, and no stray face far from it."
        raise InputError(Origin(model.file), f"every face is flat or too small for a grid of {bits} bits", advice)
    return GridModel(step, tuple(groups))


def has_area(a: Cell, b: Cell, c: Cell) -> bool:
    return any((b[u] - a[u]) * (c[v] - a[v]) != (b[v] - a[v]) * (c[u] - a[u]) for u, v in ((0, 1), (1, 2), (2, 0)))
