"""What games import.

From source, these functions read the project's files. `py13k build` replaces each call with packed data, so a path must
be a string literal, relative to the project. The kit lives in the modules beside this one, and ships only if imported.
"""

import sys
from typing import TYPE_CHECKING

from py13k_builder.ingame import live
from py13k_compressor.mesh.decode import Part

if TYPE_CHECKING:
    from py13k.gpu import Program

__all__ = ["Part", "mesh", "program", "shader"]


def mesh(path: str, /) -> list[Part]:
    """The parts of a model, exactly as they will be after packing."""
    return live.mesh(sys._getframe(1), path)


def program(vertex: str, fragment: str, /) -> "Program":
    """An OpenGL program made of two shader files. The window must be open."""
    return live.program(sys._getframe(1), vertex, fragment)


def shader(path: str, /) -> str:
    """The text of a shader file, with its includes in place."""
    return live.shader(sys._getframe(1), path)
