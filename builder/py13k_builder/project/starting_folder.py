"""Tell which folder a game expects to be started from."""

import os
import re
from contextlib import suppress
from pathlib import Path

# The start of a string, up to anything that is filled in later. Reading by eye like this parses no file.
LITERAL = re.compile(rb"""["']([\w. /-]+)(?=["'{%])""")
# `join("..", "art", "ships")` and `Path("..") / "art"` each spell one path, and so do not name `art` by itself.
UPWARDS = re.compile(rb"""["']\.\.["'](?:\)?\s*[,/]\s*["'][\w. /-]+["'])+""")
BETWEEN_PARTS = re.compile(rb"""["']\)?\s*[,/]\s*["']""")
FIRST_ARGUMENT = re.compile(rb"""\(\s*["']([\w. -]+)["'/]""")


def starting_folder(root: Path, script: Path) -> Path:
    """The project's, unless the script lies deeper, and the paths in the code beside it work only from there."""
    own = script.parent
    if own == root:
        return root
    texts: set[str] = set()
    leading: set[str] = set()
    for file in own.rglob("*.py"):
        with suppress(OSError):
            code = UPWARDS.sub(lambda path: b'"..", ' + BETWEEN_PARTS.sub(b"/", path[0]), file.read_bytes())
            texts.update(found.decode() for found in LITERAL.findall(code))
            leading.update(found.decode() for found in FIRST_ARGUMENT.findall(code))
    paths = {path for text in texts for path in (text, text.rpartition("/")[0]) if path.strip(". /") or path == ".."}

    def found_from(folder: Path) -> set[str]:
        places = {path: Path(os.path.abspath(folder / path)) for path in paths}
        return {path for path, place in places.items() if place.is_relative_to(root) and os.path.exists(place)}

    from_own = found_from(own)
    # Beside `../data/map.tmx`, a lone `data` that starts no call is more likely a key or a label than a path.
    labels = {path.split("/")[1] for path in from_own if path.startswith("../")} - leading
    from_root = found_from(root) - (labels - {text.rpartition("/")[0] for text in texts})
    return own if from_own > from_root else root
