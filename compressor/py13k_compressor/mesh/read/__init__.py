"""Read a model file, in any of the formats that people export."""

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.colours import UnreadColour
from py13k_compressor.mesh.read.errors import MOST_TRIANGLES
from py13k_compressor.mesh.read.gltf import read_gltf
from py13k_compressor.mesh.read.obj import read_obj
from py13k_compressor.mesh.read.ply import read_ply
from py13k_compressor.mesh.read.stl import read_stl
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.text import Reader

__all__ = ["MOST_TRIANGLES", "SUFFIXES", "check_colours", "checked_suffix", "read_model"]

READERS = {".obj": read_obj, ".stl": read_stl, ".ply": read_ply, ".gltf": read_gltf, ".glb": read_gltf}
SUFFIXES = tuple(READERS)


def read_model(data: bytes, file: str, read: Reader, *, needs_colours: bool = True) -> tuple[Mesh, tuple[Problem, ...]]:
    """The model in `data`, and any warnings. `read` fetches the files that it mentions, such as materials."""
    model, problems = READERS[checked_suffix(data, file)](data, file, read)
    if needs_colours:
        check_colours(problems)
    return model, problems


def checked_suffix(data: bytes, file: str) -> str:
    if (suffix := file[file.rfind(".") :].lower()) not in READERS:
        advice = f"Export the model as one of {', '.join(SUFFIXES)}."
        raise InputError(Origin(file), "this kind of file is not read as a model", advice)
    if not data or data.isspace():
        raise InputError(Origin(file), "the model has no faces: the file is empty", "Export the model again.")
    return suffix


def check_colours(problems: tuple[Problem, ...]) -> None:
    for each in problems:
        if isinstance(each, UnreadColour):
            raise InputError(each.origin, each.cause, each.advice, each.quote)
