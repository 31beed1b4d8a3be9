"""Write a traceback again, in terms of the source."""

import textwrap
from collections.abc import Iterator

from py13k_builder.tools.trace.locate import Place, Reading
from py13k_builder.tools.trace.messages import Translator
from py13k_builder.tools.trace.paste import CHAINING, REPEATED, Frame, Row

MOST_QUOTED = 8


def rewritten(reading: Reading) -> str:
    places, translator = reading.places, Translator(reading.build)
    lines: list[str] = []
    latest: list[Place] = []
    last_frame = -1
    for at, row in enumerate(reading.rows):
        if isinstance(row, Frame):
            latest, last_frame = places.get(at, []), at
            if at not in reading.extractors and not is_runpy(row):
                shown = source_frame(reading, latest) if latest else library_frame(row)
                lines += [f"{row.bars}  {line}" for line in shown]
        elif last_frame not in reading.extractors:  # what follows that is its data
            lines += spaced(translator.translate(row, latest))
    return printable(lines)


def as_packed(rows: list[Row]) -> str:
    """The traceback as it is, but for the self-extractor's data."""
    lines: list[str] = []
    for row in rows:
        lines += [f"{row.bars}  {line}" for line in library_frame(row)] if isinstance(row, Frame) else spaced(row)
    return printable(lines)


def is_runpy(frame: Frame) -> bool:
    return frame.file == "<frozen runpy>" or frame.path.endswith("/runpy.py")


def spaced(row: str) -> list[str]:
    return ["", row, ""] if row.startswith(CHAINING) else [f"  {row}" if row.startswith(REPEATED) else row]


def library_frame(frame: Frame) -> Iterator[str]:
    yield f'File "{frame.file}", line {frame.line}, in {frame.name}'
    if not frame.quote.startswith("exec(vars()"):
        yield from (detail if detail.startswith(" ") else f"  {detail}" for detail in frame.details)


def source_frame(reading: Reading, places: list[Place]) -> Iterator[str]:
    """Several places share a line where statements of different modules or functions were joined."""
    for at, place in enumerate(places):
        if not place.first or place.file not in reading.build.lines:
            yield f"In py13k's {place.file}" if not place.first else f'In the packed form of "{place.file}"'
            continue
        numbers = f"line {place.first}" if place.first == place.last else f"lines {place.first}-{place.last}"
        yield f'{"or " if at else ""}File "{place.file}", {numbers}, in {place.function}'
        lines = reading.build.lines[place.file][place.first - 1 : place.last]
        if len(lines) <= (MOST_QUOTED if len(places) == 1 else 1):
            yield from (f"  {line}" for line in textwrap.dedent("\n".join(lines)).split("\n") if line.strip())


def printable(lines: list[str]) -> str:
    """A stranger's text must not reach the terminal as control codes."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line.expandtabs(4)) for line in lines)
