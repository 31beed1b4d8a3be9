"""The distributions that a player must install.

`python -m py13k_builder.bundle.requirements ROOT ENTRY` prints those that this Python lacks, as JSON, for the launcher.

- An import that is reached in every play, also through calls and lazily imported modules. Without the library: the
  message, before the game starts. In `requires`: yes.
- An import that is reached only in some, or after the game may have added to `sys.path` or run pip. Without the
  library: the game starts. The message replaces the traceback if that import fails. In `requires`: yes.
- An import that is in a `try` that catches its failure, behind a test of the platform or `TYPE_CHECKING`, or
  tree-shaken. Without the library: whatever the game does. In `requires`: no.

pygame and pygame-ce both satisfy `import pygame`. A player with neither is told `pygame-ce` from Python 3.14, or if the
game uses what only that has, such as `FRect`. `pygame.surfarray` and `sndarray` count as imports of numpy.
"""

import ast
import json
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from py13k_builder.assets.packing import scan_game
from py13k_builder.project.finder import is_available
from py13k_builder.project.project import open_project
from py13k_builder.scan.distributions import PACKAGES
from py13k_builder.scan.import_reach import IMPORTERS, PYGAME_CE, USES_NUMPY, Reach, library_reach
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.analysis.libraries import PYTHON_2
from py13k_compressor.python.program import walk

BUILT_ON_PYGAME_CE = ("pygame_gui",)


@dataclass(frozen=True)
class Requirement:
    """Unless it `is_certain`, a play may get by without it, and so must be allowed to start."""

    module: str
    distribution: str
    is_certain: bool


def requirements(sources: Sources, words: frozenset[str] | None = None) -> tuple[Requirement, ...]:
    """`words` is what the code mentions after tree shaking. A module that the game writes itself is no library."""
    needed = {module: reach for module, reach in library_reach(sources).items() if reach > Reach.OPTIONAL}
    needs_ce = needed.pop(PYGAME_CE, None) or not needed.keys().isdisjoint(BUILT_ON_PYGAME_CE)
    names = {"pygame": PYGAME_CE if needs_ce else "pygame"}
    if words is not None and words.isdisjoint(IMPORTERS):
        surviving = words if words.isdisjoint(USES_NUMPY) else words | {"numpy"}
        needed = {module: reach for module, reach in needed.items() if module in surviving}
    needed = {module: reach for module, reach in needed.items() if f"{module}.py" not in sources.mentions.parts}
    needed = {module: reach for module, reach in needed.items() if not is_from_python_2(module, sources)}
    is_open = bool(needed) and may_supply_its_own(sources)
    return tuple(
        Requirement(module, names.get(module) or distribution(module), reach == Reach.CERTAIN and not is_open)
        for module, reach in needed.items()
    )


def is_from_python_2(name: str, sources: Sources) -> bool:
    """`import StringIO`, or `import tokens` for a module of the same package. To pip, these are strangers' packages."""
    is_sibling = any(f"{module.package}.{name}" in sources.modules for module in sources.modules.values())
    return (name in PYTHON_2 or is_sibling) and name not in PACKAGES and not is_available(name)


def may_supply_its_own(sources: Sources) -> bool:
    """Whether a library that cannot be found at the start could be there by the time that it is imported."""
    if sources.by_path or (sources.needs_path and any(change.is_change for change in sources.path_changes)):
        return True
    for node in walk(*(module.tree for module in sources.modules.values() if not module.is_kit)):
        match node:
            case ast.Constant("pip") | ast.alias("pip") | ast.Attribute(ast.Name("sys"), "modules" | "meta_path"):
                return True
            case ast.Call(ast.Attribute(ast.Name("os" | "subprocess")), [command, *_]):
                if re.search(r"\bpip3? install\b", ast.unparse(command)):
                    return True
    return False


def distribution(module: str) -> str:
    """The table goes first, so that the usual libraries give the same bytes whatever is installed."""
    if module in PACKAGES:
        return PACKAGES[module]
    installed = set(installed_distributions().get(module, ()))
    return installed.pop() if len(installed) == 1 else module


@cache
def installed_distributions() -> Mapping[str, list[str]]:
    from importlib.metadata import packages_distributions  # slow to import, and seldom needed

    return packages_distributions()


def check_constants(needed: tuple[Requirement, ...]) -> dict[str, object]:
    """For `boot/package_check.py`."""
    needed = tuple(sorted(needed, key=lambda each: each.module != "pygame"))  # it looks for pygame in first place
    modules, names = tuple(each.module for each in needed), tuple(each.distribution for each in needed)
    certain = tuple(each.module for each in needed if each.is_certain)
    return {
        "MODULES": modules,
        "DISTRIBUTIONS": names if names != modules else (),
        "CHOOSES_PYGAME": "pygame" in names,
        "CERTAIN": certain,
        "ALL_ARE_CERTAIN": certain == modules,
    }


def missing_here(root: Path, entry: str) -> dict[str, str]:
    needed = requirements(scan_game(open_project(root, entry=entry)))
    # "pygame" stands for either, and PACKAGES has the one that this Python can install.
    return {
        each.module: PACKAGES["pygame"] if each.distribution == "pygame" else each.distribution
        for each in needed
        if not find_spec(each.module)
    }


if __name__ == "__main__":
    print(json.dumps(missing_here(Path(sys.argv[1]), sys.argv[2])))
