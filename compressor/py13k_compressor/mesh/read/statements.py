"""The line format that .obj and .mtl files share."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from py13k_compressor.mesh.read.errors import LARGEST_NUMBER
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.text import decode_text

NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
NOT_IN_A_NUMBER = re.compile(r"[^-+0-9.eE ]")
NAMES_SOMETHING = re.compile(r"\s*(o|g|usemtl|newmtl|mtllib|map_k?d)\s", re.IGNORECASE)
COMMENT = re.compile(r"(?<!1\.)#|#(?!INF|IND|[QS]NAN|IO|QO|J|R)")  # Visual C++ prints `1.#INF` and `-1.#IND`
# As C, Python, JavaScript and Visual C++ print them. Visual C++ rounds the letters as if they were digits.
NOT_FINITE = re.compile(r"[+-]?(nan(\(\w*\))?|inf(inity)?|1[.,]#\w+)", re.IGNORECASE)
MENTIONS_A_FILE = ("mtllib", "map_kd", "map_d")


class Statement(NamedTuple):
    """A keyword and the words after it, with continued lines joined and comments gone.

    `text` is its last line, if it mentions a file.
    """

    file: str
    line: int
    keyword: str
    words: tuple[str, ...]
    text: str = ""

    @property
    def name(self) -> str:
        """The words as one name, since names may hold spaces."""
        return " ".join(self.words)

    def as_written(self, name: str) -> str:
        """A file's name may hold two spaces in a row, or a space that is not ASCII's."""
        found = re.search(r"\s+".join(map(re.escape, name.split())), self.text)
        return found[0] if found else name

    def problem(self, cause: str, advice: str) -> Problem:
        return Problem(Origin(self.file, self.line), cause, advice, f"{self.keyword} {self.name}")

    def error(self, cause: str, advice: str = "Export the model again, or correct this line.") -> InputError:
        return InputError(Origin(self.file, self.line), cause, advice, f"{self.keyword} {self.name}")

    def number(self, word: str) -> float:
        """Some locales export decimal commas."""
        number = float(word.replace(",", ".")) if NUMBER.fullmatch(word) else math.nan
        if not abs(number) <= LARGEST_NUMBER:
            raise self.error(f"`{word}` is not a usable number")
        return number

    def channel(self, word: str) -> float:
        """Part of a colour. Bakers and scanners write NaN or infinity where they found none."""
        if NUMBER.fullmatch(word):
            return float(word.replace(",", "."))
        return math.nan if NOT_FINITE.fullmatch(word) else self.number(word)


def statements(data: bytes, file: str) -> Iterator[Statement]:
    words: list[str] = []
    first_line = 0
    for number, line in enumerate([*decode_text(data, file).split("\n"), ""], 1):
        if not words:
            first_line = number
        line = (without_comment(line) if "#" in line else line).rstrip()
        words += line.removesuffix("\\").split()
        if words and not line.endswith("\\"):
            keyword = words[0].lower()
            yield Statement(file, first_line, keyword, tuple(words[1:]), line if keyword in MENTIONS_A_FILE else "")
            words = []


def without_comment(line: str) -> str:
    """3ds Max names materials like `Material #25`, so in a name only a free-standing `#` starts a comment."""
    return re.split(r"\s#(?:\s|$)" if NAMES_SOMETHING.match(line) else COMMENT, line, maxsplit=1)[0]


def table(rows: Sequence[Statement], columns: int, *, finite: int) -> np.ndarray:
    """The first numbers of each statement, with NaN where it has too few. The first `finite` must be usable."""
    lengths = np.array([len(row.words) for row in rows], np.int64)[:, None]
    places = np.cumsum(lengths, 0) - lengths + np.arange(columns)
    return np.append(all_numbers(rows, finite), np.nan)[np.where(np.arange(columns) < lengths, places, -1)]


def all_numbers(rows: Sequence[Statement], finite: int) -> np.ndarray:
    """Converted in bulk. Only a file with a bad number is read word by word, to name the line."""
    text = " ".join([" ".join(row.words) for row in rows]).replace(",", ".")
    with suppress(ValueError):
        numbers = np.array(list(map(float, text.split())))
        if not NOT_IN_A_NUMBER.search(text) and (np.abs(numbers) <= LARGEST_NUMBER).all():
            return numbers
    return np.array(
        [row.number(word) if at < finite else row.channel(word) for row in rows for at, word in enumerate(row.words)]
    )
