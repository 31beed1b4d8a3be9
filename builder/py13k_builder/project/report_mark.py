"""How a report is told from any other page. It holds the whole source, so it must never be bundled."""

from pathlib import Path

MARK = '<meta name="generator" content="py13k report">'
HEAD_BYTES = 300  # the mark is within these


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(HEAD_BYTES)
