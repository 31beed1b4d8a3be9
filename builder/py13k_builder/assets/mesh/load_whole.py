"""Read a model with all that it holds, and quantise it as the settings and `--fit` ask."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from py13k_builder.assets.mesh.load import check_precision, fingerprint, read_with_mentions
from py13k_builder.assets.mesh.recipes import cached_simplifier, floors_for, recipe_for
from py13k_builder.assets.saved_settings import saved_settings
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit, SavedSettings, read_fit
from py13k_builder.project.settings import Config
from py13k_builder.project.stages import Stages, keeping
from py13k_builder.scan.slots import Request
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.depth import Quantised
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.model.features import assembled
from py13k_compressor.model.quantise import Whole, quantise_whole
from py13k_compressor.model.read import read_source
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.source import Source
from py13k_compressor.model.texture_files import stored_file
from py13k_compressor.problems import Problem

LOSSES = "bits", "triangles", "texture", "colours", "clip_error"
SLOW_TRIANGLES, SLOW_TRACKS = 2000, 200


@dataclass(frozen=True)
class LoadedWhole:
    """As `LoadedModel`, for `model()`."""

    whole: Whole
    warnings: tuple[Problem, ...]
    mentioned: frozenset[str]
    source: Source
    recipe: Recipe

    @property
    def quantised(self) -> Quantised:
        return self.whole.quantised

    @property
    def shape(self) -> Shape:
        return self.whole.shape

    @property
    def original(self) -> Mesh:
        return self.source.mesh

    def remade(self, recipe: Recipe, root: Path) -> Whole:
        return applied(self.source, recipe, root)

    def requantised(self, recipe: Recipe, root: Path) -> Quantised:
        return self.remade(recipe, root).quantised

    def for_game(self) -> Model:
        import pygame

        return assembled(self.whole, lambda texture: pygame.image.load(io.BytesIO(stored_file(texture))))


def applied(source: Source, recipe: Recipe, root: Path) -> Whole:
    """A large model is slow enough to be worth keeping even for a game that runs from source."""
    stages = Stages(root)

    def run() -> Whole:
        return stages.keyed(
            (recipe, source), lambda: quantise_whole(source, recipe, cached_simplifier(root), stages.run)
        )

    tracks = sum(len(clip.tracks) for clip in source.skeleton.clips)
    return keeping()(run)() if len(source.mesh.triangles) > SLOW_TRIANGLES or tracks > SLOW_TRACKS else run()


def load_whole(request: Request, files: Files, config: Config, fit: Fit | None = None) -> LoadedWhole:
    """`fit` stands in for the choices that are saved in the project."""
    file, stages, rules = request.file, Stages(files.root), config.rules("models")
    source, warnings, mentioned = stages.run(read_with_mentions, read_source, request.read(files), file, files)
    own, floors = recipe_for(file, rules), floors_for(file, rules)

    def is_allowed(choice: SavedSettings) -> bool:
        lowered = own.with_choices(choice.settings)
        is_sharp = choice.settings.get("texture", floors.min_texture) >= floors.min_texture
        triangles = choice.settings.get("triangles", floors.min_triangles)
        return is_sharp and floors.allow(own, lowered.bits, triangles, choice.error)

    fit = read_fit(files.root) if fit is None else fit
    chosen, passed_over = saved_settings(
        file, fit, "models", LOSSES, lambda: whole_fingerprint(source, own), is_allowed
    )
    recipe = own.with_choices(chosen or {})
    whole = applied(source, recipe, files.root)
    check_precision(source.mesh, whole.shape)
    return LoadedWhole(whole, warnings + passed_over + whole.quantised.warnings, mentioned, source, recipe)


def whole_fingerprint(source: Source, own: Recipe) -> str:
    """Of what was read and of its settings. Fit files hold these."""
    settings = own.texture, own.colours, own.palette, own.clips, own.clip_error
    digest = hashlib.sha256(f"{fingerprint(source.mesh, own)} {settings}".encode())
    tracks = [track for clip in source.skeleton.clips for track in clip.tracks]
    for array in source.uvs, *(each.times for each in tracks), *(each.values for each in tracks):
        digest.update(np.rint(array * 2**16).astype("<f8").tobytes())
    for image in source.images:
        digest.update(image.file if image.file.startswith(b"\xff\xd8") else image.pixels.tobytes())
    return digest.hexdigest()[:16]
