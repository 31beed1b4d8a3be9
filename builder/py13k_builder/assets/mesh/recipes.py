"""What the settings ask of one model."""

from dataclasses import dataclass, fields
from pathlib import Path

from py13k_builder.project.file_settings import FileRule, choices_for
from py13k_builder.project.stages import Stages, keeping
from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.recipe import Recipe, Simplifier
from py13k_compressor.mesh.simplify import simplify


@dataclass(frozen=True)
class Floors:
    """How far `build --fit` may lower a model. They do not bind the user's own settings."""

    min_bits: int = BITS[0]
    min_triangles: int = 1
    min_texture: int = 8
    max_error: float = 0.1

    def allow(self, own: Recipe, bits: int, triangles: int, error: float) -> bool:
        return bits >= min(self.min_bits, own.bits) and triangles >= self.min_triangles and error <= self.max_error


def cached_simplifier(root: Path) -> Simplifier:
    """It is slow enough to be worth keeping even for a game that runs from source."""
    return keeping()(lambda model, **limits: Stages(root).run(simplify, model, **limits))


def recipe_for(file: str, entries: tuple[FileRule, ...]) -> Recipe:
    """What the settings ask for, before `--fit` has given up anything."""
    return Recipe().with_choices(choices_for(file, entries, [field.name for field in fields(Recipe)]))


def floors_for(file: str, entries: tuple[FileRule, ...]) -> Floors:
    return Floors(**choices_for(file, entries, [field.name for field in fields(Floors)]))
