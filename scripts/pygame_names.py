"""Write the list of names that pygame or pygame-ce has or uses, so that a build is safe for the one it does not see.

    python -m scripts.pygame_names PYTHON...

Give one interpreter that has pygame, and one that has pygame-ce.
"""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

from py13k_builder.link.library_names import INSPECTOR, PYGAME_NAMES

HEADER = "# Names in pygame and pygame-ce, from their classes, code and type stubs. Made by scripts/pygame_names.py.\n"
LOCATE = "import pygame, sys; print(*sys.path, pygame.__path__[0], sep='\\n')"
# An event's attributes, and what compiled code reads from an object, are found nowhere but in the binaries' strings.
COMPILED = ("event", "rwobject", "base", "rect", "surface")
# The linker shares the ends of strings, which hides these.
EVENT_NAMES = {"dx", "dy", "file", "size", "start", "text", "value", "x", "y"}
STUB_NAME = re.compile(r"^\s*(?:def )?(\w+)\s*[(:]", re.MULTILINE)


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def names_in(python: str) -> set[str]:
    *folders, package = [line for line in output(python, "-P", "-c", LOCATE).splitlines() if Path(line).exists()]
    without = set(output(python, "-ISB", str(INSPECTOR), "\n".join(folders)).split())
    parts = [f"pygame.{path.name.partition('.')[0]}" for path in Path(package).glob("[a-z]*.pyi")]
    names = set(output(python, "-ISB", str(INSPECTOR), "\n".join(folders), "pygame", *parts).split())
    for stub in Path(package).rglob("*.pyi"):
        names.update(STUB_NAME.findall(stub.read_text(encoding="utf-8")))
    for binary in (path for name in COMPILED for path in Path(package).glob(f"{name}.*.so")):
        names.update(word.decode() for word in re.findall(rb"(?<=\0)[a-z][a-z_]+[a-z](?=\0)", binary.read_bytes()))
    return EVENT_NAMES | {name for name in names - without if not name.startswith(("__", "K_", "KSCAN_"))}


if __name__ == "__main__":
    everything = sorted(set().union(*map(names_in, sys.argv[1:])))
    PYGAME_NAMES.write_text(HEADER + textwrap.fill(" ".join(everything), 120) + "\n")
