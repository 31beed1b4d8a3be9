"""Move a model's corners onto a grid."""

from decimal import ROUND_DOWN, Context

from compressor.mesh.model import Cell, Face, GridModel, Group, Model, Point
from compressor.problems import InputError, Origin

BITS = 8
SMALLEST_MODEL = 1e-30  # decoded corners are 32-bit floats
THREE_DIGITS = Context(prec=3, rounding=ROUND_DOWN)


def quantise(model: Model, bits: int = BITS) -> GridModel:
    """A grid of at least 2^bits - 1 steps along the longest side. Faces that collapse on it are dropped.

    The grid passes through the origin, so a model that is symmetric about an axis stays so.
    """
    corners = [corner for group in model.groups for face in group.faces for corner in face.corners]
    longest = max(max(axis) - min(axis) for axis in zip(*corners, strict=True))
    step = float(THREE_DIGITS.create_decimal(max(longest, SMALLEST_MODEL) / (2**bits - 1)))

    def snap(point: Point) -> Cell:
        return round(point[0] / step), round(point[1] / step), round(point[2] / step)

    groups = []
    for group in model.groups:
        faces = (Face((snap(f.corners[0]), snap(f.corners[1]), snap(f.corners[2])), f.colour) for f in group.faces)
        groups.append(Group(group.name, tuple(face for face in faces if has_area(*face.corners))))
    if not any(group.faces for group in groups):
        advice = "Check that the export holds a surface, and no stray face far from it."
        raise InputError(Origin(model.file), f"every face is flat or too small for a grid of {bits} bits", advice)
    return GridModel(step, tuple(groups))


def has_area(a: Cell, b: Cell, c: Cell) -> bool:
    return any((b[u] - a[u]) * (c[v] - a[v]) != (b[v] - a[v]) * (c[u] - a[u]) for u, v in ((0, 1), (1, 2), (2, 0)))
