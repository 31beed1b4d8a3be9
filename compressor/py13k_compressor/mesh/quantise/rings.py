"""Polygons as rings of corners, and the whole-number geometry that they need."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Vector = tuple[int, int, int]
Ring = tuple[int, ...]
"""A polygon's corners, as indices into a list of points."""
Corner = TypeVar("Corner", int, Vector)

# Until it is quantised, a point is in whole numbers of this fraction of a step, so that all tests are exact.
FINE = 256


def edges(ring: tuple[Corner, ...]) -> Iterator[tuple[Corner, Corner]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def starting_at(ring: tuple[Corner, ...], corner: Corner) -> tuple[Corner, ...]:
    at = ring.index(corner)
    return ring[at:] + ring[:at]


def canonical(ring: tuple[Corner, ...]) -> tuple[Corner, ...]:
    """The one way to write a ring that could start at any corner."""
    return starting_at(ring, min(ring))


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def squared_distance(a: Vector, b: Vector) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2


def normal(a: Vector, b: Vector, c: Vector) -> Vector:
    """A triangle's normal, whose length is twice its area."""
    ux, uy, uz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    vx, vy, vz = c[0] - a[0], c[1] - a[1], c[2] - a[2]
    return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx


def is_convex(corners: Sequence[Vector], facing: Vector, least_turn: float = 0) -> bool:
    """Whether every corner turns left, seen from `facing`. Then a fan from any corner covers the polygon."""
    turns = (normal(corners[at - 2], corners[at - 1], corners[at]) for at in range(len(corners)))
    return all(dot(turn, facing) > least_turn for turn in turns)
