"""Find the traceback in what a player pasted."""

import re
from dataclasses import dataclass, replace

from py13k_builder.ingame.runner import crash_report
from py13k_compressor.problems import InputError, Origin

INPUT = Origin("standard input")
# `run` adds where the instruction starts and ends, after the name.
FRAME = re.compile(
    r'(?P<margin>.*?)File ["“](?P<file>[^"”]+)["”], line (?P<line>\d{1,9}), in (?P<name><\w+>|\w+)'
    r"(?: at (?P<start>\d+)-(?P<last>\d+):(?P<end>\d+))?"
)
HEADER = re.compile(r"(Exception Group )?Traceback \(most recent call last\):")
ERROR = re.compile(r"([\w<>]+\.)*([A-Z]\w*|error)(: |$)")
CARETS = re.compile(r"\s*[~^]+")
QUOTING = re.compile(r"^[>\s]*")
REPEATED = "[Previous line repeated"
CHAINING = ("During handling of the above exception", "The above exception was the direct cause")
FENCE = "```"

Span = tuple[int, int, int, int]
"""The first line, its byte, the last line and its byte, as `ast` counts them."""


@dataclass(frozen=True)
class Frame:
    """`details` are the lines that Python printed under it. `bars` is the margin inside an exception group."""

    file: str
    line: int
    name: str
    span: Span | None = None
    details: tuple[str, ...] = ()
    bars: str = ""

    @property
    def path(self) -> str:
        return re.sub(r"[\\/]+", "/", self.file)

    @property
    def quote(self) -> str:
        return self.details[0].strip() if self.details and not CARETS.fullmatch(self.details[0]) else ""

    @property
    def marked(self) -> tuple[int, int] | None:
        """Which characters of the quote have carets. A paste that lost its indentation has lost that too."""
        if len(self.details) != 2 or not CARETS.fullmatch(self.details[1]):
            return None
        indent, start = (len(line) - len(line.lstrip()) for line in self.details)
        return (start - indent, len(self.details[1]) - indent) if start >= indent > 0 else None


Row = Frame | str


def checked(text: str) -> str:
    """A runner's crash report begins with its version."""
    found = re.search(rf"{crash_report.FIRST_LINE} (\d{{1,9}})", text)
    if found and int(found[1]) > crash_report.FORMAT:
        cause = f"this crash report is format {found[1]}, which is for a newer py13k"
        raise InputError(INPUT, cause, "Upgrade py13k.")
    return text


def read_paste(text: str, *, is_whole: bool = False) -> list[Row]:
    """The frames and the lines among them, without quoting or the chatter on either side. Empty if it has no frame.

    A text that `is_whole` came straight from Python, so all that follows the frames is the error's own.
    """
    # Not `splitlines`: a self-extractor's quoted line holds every kind of control character.
    lines = [line.rstrip() for line in re.split(r"\r*\n|\r", text.replace("\xa0", " "))]
    places = [at for at, line in enumerate(lines) if FRAME.match(line)]
    if not places:
        return []
    header = next(filter(None, map(HEADER.search, lines[: places[0]])), None)
    rows: list[Row] = [header[0]] if header else []
    if is_whole:
        rows = [line for line in lines[: places[0]] if line]
    for start, end in zip(places, [*places[1:], len(lines)], strict=True):
        rows += frame_and_rest(lines[start], lines[start + 1 : end], is_last=end == len(lines) and not is_whole)
    return rows


def frame_and_rest(first: str, after: list[str], *, is_last: bool) -> list[Row]:
    found = FRAME.match(first)
    assert found
    margin, line = found["margin"], int(found["line"])
    span = (line, int(found["start"]), int(found["last"]), int(found["end"])) if found["start"] else None
    frame = Frame(found["file"], line, found["name"], span, bars="| " if "|" in margin else "")
    # Whatever stands before each line, such as a log's time, is as wide as it is here.
    stamp = len(margin.rstrip(" |\t")) if margin.strip("> |\t") else 0
    details: list[str] = []
    rest: list[str] = []
    for at, text in enumerate(after):
        bare = QUOTING.sub("", text[stamp:])
        is_indented = not text[stamp : len(margin) + 1].strip("> |\t")
        lost_its_indent = not margin.endswith("  ") and at < 2 and not ERROR.match(bare) and bare != FENCE
        if not bare or bare.startswith(FENCE):
            if is_last and (rest or bare):
                break
        elif not rest and not bare.startswith(REPEATED) and (is_indented or lost_its_indent):
            details.append(text[len(margin) :] if is_indented else bare)
        else:
            rest.append(bare.removesuffix(FENCE))
    return [replace(frame, details=tuple(details)), *rest]
