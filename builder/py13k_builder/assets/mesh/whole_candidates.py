"""The ways in which a whole model can be made smaller: its mesh, its textures and its clips, each on its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from py13k_builder.assets.frontier import LEAST_LOSS, frontier
from py13k_builder.assets.kind import Candidates
from py13k_builder.assets.mesh import Models
from py13k_builder.assets.mesh.candidates import ModelCandidate, ModelCandidates, game_features
from py13k_builder.assets.mesh.load_whole import LOSSES, LoadedWhole, whole_fingerprint
from py13k_builder.assets.mesh.measure import ERROR_DIGITS
from py13k_builder.assets.mesh.recipes import Floors, floors_for
from py13k_builder.assets.mesh.whole_measure import blur, clip_bytes, mesh_sizes, texture_bytes
from py13k_builder.project.fit_file import SavedSettings
from py13k_builder.project.project import Project
from py13k_compressor.image.loss import Merger, visible_error
from py13k_compressor.image.picture import Picture
from py13k_compressor.mesh.distance import surface_distance
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.model.features import textures_of
from py13k_compressor.model.palettes import without_palettes
from py13k_compressor.model.quantise import Whole
from py13k_compressor.model.source import UNTEXTURED, Source
from py13k_compressor.model.texture_files import texture_file

COLOUR_COUNTS = 64, 32, 16, 8, 4
CLIP_STEP = 1.6


@dataclass(frozen=True)
class Step:
    """Settings that give up one thing. `size` is what they add, so it is below zero."""

    settings: dict[str, object]
    error: float
    size: float
    loss: float = 0


UNCHANGED = Step({}, 0, 0)


@dataclass(frozen=True)
class WholeCandidate(ModelCandidate):
    """`headings` are those of the settings that can change this model."""

    headings: tuple[str, ...]
    loss: float = 0

    def facts(self) -> dict[str, object]:
        recipe = self.recipe
        return super().facts() | {"texture": recipe.texture, "colours": recipe.colours, "clip_error": recipe.clip_error}

    def cells(self) -> dict[str, str]:
        recipe = self.recipe
        more = {
            "Texture": recipe.texture or "all",
            "Colours": recipe.colours or "all",
            "Clips": f"{recipe.clip_error:.1%}",
        }
        return super().cells() | {heading: str(more[heading]) for heading in self.headings}


class MeshCandidates(ModelCandidates):
    """What the corners carry counts towards the size."""

    model: LoadedWhole

    def error_and_size(self, recipe: Recipe, shape: Shape) -> tuple[float, float]:
        triangles = self.original.triangles
        error = surface_distance(triangles, shape.triangles()) / float(np.ptp(triangles, axis=(0, 1)).max())
        whole = self.model.remade(recipe, self.root)
        return round(max(error, whole.drift), ERROR_DIGITS), sum(mesh_sizes(whole).values())


class WholeCandidates:
    def __init__(self, model: LoadedWhole, floors: Floors, features: Features, root: Path) -> None:
        self.model, self.floors, self.root = model, floors, root
        self.meshes = MeshCandidates(model, floors, features, root)
        self.mesh = self.meshes.own
        size = self.mesh.size + texture_bytes(model.whole) + clip_bytes(model.whole)
        headings = (
            *(("Texture", "Colours") if any(model.whole.materials) else ()),
            *(("Clips",) if model.whole.animation.clips else ()),
        )
        self.own = WholeCandidate(model.recipe, self.mesh.bits, self.mesh.triangles, self.mesh.error, size, headings)
        self.textures = frontier(UNCHANGED, self.texture_steps(), lambda step: step.loss)
        self.clips = frontier(UNCHANGED, self.clip_steps(), lambda step: step.loss)

    def texture_steps(self) -> Iterator[Step]:
        """Each halving of the largest, with all its colours and with fewer."""
        recipe, source = self.model.recipe, shown_source(self.model)
        before = self.mesh.size + texture_bytes(self.model.whole)
        for at, longest in enumerate(texture_sizes(source, recipe, self.floors)):
            if (blurred := blur(source, longest) if at else 0) > self.floors.max_error:
                break
            settings: dict[str, object] = {"texture": longest} if at else {}
            whole = self.model.remade(recipe.with_choices(settings), self.root)
            rest = sum(mesh_sizes(whole).values()) - before
            for colours, error, size in colour_steps(whole):
                if max(error, blurred) <= self.floors.max_error:
                    more = {"colours": colours} if colours else {}
                    yield Step(settings | more, max(error, blurred), rest + size, error**2 + blurred**2 + LEAST_LOSS)

    def clip_steps(self) -> Iterator[Step]:
        own = error = self.model.recipe.clip_error
        while self.model.whole.animation.clips and (error := round(error * CLIP_STEP, 4)) <= self.floors.max_error:
            whole = self.model.remade(replace(self.model.recipe, clip_error=error), self.root)
            yield Step(
                {"clip_error": error}, error, clip_bytes(whole) - clip_bytes(self.model.whole), error**2 - own**2
            )

    def explore(self, most_loss: float) -> None:
        self.meshes.explore(most_loss)

    def options(self) -> list[WholeCandidate]:
        mixes = (
            WholeCandidate(
                mesh.recipe.with_choices(texture.settings | clip.settings),
                mesh.bits,
                mesh.triangles,
                max(mesh.error, texture.error, clip.error),
                self.own.size + (mesh.size - self.mesh.size + texture.size + clip.size),
                self.own.headings,
                self.meshes.loss(mesh) + texture.loss + clip.loss,
            )
            for mesh, texture, clip in product(self.meshes.options(), self.textures, self.clips)
        )
        return frontier(self.own, mixes, self.loss)

    def loss(self, option: WholeCandidate) -> float:
        return option.loss

    def choice(self, option: WholeCandidate) -> SavedSettings:
        own, lowered = vars(self.own.recipe), vars(option.recipe)
        settings = {key: lowered[key] for key in LOSSES if lowered[key] != own[key]}
        if option.recipe.are_bits_chosen > self.own.recipe.are_bits_chosen:  # even the default, which would rise
            settings["bits"] = option.recipe.bits
        return SavedSettings(settings, option.error, whole_fingerprint(self.model.source, self.own.recipe))


def shown_source(model: LoadedWhole) -> Source:
    return without_palettes(model.source) if model.recipe.palette else model.source


def texture_sizes(source: Source, recipe: Recipe, floors: Floors) -> list[int]:
    """The longest side as it is, and then each half of that, down to the floor."""
    longest = max((max(source.images[at].size) for at in set(source.materials.tolist()) - {UNTEXTURED}), default=0)
    sizes = [longest >> at for at in range(longest.bit_length()) if longest >> at <= (recipe.texture or longest)]
    return sizes[:1] + [size for size in sizes[1:] if size >= floors.min_texture]


def colour_steps(whole: Whole) -> Iterator[tuple[int | None, float, float]]:
    """Counts of colours, each with its error and the textures' bytes."""
    yield None, 0, texture_bytes(whole)
    mergers = {texture: Merger(Picture(texture.pixels)) for texture in textures_of([whole])}
    for count in (count for count in COLOUR_COUNTS if any(each.count > count for each in mergers.values())):
        merged = {texture: merger.merged(count) for texture, merger in mergers.items()}
        error = max(visible_error(mergers[texture].picture, picture) for texture, picture in merged.items())
        lowered = (replace(texture, pixels=picture.samples, jpeg=b"") for texture, picture in merged.items())
        yield count, error, sum(len(texture_file(each)) for each in lowered)


def candidates_of(project: Project, models: Models) -> dict[str, Candidates]:
    features, rules, root = game_features(models), project.config.rules("models"), project.root
    return {
        file: WholeCandidates(each.whole, floors_for(file, rules), features, root)
        if each.whole
        else ModelCandidates(each.main, floors_for(file, rules), features, root)
        for file, each in models.items()
    }
