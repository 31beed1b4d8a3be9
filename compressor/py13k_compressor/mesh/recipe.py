"""What the user can choose about a model, and the shape that comes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.depth import Quantised, quantise
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.read.colours import GREY
from py13k_compressor.mesh.simplify import simplify

Simplifier = Callable[..., tuple[Mesh, float]]


@dataclass(frozen=True)
class Recipe:
    """`triangles` is the most to keep. `error` is how far simplifying may move the surface, as a share of its size.

    Unless somebody chose the `bits`, they are only the least that the model gets. The rest is for whole
    models: a texture's longest side and its most colours, whether a palette becomes face colours, the clips to keep,
    and how far those may stray, as a share of the model's size.
    """

    bits: int = 8
    triangles: int | None = None
    error: float | None = None
    are_bits_chosen: bool = False
    texture: int | None = None
    colours: int | None = None
    palette: bool = True
    clips: Sequence[str] | None = None
    clip_error: float = 0.005

    def with_bits(self, bits: int) -> "Recipe":
        return replace(self, bits=bits, are_bits_chosen=True)

    def with_choices(self, choices: Mapping[str, Any]) -> "Recipe":
        """From settings or flags."""
        choices = {key: tuple(value) if isinstance(value, list) else value for key, value in choices.items()}
        return replace(self, **choices, are_bits_chosen=self.are_bits_chosen or "bits" in choices)

    def apply(self, model: Mesh, simplifier: Simplifier = simplify) -> Quantised:
        """A `simplifier` may remember what `simplify` gave."""
        distance = 0.0
        if self.triangles is not None or self.error is not None:
            model, distance = simplifier(model, triangles=self.triangles, error=self.error)
        result = quantise(model, self.bits, is_chosen=self.are_bits_chosen)
        return replace(result, shape=replace(result.shape, error=result.shape.error + distance))


def triangle_count(shape: Shape) -> int:
    return sum(map(len, shape.tables()))


def geometry_of(model: Mesh, name: str) -> Mesh:
    """As one grey part."""
    colours = np.full_like(model.colours, GREY)
    return replace(model, part_names=(name,), colours=colours, parts=np.zeros_like(model.parts))
