"""The line format that .obj and .mtl files share."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from compressor.mesh.model import Colour
from compressor.problems import InputError, Origin, Problem
from compressor.text import decode_text

NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
LARGEST_NUMBER = 1e30  # decoded corners are 32-bit floats


@dataclass(frozen=True)
class Statement:
    """A keyword and the words after it, with continued lines joined and comments gone."""

    origin: Origin
    keyword: str
    words: tuple[str, ...]

    @property
    def name(self) -> str:
        """The words as one name, since names may hold spaces."""
        return " ".join(self.words)

    def problem(self, cause: str, advice: str) -> Problem:
        return Problem(self.origin, cause, advice, f"{self.keyword} {self.name}")

    def error(self, cause: str, advice: str = "Export the model again, or correct this line.") -> InputError:
        return InputError(self.origin, cause, advice, f"{self.keyword} {self.name}")

    def numbers(self) -> list[float]:
        """Every word as a number. Some locales export decimal commas."""
        numbers = []
        for word in self.words:
            number = float(word.replace(",", ".")) if NUMBER.fullmatch(word) else math.nan
            if not abs(number) <= LARGEST_NUMBER:
                raise self.error(f"`{word}` is not a usable number")
            numbers.append(number)
        return numbers


def statements(data: bytes, file: str) -> Iterator[Statement]:
    words: list[str] = []
    first_line = 0
    for number, line in enumerate([*decode_text(data, file).split("\n"), ""], 1):
        if not words:
            first_line = number
        line = without_comment(line).rstrip()
        words += line.removesuffix("\\").split()
        if words and not line.endswith("\\"):
            yield Statement(Origin(file, first_line), words[0].lower(), tuple(words[1:]))
            words = []


def without_comment(line: str) -> str:
    """3ds Max names materials like `Material #25`, so in a name only a free-standing `#` starts a comment."""
    names_something = re.match(r"\s*(o|g|usemtl|newmtl|mtllib)\s", line, re.IGNORECASE)
    return re.split(r"\s#(?:\s|$)" if names_something else "#", line, maxsplit=1)[0]


def to_colour(channels: Sequence[float]) -> Colour:
    """Channels from 0 to 1, as bytes."""
    red, green, blue = (round(255 * min(max(channel, 0), 1)) for channel in channels)
    return red, green, blue
