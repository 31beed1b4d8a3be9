"""Put each statement of minified code back on the line that it was written on."""

import re
from collections.abc import Iterable

DECORATOR = re.compile(rb"^\t*@", re.MULTILINE)


def on_own_lines(pieces: Iterable[tuple[bytes, int]]) -> bytes:
    """Each piece is a statement's text, up to the next statement's, and its line."""
    text, line = bytearray(), 1
    is_in_one_liner = False  # as after `if x:a`, where a line break would end the block
    for piece, wanted in pieces:
        missing = wanted - len(DECORATOR.findall(piece.partition(b":")[0])) - line
        last = text[text.rfind(b"\n") + 1 :]
        indent = last[: len(last) - len(last.lstrip(b"\t"))]
        if last == indent:
            is_in_one_liner = False
            text[len(text) - len(last) :] = b"\n" * missing + indent
        elif missing > 0 and not is_in_one_liner:
            text[-1:] = (b":" + b"\n" * missing + b"\t" if last.endswith(b":") else b"\n" * missing) + indent
        else:
            is_in_one_liner, missing = is_in_one_liner or last.endswith(b":"), 0
        text += piece
        line += max(missing, 0) + piece.count(b"\n")
        is_in_one_liner &= b"\n" not in piece
    return bytes(text)
