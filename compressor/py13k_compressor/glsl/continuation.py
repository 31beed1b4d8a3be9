"""Settle what each `\\` at the end of a line means, so that no driver has to.

GLSL has line continuation from 4.20 and ES 3.00, or with GL_ARB_shading_language_420pack. Before that a `\\` is
ordinary text in a comment, and not allowed in code. Drivers differ: Mesa continues both in every version.
"""

import re

from py13k_compressor.glsl.tokens import COMMENT, VERSION, blank_comments

EXTENSION = re.compile(r"^\s*#\s*extension\s+GL_ARB_shading_language_420pack\s*:\s*(enable|require|warn)", re.MULTILINE)
TRAILING = re.compile(r"(?<!\\)\\+$", re.MULTILINE)
FIRST_DESKTOP, FIRST_ES = 420, 300


def has_continuation(text: str) -> bool:
    code = blank_comments(text)
    version = VERSION.match(code)
    is_late = version and int(version[1]) >= (FIRST_ES if version[2] == "es" else FIRST_DESKTOP)
    return bool(is_late or EXTENSION.search(code))


def spliced(text: str, *, continues_comments: bool) -> str:
    """Continued lines are joined, and empty lines follow them, so that the others keep their numbers.

    Code is continued in every version, since a `\\` can mean nothing else there.
    """
    if "\\" not in text:
        return text
    if not continues_comments:
        text = COMMENT.sub(lambda comment: TRAILING.sub("", comment[0]), text)
    lines, run = list[str](), list[str]()
    for line in (*text.split("\n"), ""):
        run.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            lines += ["".join(run).rstrip("\\"), *[""] * (len(run) - 1)]
            run = []
    return "\n".join(lines[:-1])


def depends_on_driver(text: str) -> bool:
    """Whether drivers disagree on where one of its comments ends."""
    if has_continuation(text):
        return False
    joined, apart = (blank_comments(spliced(text, continues_comments=each)).split() for each in (True, False))
    return joined != apart
