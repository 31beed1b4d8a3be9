"""Expand macros and conditionals, to see the tokens that a driver would compile."""

import re
from dataclasses import dataclass
from typing import Any

import pcpp

from compressor.glsl.include import Line, Shader
from compressor.glsl.tokens import TOKEN, logical_lines

VERSION = re.compile(r"\s*#\s*version\s+([0-9]{3})\b\s*(\w*)")
DIRECTIVE = re.compile(r"\s*#\s*(\w*)")
DRIVER_DIRECTIVES = {"", "version", "extension", "pragma", "line", "error"}
MACRO_DIRECTIVES = {"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif"}
# The driver's own macros are unknown here, so a branch on one is read as if it were not defined.
ALWAYS_DEFINED = ("GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH")


@dataclass(frozen=True)
class Token:
    text: str
    line: Line


class Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    def __init__(self, shader: Shader) -> None:
        super().__init__()
        self.shader = shader

    def on_directive_unknown(self, directive: Any, *_: Any) -> bool:
        raise self.shader.line(directive.lineno).error("GLSL has no such directive", "Check its spelling.")

    def on_error(self, file: Any, line: int, message: str) -> None:
        raise self.shader.line(line).error(f"the preprocessor stops here: {message}", "Correct this directive.")


def preprocess(shader: Shader) -> list[Token]:
    lines = logical_lines(shader.text)
    preprocessor = Preprocessor(shader)
    version = VERSION.match("\n".join(lines))
    number, profile = version.groups() if version else ("110", "")
    preprocessor.define(f"__VERSION__ {number}")
    for name in (*ALWAYS_DEFINED, *(["GL_ES"] if profile == "es" or number == "100" else [])):
        preprocessor.define(f"{name} 1")

    preprocessor.parse("\n".join(macro_lines(lines, shader)) + "\n")
    texts: dict[int, str] = {}
    at = 1
    try:
        while token := preprocessor.token():
            at = max(at, token.lineno)
            texts[at] = texts.get(at, "") + str(token.value)
    except (IndexError, AttributeError, ValueError, TypeError, ArithmeticError, RecursionError):  # pcpp, on bad input
        directive = getattr(preprocessor, "lastdirective", None)
        line = shader.line(directive.lineno if directive else at)
        raise line.error("the preprocessor cannot read this line", "Correct this directive or macro.") from None
    return [Token(word, shader.line(at)) for at, text in texts.items() for word in TOKEN.findall(text)]


def macro_lines(code: list[str], shader: Shader) -> list[str]:
    """The lines of `code`, with the directives that only a driver understands left blank."""
    lines = [re.sub(r"\b__FILE__\b", "0", line) for line in code]  # a number in GLSL, and a string in C
    open_ifs = []
    for index, (text, line) in enumerate(zip(code, shader.lines, strict=True)):
        directive = DIRECTIVE.match(text)
        if not directive:
            continue
        name = directive[1]
        if name == "version" and "".join(code[:index]).strip():
            raise line.error("#version must come before everything else", "Move it to the top, and keep only one.")
        if name == "version" and not VERSION.match(text):
            raise line.error("#version needs a number", "Write it as `#version 330 core`.")
        if name in DRIVER_DIRECTIVES:
            lines[index] = ""
        elif name not in MACRO_DIRECTIVES:
            lines[index] = "#unknown"  # an error, but only in a branch that is taken
        elif name.startswith("if"):
            open_ifs.append(line)
        elif name in ("elif", "else", "endif") and not open_ifs:
            raise line.error(f"#{name} has no #if before it", "Add the #if, or remove this line.")
        elif name == "endif":
            open_ifs.pop()
    if open_ifs:
        raise open_ifs[-1].error("this condition never ends", "Close it with #endif.")
    return lines
