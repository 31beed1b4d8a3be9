"""Name the file in which a player keeps a game's unpacked code.

- Nothing runs that the zip does not hold. The zip has 128 bits of the code's SHA-256. A file that is stale, edited, or
  cut short by a kill or by a second copy of the game fails that check, and is unpacked and written again. So it needs
  no lock.
- A home that cannot be written only means unpacking at every start.
- A new version replaces the old. In `~/.cache/py13k-NN`, `NN` is two hexadecimal digits, worked out from the names of
  the entry, of one of its functions or classes, and of one other module. So there are never more than 256 files, and
  all are safe to delete. Two games that share one only unpack more often.
"""

import ast
import zlib

from py13k_builder.project.project import Project
from py13k_builder.scan.module import MAIN
from py13k_builder.scan.sources import Sources


def cache_name(project: Project, sources: Sources) -> str:
    """One of 256, which a game keeps from version to version, so that each replaces the last. Empty for no cache.

    The zip may not depend on the game's id or name. Two games that share a file only unpack more often.
    """
    if not project.config.caches:
        return ""
    entry = sources.modules[MAIN]
    own = (node.name for node in entry.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    others = (module.file for module in sources.modules.values() if module is not entry and not module.is_kit)
    marks = entry.file, min(own, default=""), min(others, default="")
    return f"{zlib.crc32(ascii(marks).encode()) % 256:02x}"
