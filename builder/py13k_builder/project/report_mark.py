"""How a report is told from any other page. It holds the whole source, so it must never travel in a zip."""

MARK = '<meta name="generator" content="py13k report">'
HEAD_BYTES = 300  # the mark is within these


def is_report(head: bytes) -> bool:
    return MARK.encode() in head[:HEAD_BYTES]
