"""Drop a shader's comments, and every space that separates nothing."""

import re
from itertools import groupby

from py13k_compressor.glsl.tokens import TOKEN, WORD, logical_lines

DEFINE = re.compile(rf"\s*#\s*define\s+({WORD.pattern}(?:\([^)]*\))?)(.*)")


def strip(text: str) -> str:
    """`vec3 a = b - -c;  // why` => `vec3 a=b- -c;`. Each directive keeps a line of its own."""
    lines = logical_lines(text)
    if any("__LINE__" in line for line in lines):
        return text  # its value would change
    defines = [define for line in lines if (define := DEFINE.fullmatch(line))]
    macros = {word for define in defines for word in WORD.findall(define[1])}
    stripped = []
    for is_directive, run in groupby(lines, lambda line: line.lstrip().startswith("#")):
        if is_directive:
            stripped += [strip_directive(line, macros) for line in run]
        else:
            stripped.append(join(" ".join(run), macros))
    result = "\n".join(line for line in stripped if line)
    # A directive is only complete with its line end.
    return result + "\n" if result.rpartition("\n")[2].startswith("#") else result


def strip_directive(line: str, macros: set[str]) -> str:
    if define := DEFINE.fullmatch(line):
        # The space after the name is what tells `#define A (x)` from `#define A(x)`.
        return f"#define {join(define[1], set())} {join(define[2], macros)}".rstrip()
    return "#" + " ".join(line.strip()[1:].split())


def join(code: str, macros: set[str]) -> str:
    """The tokens of `code`, apart only where they were apart and would otherwise read as something else."""
    pieces: list[str] = []
    previous = None
    for token in TOKEN.finditer(code):
        if previous and previous.end() < token.start() and would_merge(previous[0], token[0], macros):
            pieces.append(" ")
        pieces.append(token[0])
        previous = token
    return "".join(pieces)


def would_merge(left: str, right: str, macros: set[str]) -> bool:
    # Some drivers expand macros as text, and would read `a-NEGATIVE` as `a--1`.
    if {left, right} & {"+", "-"} and {left, right} & macros:
        return True
    return TOKEN.findall(left + right) != [left, right]
