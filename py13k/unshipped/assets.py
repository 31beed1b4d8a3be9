"""Load models and shaders from source. The build and a game that runs from source both come through here."""

from dataclasses import dataclass

from compressor.glsl.include import Shader, expand_includes
from compressor.mesh.encode import encode
from compressor.mesh.quantise import quantise
from compressor.mesh.read import SUFFIXES, read_model
from compressor.problems import InputError, Origin, Problem
from compressor.text import beside
from py13k.unshipped.files import Files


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


def pack_model(request: Request, files: Files) -> tuple[str, tuple[Problem, ...]]:
    """The text that `compressor.mesh.decode` reads, and any warnings."""
    data = request.read(files)
    if not request.file.lower().endswith(SUFFIXES):
        advice = f"Export the model as one of {', '.join(SUFFIXES)}."
        raise InputError(request.origin, f"{request.path} is not an .obj file", advice, request.quote)
    model, warnings = read_model(data, request.file, files.read_any_case)
    return encode(quantise(model)), warnings


def load_shader(request: Request, files: Files) -> Shader:
    return expand_includes(request.read(files), request.file, files.read)
