"""Expand `#include`, remembering where each line came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from py13k_compressor.glsl.continuation import has_continuation, spliced
from py13k_compressor.glsl.tokens import COMMENT, blank_comments
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import Reader, beside, decode_text

INCLUDE = re.compile(r"\s*#\s*include\b(.*)")
INCLUDE_EXTENSION = re.compile(r"\s*#\s*extension\s+GL_(GOOGLE_include_directive|ARB_shading_language_include)\b.*")
DEEPEST_INCLUDE = 32
MOST_LINES = 100_000
MOST_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Line:
    origin: Origin
    text: str

    def error(self, cause: str, advice: str) -> InputError:
        return InputError(self.origin, cause, advice, self.text)


@dataclass(frozen=True)
class Shader:
    """A shader with its includes in place, and its continued lines joined."""

    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        """moderngl obeys an `#include` even in a comment, which is the only place where one can be left."""
        return "\n".join(line.text for line in self.lines).replace("#include", "# include")

    def line(self, number: int) -> Line:
        """The line that a driver calls `number`. moderngl has stripped the blank ones from the start of `text`."""
        number += next((at for at, line in enumerate(self.lines) if line.text.strip()), 0)
        return self.lines[min(max(number, 1), len(self.lines)) - 1]


def shader_of(text: str) -> Shader:
    """One that is in no file, and includes none."""
    plain = re.sub(r"\r\n?", "\n", text)
    lines = spliced(plain, continues_comments=has_continuation(plain)).split("\n")
    return Shader(tuple(Line(Origin(""), line) for line in lines))


def expand_includes(data: bytes, file: str, read: Reader) -> Shader:
    """An included path is looked up beside the file that names it, then as it stands."""
    continues = has_continuation(decode_text(data, file))
    shader = Shader(tuple(expand(data, (file,), read, Total(file), continues)))
    if not continues and has_continuation(shader.text):  # an included file has the #version or the #extension
        return Shader(tuple(expand(data, (file,), read, Total(file), True)))
    return shader


@dataclass
class Total:
    """Of a shader and its includes. Each file is counted before any work is done on it."""

    file: str
    lines: int = 0
    characters: int = 0

    def add(self, text: str) -> None:
        self.lines += text.count("\n") + 1
        self.characters += len(text)
        for count, most, unit in (self.lines, MOST_LINES, "lines"), (self.characters, MOST_CHARACTERS, "characters"):
            if count > most:
                cause = f"with its includes, this shader has over {most:,} {unit}"
                raise InputError(Origin(self.file), cause, "Include each file once.")


def expand(data: bytes, chain: tuple[str, ...], read: Reader, total: Total, continues_comments: bool) -> Iterator[Line]:
    text = decode_text(data, chain[-1]).removesuffix("\n")
    total.add(text)
    text = spliced(text, continues_comments=continues_comments)
    lines = [Line(Origin(chain[-1], number), line) for number, line in enumerate(text.split("\n"), 1)]
    for comment in COMMENT.finditer(text):
        if comment[0].startswith("/*") and not comment[0][2:].endswith("*/"):
            raise lines[text.count("\n", 0, comment.start())].error("this comment never ends", "Close it with `*/`.")

    for line, code in zip(lines, blank_comments(text).split("\n"), strict=True):
        directive = INCLUDE.fullmatch(code)
        if not directive and not INCLUDE_EXTENSION.fullmatch(code):
            yield line
            continue
        # A comment may end before the directive or begin after it; both halves must stay.
        before, after = line.text[: code.index("#")], line.text[len(code.rstrip()) :]
        if before.strip():
            yield Line(line.origin, before)
        if directive:
            included, file = fetch(directive[1].strip().strip('"<>'), line, chain, read)
            yield from expand(included, (*chain, file), read, total, continues_comments)
        yield Line(line.origin, after)


def fetch(path: str, line: Line, chain: tuple[str, ...], read: Reader) -> tuple[bytes, str]:
    if not path:
        raise line.error("#include names no file", 'Write it as `#include "noise.glsl"`.')
    if len(chain) > DEEPEST_INCLUDE:
        raise line.error(f"includes nest more than {DEEPEST_INCLUDE} deep", "Include the files side by side.")
    reasons = []
    for file in beside(chain[-1], path), beside("", path):
        try:
            data = read(file)
        except OSError as error:
            reasons.append(error.strerror)
            continue
        if file in chain:
            circle = " -> ".join((*chain[chain.index(file) :], file))
            raise line.error(f"the includes go round in a circle: {circle}", "Move what they share into a new file.")
        return data, file
    advice = "Give its path from this shader's folder, or from the project's."
    raise line.error(f"cannot include {path}: {reasons[0]}", advice)
