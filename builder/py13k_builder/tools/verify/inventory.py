"""Which of a project's files go into a fresh copy of it.

- The copy is without `.git`, hidden folders that neither its code nor `include` names, virtual environments,
  `node_modules` and `__pycache__`. Links become plain files and folders. A link to a folder outside the project is left
  empty.
- When PROJECT is one file, the copy has every file and folder beside it whose name occurs in its code. Of the rest it
  has up to 2,000 entries and 50 MB, with a warning if that is not all.
"""

import ast
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.project import Project
from py13k_builder.project.release_record import released_names
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.project.tool_folders import is_tools_folder
from py13k_builder.scan.module import Module
from py13k_compressor.python.program import walk as walk_nodes

# A lone script may lie among anything. This much is copied of what its code does not name.
MOST_BYSTANDERS, MOST_BYSTANDER_BYTES = 2000, 50 * 2**20
PARTIAL = "the script's folder is large, so only part of it was copied. Give the game a folder of its own."


@dataclass(frozen=True)
class Inventory:
    """Files and folders, each folder before its contents."""

    paths: tuple[Path, ...]
    warnings: tuple[str, ...] = ()


def hidden_names(project: Project, modules: Iterable[Module]) -> frozenset[str]:
    """Names such as `.assets` in the game's strings or in `include`."""
    nodes = walk_nodes(*(module.tree for module in modules))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    texts += project.config.items("include") or ()
    return frozenset(name for text in texts for name in re.split(r"[/\\]", text) if name.startswith(".")) - {".git"}


def take_inventory(project: Project, *, is_lone_script: bool, named: frozenset[str] = frozenset()) -> Inventory:
    """Of hidden folders, it has those that are `named`."""
    root, entry = project.root, project.entry.file
    way_in = [root / part for part in reversed(entry.relative_to(root).parents)] + [entry]
    if not is_lone_script:
        return Inventory(tuple(dict.fromkeys([*way_in, *walk(children(root, named), root, named)])))

    paths = dict.fromkeys([*way_in, *named_paths(project)])
    room = MOST_BYSTANDER_BYTES
    warnings: tuple[str, ...] = ()
    for count, path in enumerate(path for path in walk(children(root, named), root, named) if path not in paths):
        if count >= MOST_BYSTANDERS:
            return Inventory(tuple(paths), (PARTIAL,))
        with suppress(OSError):
            size = path.stat().st_size
            if path.is_dir() or size <= room:
                paths[path] = None
                room -= size
            else:
                warnings = (PARTIAL,)
    return Inventory(tuple(paths), warnings)


def named_paths(project: Project) -> Iterator[Path]:
    """What lies beside the entry and is named in its code, or in the code that this brings in."""
    unnamed = {path: words(path.stem) for path in children(project.root)}
    seen, code = {"pyproject", "src", *words(FIT_FILE)}, [project.entry.file]
    while code:
        with suppress(OSError):
            seen |= words(code.pop().read_text(encoding="utf-8", errors="replace"))
        named = [path for path, name in unnamed.items() if name and name <= seen]
        for path in walk(named, project.root):
            unnamed.pop(path, None)
            code += [path] if path.suffix == ".py" else []
            yield path


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def children(folder: Path, named: frozenset[str] = frozenset()) -> list[Path]:
    """Sockets, pipes, broken links, releases and the folders of tools are left out."""
    try:
        released = released_names(folder)
        paths = sorted(path for path in folder.iterdir() if path.name not in released)
    except OSError:
        return []
    return [
        path for path in paths if os.path.isfile(path) or (os.path.isdir(path) and not belongs_to_a_tool(path, named))
    ]


def belongs_to_a_tool(folder: Path, named: frozenset[str]) -> bool:
    return is_tools_folder(folder) or (folder.name.startswith(".") and folder.name not in named)


def walk(paths: Iterable[Path], root: Path, named: frozenset[str] = frozenset()) -> Iterator[Path]:
    """Shallowest first. A link to a folder is followed unless it leaves the project or goes round in a circle."""
    waiting = deque(paths)
    while waiting:
        yield (path := waiting.popleft())
        if path.is_dir() and (not path.is_symlink() or is_inward(path, root)):
            waiting += children(path, named)


def is_inward(link: Path, root: Path) -> bool:
    target = link.resolve()
    return target.is_relative_to(root.resolve()) and not any(
        above.resolve().is_relative_to(target) for above in link.parents
    )
