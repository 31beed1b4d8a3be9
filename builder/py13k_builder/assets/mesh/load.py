"""Load models and shaders from source. The build and a game that runs from source both come through here."""

from dataclasses import dataclass

import numpy as np
from py13k_compressor.glsl.include import Shader, expand_includes
from py13k_compressor.mesh.model import Model
from py13k_compressor.mesh.quantise.depth import Quantised
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.read import read_model
from py13k_compressor.mesh.recipe import Recipe, triangle_count
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.text import beside

from py13k_builder.assets.mesh.settings import floors_for, recipe_for
from py13k_builder.assets.mesh.simplify_cache import CachedSimplifier
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit, fingerprint, read_fit
from py13k_builder.project.settings import FIT_FILE, Config


@dataclass(frozen=True)
class Request:
    """A path that a game asks for, and the call that asks."""

    path: str
    origin: Origin
    quote: str

    @property
    def file(self) -> str:
        return beside("", self.path)

    def read(self, files: Files) -> bytes:
        try:
            return files.read(self.file)
        except OSError as error:
            advice = f"Give its path from the project's folder, {files.root}."
            raise InputError(self.origin, f"cannot read {self.path}: {error.strerror}", advice, self.quote) from None


@dataclass(frozen=True)
class LoadedModel:
    """`mentioned` has the other files that were read for it, such as its materials.

    `quantised` is `recipe` applied to `original`. It is the settings' recipe, less whatever `--fit` gave up.
    """

    quantised: Quantised
    warnings: tuple[Problem, ...]
    mentioned: frozenset[str]
    original: Model
    recipe: Recipe

    @property
    def shape(self) -> Shape:
        return self.quantised.shape


def load_model(request: Request, files: Files, config: Config, fit: Fit | None = None) -> LoadedModel:
    """`fit` stands in for the choices that are saved in the project."""
    mentioned = set()

    def read(name: str) -> bytes:
        data = files.read_any_case(name)
        mentioned.add(name)
        return data

    model, warnings = read_model(request.read(files), request.file, read)
    own, simplifier = recipe_for(request.file, config.models), CachedSimplifier(files.root)

    def loaded(recipe: Recipe, quantised: Quantised) -> LoadedModel:
        check_precision(model, quantised.shape)
        return LoadedModel(quantised, warnings + quantised.warnings, frozenset(mentioned), model, recipe)

    if choice := (read_fit(files.root) if fit is None else fit).get(request.file):
        cause = "the model or its settings have changed"
        if choice.made_for == fingerprint(model, own):
            recipe, floors = choice.applied_to(own), floors_for(request.file, config.models)
            try:
                quantised = recipe.apply(model, simplifier)
            except InputError as error:
                cause = error.problem.cause
            else:
                if floors.allow(own, recipe.bits, triangle_count(quantised.shape), choice.error):
                    return loaded(recipe, quantised)
                cause = "it is below the model's floors"
        cause = f"the choice for {request.file} is passed over, because {cause}"
        warnings += (Problem(Origin(FIT_FILE), cause, "Run `py13k build --fit` to choose again."),)
    return loaded(own, own.apply(model, simplifier))


def check_precision(model: Model, shape: Shape) -> None:
    """A game gets 32-bit floats, in which neighbouring cells that lie far from the origin would be one point."""
    is_varied = np.ptp(model.triangles, axis=(0, 1)) > 0
    farthest = np.abs(model.triangles).max((0, 1))[is_varied].max()
    if np.spacing(np.float32(farthest)) > shape.step:
        cause = f"the model lies {farthest:.3g} from the origin, too far for a game's 32-bit floats to hold its shape"
        raise InputError(Origin(model.file), cause, "Move it to the origin in a modeller, and export it again.")


def load_shader(request: Request, files: Files) -> Shader:
    return expand_includes(request.read(files), request.file, files.read)
