"""`mesh()`, `program()` and `shader()` for a game that runs from source."""

import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, TypeVar

from py13k_compressor.glsl.include import Shader
from py13k_compressor.mesh.decode import Part
from py13k_compressor.mesh.encode import listed
from py13k_compressor.problems import InputError, Origin

from py13k_builder.assets.mesh.load import Request, load_model, load_shader
from py13k_builder.project.files import Files, nearest_project
from py13k_builder.project.settings import read_config

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

    from py13k.gpu import Program

PROJECT_VARIABLE = "PY13K_PROJECT"  # set by `py13k run`, which already knows the project
BAD_INPUT = 3
# Mesa writes `0:12(5): error: ...`, NVIDIA `0(12) : error C1008: ...`, and the others `ERROR: 0:12: ...`.
DRIVER_ERROR = re.compile(r"^(?:ERROR: \d+:(\d+):|\d+[:(](\d+)\S*\s*:[a-z ]* error[^:]*:)\s*(.*)", re.MULTILINE)
MODELS: "dict[tuple[Path, str], list[Arrays]]" = {}

Compiled = TypeVar("Compiled")

make_program: "Callable[[ProgramFiles], Program] | None" = None  # set under `run --watch`, for programs that can swap


def mesh(caller: FrameType, path: str) -> list[Part]:
    """Like a packed game, it reads each model once, and gives new arrays at every call."""
    return [Part(*arrays) for arrays in model_arrays(*locate(caller, path))]


def model_arrays(request: Request, files: Files) -> "list[Arrays]":
    if (files.root, request.file) not in MODELS:
        with plain_errors():
            model = load_model(request, files, read_config(files.root))
        for warning in model.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        # The features that a build chooses change the bytes, and never the arrays.
        (MODELS[files.root, request.file],) = listed([model.shape]).decode()
    return MODELS[files.root, request.file]


def shader(caller: FrameType, path: str) -> str:
    with plain_errors():
        return load_shader(*locate(caller, path)).text


def program(caller: FrameType, vertex: str, fragment: str) -> "Program":
    # Imported late, so that a simulation can load models without OpenGL.
    from py13k.gpu import Program

    request, files = locate(caller, vertex)
    sources = ProgramFiles(files, request, locate(caller, fragment)[0])
    with plain_errors():
        return make_program(sources) if make_program else sources.compile(Program, sources.load())


@dataclass(frozen=True)
class ProgramFiles:
    files: Files
    vertex: Request
    fragment: Request

    def load(self) -> dict[str, Shader]:
        return {"vertex": load_shader(self.vertex, self.files), "fragment": load_shader(self.fragment, self.files)}

    def compile(self, kind: Callable[[str, str], Compiled], stages: dict[str, Shader]) -> Compiled:
        import moderngl

        try:
            return kind(stages["vertex"].text, stages["fragment"].text)
        except moderngl.Error as error:
            raise driver_error(str(error), stages, self.vertex) from None


def driver_error(log: str, stages: dict[str, Shader], request: Request) -> InputError:
    """A driver counts the lines of the expanded text. Point at the file and line that the author wrote."""
    found = DRIVER_ERROR.search(log)
    for name, stage in stages.items():
        if found and f"{name}_shader" in log:
            return stage.line(int(found[1] or found[2])).error(
                found[3], "Correct the GLSL on or just before this line."
            )
    cause = "OpenGL refuses these shaders: " + " ".join(log.split())
    return InputError(request.origin, cause, "Check that the two stages' inputs and outputs match.", request.quote)


def locate(caller: FrameType, path: str) -> tuple[Request, Files]:
    """With no pyproject.toml above the caller, the project is the folder of the script that was started."""
    file = Path(caller.f_code.co_filename).absolute()
    started = Path(getattr(sys.modules["__main__"], "__file__", file)).absolute()
    told = Path(os.environ.get(PROJECT_VARIABLE, ""))
    root = told if told.is_absolute() and file.is_relative_to(told) else nearest_project(file) or started.parent
    origin = Origin((file.relative_to(root) if file.is_relative_to(root) else file).as_posix(), caller.f_lineno)
    return Request(os.fspath(path), origin, linecache.getline(str(file), origin.line)), Files(root)


@contextmanager
def plain_errors() -> Iterator[None]:
    """A bad asset ends the game with the message that the build would give."""
    try:
        yield
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(BAD_INPUT) from None
