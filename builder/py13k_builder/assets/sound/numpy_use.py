"""Whether a game has numpy anyway. The two players differ in their last bits, so source and zip must choose alike."""

import ast
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from py13k_builder.assets.packing import scan_game
from py13k_builder.assets.sound import PLAYER
from py13k_builder.project.project import open_project
from py13k_builder.scan.import_reach import Reach, library_reach
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import InputError
from py13k_compressor.sound.features import PACKAGE


def is_players(module: str) -> bool:
    return module == PLAYER or module.startswith(f"{PACKAGE}.")


def has_numpy(sources: Sources) -> bool:
    """Only if every play imports it."""
    empty = ast.Module([], [])
    own = {
        name: replace(module, tree=empty) if is_players(name) else module for name, module in sources.modules.items()
    }
    return library_reach(replace(sources, modules=own)).get("numpy") is Reach.CERTAIN


@cache
def running_game_has_numpy(root: Path) -> bool:
    """That is the project's game, unless another of its scripts was started. One that cannot be built has no zip."""
    started = Path(getattr(sys.modules["__main__"], "__file__", None) or root).absolute()
    file = started.relative_to(root).as_posix() if started.is_relative_to(root) and started.is_file() else None
    for entry in dict.fromkeys((None, file)):
        with suppress(InputError):
            sources = scan_game(open_project(root, entry=entry))
            if not file or any(module.file == file for module in sources.modules.values()):
                return has_numpy(sources)
    return False
