"""A pattern is a text in which a wildcard stands for each part that only running the game would tell.

The wildcards are characters of their own, so that `posixpath` and `str` work on a pattern as they do on a path.
"""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from py13k_compressor.text import caseless

ANY = "\x01"
NAME = "\x02"  # any text with no slash
NUMBER = "\x03"
DATA = "\x04"  # a text that was read from a file
ELSEWHERE = "\x05"  # an absolute path outside the project, such as the home folder
FIRST_ARGUMENT, MOST_ARGUMENTS = 0xF0000, 0xFFFD  # each of these stands for a part of the command line

OUTSIDE = f"/{ELSEWHERE}"
ARGUMENTS = f"{chr(FIRST_ARGUMENT)}-{chr(FIRST_ARGUMENT + MOST_ARGUMENTS)}"
WILDCARD = re.compile(f"[\x01-\x05{ARGUMENTS}]")
SPANNING = re.compile(f"[{ANY}{DATA}{ARGUMENTS}]")  # those that may hold a slash
RUN = re.compile(f"[{ANY}{NAME}{NUMBER}{DATA}]{{2,}}")
MOST_COMBINATIONS, MOST_WILDCARDS, LONGEST = 4096, 6, 1024


def literal(text: str) -> str:
    return WILDCARD.sub(NAME, text) if len(text) <= LONGEST else ANY


def is_literal(pattern: str) -> bool:
    return not WILDCARD.search(pattern)


@lru_cache(2**14)
def tidy(pattern: str) -> str:
    """Wildcards side by side become one. The time to match grows as a power of their number, so that is limited."""
    pattern = RUN.sub(lambda run: ANY if SPANNING.search(run[0]) else NAME if NAME in run[0] else NUMBER, pattern)
    places = [found.start() for found in WILDCARD.finditer(pattern)]
    if len(places) > MOST_WILDCARDS:
        pattern = pattern[: places[0]] + ANY + pattern[places[-1] + 1 :]
    return pattern if len(pattern) <= LONGEST else ANY


def combine(parts: Iterable[Collection[str]], join: Callable[[str, str], str] = str.__add__) -> set[str]:
    """Every way to join one option from each part."""
    found = {""}
    for options in parts:
        if len(found) * len(options) > MOST_COMBINATIONS and min(len(found), len(options)) > 1:
            options = {ANY}
        found = {tidy(join(start, option)) for start in found for option in options}
    return found


def joined(parts: Iterable[Collection[str]]) -> set[str]:
    return combine(parts, posixpath.join)


def slashed(pattern: str) -> str:
    return pattern.replace("\\", "/")


def parent(pattern: str) -> str:
    folder, base = posixpath.split(slashed(pattern))
    if pattern == OUTSIDE:
        return OUTSIDE
    if found := SPANNING.search(base):
        return posixpath.join(folder, ANY if found.start() else found[0])
    return folder


def base_name(pattern: str) -> str:
    base = posixpath.basename(slashed(pattern))
    *_, last = 0, *(found.start() for found in SPANNING.finditer(base))
    return base[last:].replace(ELSEWHERE, NAME)


def split_ending(pattern: str) -> tuple[str, str]:
    """As `splitext`. A wildcard at the end may hold the ending, or part of it."""
    stem, ending = posixpath.splitext(pattern)
    if is_literal(ending) and (ending or is_literal(posixpath.basename(stem))):
        return stem, ending
    return (tidy(stem + NAME) if ending else stem.replace(DATA, ANY)), NAME


def from_glob(pattern: str) -> str:
    pattern = re.sub(r"\*\*/?", ANY, slashed(pattern).replace(DATA, ANY))
    return tidy(re.sub(r"[*?]|\[[^/\]]+\]", NAME, pattern))


def normal(pattern: str) -> str:
    """Without `.` and `..`. Above a wildcard that may hold slashes, any folder could lie."""
    parts: list[str] = []
    pattern = slashed(pattern)
    for part in pattern.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            if SPANNING.search(last := parts.pop()) or last == ELSEWHERE:
                parts.append(last if last == ELSEWHERE else ANY)
        elif part not in ("", "."):
            parts.append(part)
    return "/" * pattern.startswith("/") + "/".join(parts)


def regex(pattern: str) -> re.Pattern[str]:
    """For `caseless` names, since a game from Windows or macOS may spell its files in another case."""
    text = re.escape(caseless(SPANNING.sub(ANY, pattern)))
    text = re.sub(f"(?<![^/]){ANY}/", "(?:.*/)?", text)  # it may be empty, or `.`
    return re.compile(text.replace(ANY, ".*").replace(NAME, "[^/]*").replace(NUMBER, r"[-+ ]*\d[-+\d.,_]*"), re.DOTALL)
