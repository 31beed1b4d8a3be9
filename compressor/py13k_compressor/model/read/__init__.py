"""Read all that a model file holds."""

from py13k_compressor.mesh.read import check_colours, checked_suffix, read_model
from py13k_compressor.model.read.gltf import read_gltf
from py13k_compressor.model.read.obj import read_obj
from py13k_compressor.model.source import Source, rigid
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader

READERS = {".obj": read_obj, ".gltf": read_gltf, ".glb": read_gltf}


def read_source(data: bytes, file: str, read: Reader) -> tuple[Source, tuple[Problem, ...]]:
    """The model in `data`, and any warnings. `read` fetches the files that it mentions."""
    if reader := READERS.get(checked_suffix(data, file)):
        source, problems = reader(data, file, read)
        check_colours(problems)
        return source, problems
    mesh, problems = read_model(data, file, read)
    return rigid(mesh), problems
