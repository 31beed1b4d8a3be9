"""Read shaders, and compile them for a game that runs from source."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from py13k_builder.project.files import Files
from py13k_builder.scan.slots import Request
from py13k_compressor.glsl.include import Shader, expand_includes
from py13k_compressor.problems import InputError

if TYPE_CHECKING:
    from py13k.gpu import Program

# Mesa writes `0:12(5): error: ...`, NVIDIA `0(12) : error C1008: ...`, and the others `ERROR: 0:12: ...`.
DRIVER_ERROR = re.compile(r"^(?:ERROR: \d+:(\d+):|\d+[:(](\d+)\S*\s*:[a-z ]* error[^:]*:)\s*(.*)", re.MULTILINE)

Compiled = TypeVar("Compiled")

make_program: "Callable[[ProgramFiles], Program] | None" = None  # set by hot reload, for programs that can swap


def load_shader(request: Request, files: Files) -> Shader:
    return expand_includes(request.read(files), request.file, files.read)


def program_of(sources: "ProgramFiles") -> "Program":
    from py13k.gpu import Program  # only now, so that a simulation can load models without OpenGL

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
