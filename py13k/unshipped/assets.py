"""Load models and shaders from source. The build and a game that runs from source both come through here."""

from dataclasses import dataclass

from compressor.glsl.include import Shader, expand_includes
from compressor.mesh.grid.shape import Shape
from compressor.mesh.read import read_model
from compressor.problems import InputError, Origin, Problem
from compressor.text import beside
from py13k.unshipped.config import Config
from py13k.unshipped.files import Files
from py13k.unshipped.recipes import recipe_for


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
    """`mentioned` has the other files that were read for it, such as its materials."""

    shape: Shape
    warnings: tuple[Problem, ...]
    mentioned: frozenset[str]


def load_model(request: Request, files: Files, config: Config) -> LoadedModel:
    mentioned = set()

    def read(name: str) -> bytes:
        data = files.read_any_case(name)
        mentioned.add(name)
        return data

    model, warnings = read_model(request.read(files), request.file, read)
    return LoadedModel(recipe_for(request.file, config.models).shape(model), warnings, frozenset(mentioned))


def load_shader(request: Request, files: Files) -> Shader:
    return expand_includes(request.read(files), request.file, files.read)
