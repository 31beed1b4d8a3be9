"""What games import.

From source, these functions read the project's files. `py13k build` replaces each call with packed data, so a path must
be a string literal, relative to the project. The kit lives in the modules beside this one, and ships only if imported.
"""

import sys
from typing import TYPE_CHECKING

from py13k_builder.ingame import live
from py13k_compressor.mesh.decode import Part
from py13k_compressor.model.shipped.model import Model as Model

if TYPE_CHECKING:
    from pygame.mixer import Sound

    from py13k.gpu import Program
else:
    __getattr__ = live.function  # for a kind that has no typed stub here

__all__ = ["Part", "mesh", "program", "shader"]  # a game that says `import *` may have its own `model` or `song`


def mesh(path: str, /) -> list[Part]:
    """The parts of a model, exactly as they will be after packing."""
    return live.answer("mesh", sys._getframe(1), path)  # type: ignore[no-any-return]


def model(path: str, /) -> Model:
    """A model with its textures, normals, nodes and clips, exactly as it will be after packing."""
    return live.answer("model", sys._getframe(1), path)  # type: ignore[no-any-return]


def program(vertex: str, fragment: str, /) -> "Program":
    """An OpenGL program made of two shader files. The window must be open."""
    return live.answer("program", sys._getframe(1), vertex, fragment)  # type: ignore[no-any-return]


def shader(path: str, /) -> str:
    """The text of a shader file, with its includes in place."""
    return live.answer("shader", sys._getframe(1), path)  # type: ignore[no-any-return]


def sfx(path: str, /) -> "Sound":
    """A synthesised effect, for the mixer as it is open."""
    return live.answer("sfx", sys._getframe(1), path)  # type: ignore[no-any-return]


def song(path: str, /) -> "Sound":
    """A MIDI or ZzFXM song, for the mixer as it is open. `play(-1)` loops it."""
    return live.answer("song", sys._getframe(1), path)  # type: ignore[no-any-return]
