"""Read a model file, in any of the formats that people export."""

from compressor.mesh.model import Model
from compressor.mesh.read.obj import read_obj
from compressor.problems import InputError, Origin, Problem
from compressor.text import Reader

SUFFIXES = (".obj",)


def read_model(data: bytes, file: str, read: Reader) -> tuple[Model, tuple[Problem, ...]]:
    """The model in `data`, and any warnings. `read` fetches the files that it mentions, such as materials."""
    if not file.lower().endswith(SUFFIXES):
        raise InputError(Origin(file), "this is not an .obj file", "Export the model as Wavefront .obj.")
    return read_obj(data, file, read)
