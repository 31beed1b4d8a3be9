"""Read a model, and quantise it as the settings and `--fit` ask."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from py13k_builder.assets.mesh.recipes import cached_simplifier, floors_for, recipe_for
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit, SavedChoice, read_fit
from py13k_builder.project.settings import FIT_FILE, Config
from py13k_builder.project.stages import Stages, observe
from py13k_builder.scan.slots import Request
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.depth import Quantised
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.read import read_model
from py13k_compressor.mesh.recipe import Recipe, triangle_count
from py13k_compressor.problems import InputError, Origin, Problem

FINGERPRINT_STEPS = 2**20  # along the longest side: far finer than any grid, far coarser than a processor's rounding

Read = TypeVar("Read")


@dataclass(frozen=True)
class LoadedModel:
    """`mentioned` has the other files that were read for it, such as its materials.

    `quantised` is `recipe` applied to `original`. It is the settings' recipe, less whatever `--fit` gave up.
    """

    quantised: Quantised
    warnings: tuple[Problem, ...]
    mentioned: frozenset[str]
    original: Mesh
    recipe: Recipe

    @property
    def shape(self) -> Shape:
        return self.quantised.shape

    def requantised(self, recipe: Recipe, root: Path) -> Quantised:
        return recipe.apply(self.original, cached_simplifier(root))


def load_model(request: Request, files: Files, config: Config, fit: Fit | None = None) -> LoadedModel:
    """`fit` stands in for the choices that are saved in the project."""
    stages = Stages(files.root)
    model, warnings, mentioned = stages.run(read_with_mentions, read_model, request.read(files), request.file, files)
    own = recipe_for(request.file, config.rules("models"))

    def applied(recipe: Recipe) -> Quantised:
        return stages.keyed((recipe, model), lambda: recipe.apply(model, cached_simplifier(files.root)))

    def loaded(recipe: Recipe, quantised: Quantised) -> LoadedModel:
        check_precision(model, quantised.shape)
        return LoadedModel(quantised, warnings + quantised.warnings, mentioned, model, recipe)

    if isinstance(choice := (read_fit(files.root) if fit is None else fit).get(request.file), SavedChoice):
        cause = "the model or its settings have changed"
        if choice.made_for == fingerprint(model, own):
            recipe, floors = choice.applied_to(own), floors_for(request.file, config.rules("models"))
            try:
                quantised = applied(recipe)
            except InputError as error:
                cause = error.problem.cause
            else:
                if floors.allow(own, recipe.bits, triangle_count(quantised.shape), choice.error):
                    return loaded(recipe, quantised)
                cause = "it is below the model's floors"
        cause = f"the choice for {request.file} is passed over, because {cause}"
        warnings += (Problem(Origin(FIT_FILE), cause, "Run `py13k build --fit` to choose again."),)
    return loaded(own, applied(own))


def read_with_mentions(
    reader: Callable[..., tuple[Read, tuple[Problem, ...]]], data: bytes, file: str, files: Files
) -> tuple[Read, tuple[Problem, ...], frozenset[str]]:
    mentioned = set()

    def read(name: str) -> bytes:
        observe(Files.digest, files, name)
        content = files.read_any_case(name)
        mentioned.add(name)
        return content

    return *reader(data, file, read), frozenset(mentioned)


def fingerprint(model: Mesh, own: Recipe) -> str:
    """Of what was read and of its settings, so that line ends and comments do not count. Fit files hold these."""
    longest = float(np.ptp(model.triangles, axis=(0, 1)).max()) or 1
    corners = np.rint((model.triangles - model.triangles.min((0, 1))) / longest * FINGERPRINT_STEPS)
    numbers = b"".join(array.astype("<i8").tobytes() for array in (corners, model.colours, model.parts))
    return hashlib.sha256(f"{own.bits} {own.triangles} {own.error}".encode() + numbers).hexdigest()[:16]


def check_precision(model: Mesh, shape: Shape) -> None:
    """A game gets 32-bit floats, in which neighbouring cells that lie far from the origin would be one point."""
    is_varied = np.ptp(model.triangles, axis=(0, 1)) > 0
    farthest = np.abs(model.triangles).max((0, 1))[is_varied].max()
    if np.spacing(np.float32(farthest)) > shape.step:
        cause = f"the model lies {farthest:.3g} from the origin, too far for a game's 32-bit floats to hold its shape"
        raise InputError(Origin(model.file), cause, "Move it to the origin in a modeller, and export it again.")
