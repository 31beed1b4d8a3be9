"""GLSL's comments and tokens."""

import re

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
WORD = re.compile(r"[A-Za-z_][A-Za-z_0-9]*")
VERSION = re.compile(r"\s*#\s*version\s+([0-9]{3})\b[ \t]*(\w*)")

# A number is read as the preprocessor reads it: `0xE+1` is one token there, so `0xE + 1` must keep a space.
TOKEN = re.compile(
    rf"""{WORD.pattern}
    | \.?[0-9] (?: [eE][+-] | [A-Za-z_0-9.] )*
    | <<= | >>= | << | >> | \+\+ | -- | && | \|\| | \^\^ | \#\# | [-+*/%<>=!&|^]= | // | /\*
    | \S""",
    re.VERBOSE,
)


def blank_comments(text: str) -> str:
    """The text with spaces for its comments, so that lines and columns stay where they are."""
    return COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)


def logical_lines(text: str) -> list[str]:
    """The lines as a preprocessor sees them: a comment is one space however long it is.

    Empty lines make up for those that were joined, so each line keeps its number.
    """
    lines, owed = [""], 0
    for piece in re.split(rf"({COMMENT.pattern}|\n)", text, flags=re.DOTALL):
        if piece == "\n":
            lines += [""] * (owed + 1)
            owed = 0
        else:
            owed += piece.count("\n")
            lines[-1] += " " if COMMENT.match(piece) else piece
    return lines + [""] * owed
