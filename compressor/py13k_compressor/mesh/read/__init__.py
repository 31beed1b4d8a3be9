"""Read a model file, in any of the formats that people export.

A part with no name takes the file's, and a face with no colour is grey (204, 204, 204). Colours are sRGB bytes: those
of `.obj` and PLY are kept as written. A colour that is NaN or infinite counts as not given, so a face takes the mean of
its other corners, or else its material's colour. Points and lines are not read, and nor does `mesh()` read normals,
transparency or animation.

- Polygons may be concave or bent. A convex one fans out from its first corner, so a bent quad keeps that diagonal.
  Others lose one ear at a time.
- Text may be UTF-8, UTF-16 or Windows-1252, with any line ends, spacing and case of keywords. `.obj`, STL and PLY may
  have decimal commas. `.obj` may have continued lines, negative indices and spaces in names.
- Free-form surfaces and `call` in an `.obj` are refused. Of several libraries on one `mtllib` line, the first that
  defines a material wins.
- The path in `mesh()` must have the file's letter case, where the system minds that. An accent matches whether it is
  stored as one character or two.
- Files that a model mentions are looked for as written, then by bare name beside the file that mentions them, then in
  `textures/` there. Their names, and those of materials, match in any case, and an exact match wins. A game's models
  read nothing outside its project. A missing `.mtl` or image gives a warning, and a missing `.bin` is an error.
- Colours in a form that is not read are an error, except under `mesh pack --geometry-only`: `Kd xyz`, `Kd spectral`,
  and an image that is damaged, or is not PNG, JPEG, WebP, BMP, GIF, DDS, PPM or TGA.

An index out of range, a NaN or infinite coordinate, and an empty, binary or damaged file are errors. So is a file that
is cut short, except that an .obj can show this only by an unfinished last line. A polygon that crosses itself takes
more than linear time.
"""

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.colours import UnreadColour
from py13k_compressor.mesh.read.errors import EXPORT_AGAIN
from py13k_compressor.mesh.read.gltf import read_gltf
from py13k_compressor.mesh.read.obj import read_obj
from py13k_compressor.mesh.read.ply import read_ply
from py13k_compressor.mesh.read.stl import read_stl
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.text import Reader

__all__ = ["SUFFIXES", "check_colours", "checked_suffix", "read_model"]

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
        raise InputError(Origin(file), "the model has no faces: the file is empty", EXPORT_AGAIN)
    return suffix


def check_colours(problems: tuple[Problem, ...]) -> None:
    for each in problems:
        if isinstance(each, UnreadColour):
            raise InputError(each.origin, each.cause, each.advice, each.quote)
