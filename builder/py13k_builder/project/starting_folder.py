"""Tell which folder a game expects to be started from."""

import os
import re
from contextlib import suppress
from pathlib import Path

# The start of a string, up to anything that is filled in later. Reading by eye like this parses no file.
LITERAL = re.compile(rb"""["']([\w. /-]+)(?=["'{%])""")


def starting_folder(root: Path, script: Path) -> Path:
    """The project's, unless the script lies deeper, and the paths in the code beside it work only from there."""
    own = script.parent
    if own == root:
        return root
    texts: set[str] = set()
    for file in own.rglob("*.py"):
        with suppress(OSError):
            texts.update(found.decode() for found in LITERAL.findall(file.read_bytes()))
    paths = {path for text in texts for path in (text, text.rpartition("/")[0]) if path.strip(". /") or path == ".."}

    def found_from(folder: Path) -> set[str]:
        places = {path: Path(os.path.abspath(folder / path)) for path in paths}
        return {path for path, place in places.items() if place.is_relative_to(root) and os.path.exists(place)}

    from_own = found_from(own)
    return own if from_own - found_from(root) and from_own >= found_from(root) else root
