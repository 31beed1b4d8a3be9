"""A model between the reader and the encoder."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Point = tuple[float, float, float]
Cell = tuple[int, int, int]
Colour = tuple[int, int, int]
Corner = TypeVar("Corner", Point, Cell)


@dataclass(frozen=True)
class Face(Generic[Corner]):
    """A triangle, wound as in the source, and its colour from 0 to 255."""

    corners: tuple[Corner, Corner, Corner]
    colour: Colour


@dataclass(frozen=True)
class Group(Generic[Corner]):
    """The faces of one named part."""

    name: str
    faces: tuple[Face[Corner], ...]


@dataclass(frozen=True)
class Model:
    """A model as its file describes it."""

    file: str
    groups: tuple[Group[Point], ...]


@dataclass(frozen=True)
class GridModel:
    """A model whose corners are whole multiples of `step`."""

    step: float
    groups: tuple[Group[Cell], ...]
