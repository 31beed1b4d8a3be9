"""Take out of a game's text what rightly differs between a source and its zip: folders, addresses and tracebacks.

- The game's, home and temporary folders => `<game>`, `~` and `<temp>`.
- `<ships.Ship object at 0x7f3a2c1d0>`, `<function fire at 0x7f3a2c1d0>` => `<Ship object>`, `<function>`.
- A traceback that the game prints => its exception alone: without the message if that may quote code, as an
  `AttributeError`'s does, and as `Exception` if the class is not built in.
- A warning => its kind and text, once. Deprecation, syntax, import and resource warnings are dropped.
- The file, module and line of a log record => `game.py`, `game` and 0.

If the source prints `pid 4711` in one run and `pid 4712` in the next, lines of that shape are compared without their
numbers. If its runs differ in more than numbers, that stream is compared only up to that frame, and that file not at
all.
"""

import builtins
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        # <function Ship.fire at 0x7f3a2c1d0>  =>  <function>
        r"<(function|(?:async_)?generator object|coroutine object) \S+ at 0x[0-9a-fA-F]+>": r"<\1>",
        r"coroutine '\S+' was never awaited": "a coroutine was never awaited",
        r"<bound method \S+ of ": "<bound method of ",
        # <ships.Ship object at 0x7f3a2c1d0>  =>  <Ship object>
        r"<(?:[\w<>]+\.)+(\w+ object at 0x)": r"<\1",
        r"<(class|enum) '(?:[\w<>]+\.)+": r"<\1 '",
        r" at 0x[0-9a-fA-F]{6,}\b": "",
        # Thread-1 (load_level)  =>  Thread-1
        r"\b(Thread-\d+) \(\w+\)": r"\1",
        r"(<temp>[/\\]+tmp)\w{8}": r"\1",
    }.items()
]
MAY_NEED_REWRITES = re.compile("<|0x|Thread-|coroutine")
TRACEBACK = "Traceback (most recent call last):"
STACK_ENTRY = re.compile(r'  File ".*", line -?\d+')
EXCEPTION = re.compile(r"([\w.<>]+)(: .*)?", re.DOTALL)
QUOTE_THE_CODE = NameError, AttributeError, ImportError, TypeError
"""Their messages hold names that may be mangled."""


class Line(NamedTuple):
    """`frame` is the one that was being drawn, if that is known. `note` is shown with the text, but not compared."""

    text: str
    frame: int = 0
    note: str = ""


class Scrubber:
    def __init__(self, places: Mapping[Path, str]) -> None:
        """`places` has what to write for each of one run's own paths."""
        self.names = {spelling: name for path, name in places.items() for spelling in spellings(path)}
        self.paths = re.compile("|".join(map(re.escape, sorted(self.names, key=len, reverse=True))))

    def scrub(self, lines: Iterable[Line]) -> list[Line]:
        return [Line(self.scrub_text(line.text), line.frame) for line in without_stacks(lines)]

    def scrub_text(self, text: str) -> str:
        text = self.paths.sub(lambda found: self.names[found[0]], text)
        if MAY_NEED_REWRITES.search(text):  # few lines do, and there may be a million
            for pattern, replacement in REWRITES:
                text = pattern.sub(replacement, text)
        return text


def spellings(path: Path) -> set[str]:
    return {str(path), path.as_posix(), repr(str(path))[1:-1], json.dumps(str(path))[1:-1]}


def without_stacks(lines: Iterable[Line]) -> Iterator[Line]:
    """Of a traceback, only the first line and the exception stay."""
    in_traceback = in_entry = False
    for line in lines:
        in_entry = bool(STACK_ENTRY.match(line.text)) or (in_entry and line.text.startswith("    "))
        if in_entry or (in_traceback and line.text.startswith("  ")):
            continue
        yield line._replace(text=plain_exception(line.text)) if in_traceback else line
        in_traceback = line.text.rstrip().endswith(TRACEBACK)


def plain_exception(text: str) -> str:
    """`saves.Damaged: too short` => `Exception: too short`, since the game's own class may be renamed."""
    if not (found := EXCEPTION.fullmatch(text.rstrip())):
        return text
    kind = getattr(builtins, found[1], None)
    if not isinstance(kind, type):
        return f"Exception{found[2] or ''}\n"
    return f"{found[1]}\n" if issubclass(kind, QUOTE_THE_CODE) else text
