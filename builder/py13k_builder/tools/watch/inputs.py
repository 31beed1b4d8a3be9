"""What a game is made of, and so which saves matter."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from py13k_builder.assets.kind import AssetKind
from py13k_builder.assets.lowered import lowered_files
from py13k_builder.assets.packing import scan_game
from py13k_builder.assets.registry import KINDS
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project, open_project
from py13k_builder.project.settings import CONFIG_FILE, FIT_FILE
from py13k_builder.project.tool_folders import ENDINGS
from py13k_builder.scan.slots import AssetCall, Request, Slot

COMPANIONS = tuple(ending for kind in KINDS.values() for ending in kind.companions)
# SDL opens sounds and fonts unseen, and an asset does without a missing companion, so any of these may be in use.
MAY_BE_IN_USE = {".wav", ".ogg", ".opus", ".mp3", ".flac", ".mid", ".mod", ".xm", ".ttf", ".otf", ".woff", *COMPANIONS}


@dataclass(frozen=True)
class Target:
    """What the command line names. It is opened again after each save, since that may change the settings."""

    path: Path
    entry: str | None

    def open(self) -> Project:
        return open_project(self.path, entry=self.entry)


@dataclass(frozen=True)
class Inputs:
    """All are paths from the project's folder. What is `hot` can be swapped, unless it is also `fixed` at the start."""

    project: Project
    slots: tuple[Slot, ...]
    fixed: frozenset[str]
    hot: frozenset[str] = frozenset()

    def assets(self) -> Iterator[tuple[AssetKind[Any], AssetCall, Request]]:
        for kind in KINDS.values():
            for call in kind.calls:
                requests = {slot.request.file: slot.request for slot in self.slots if slot.role == call.role}
                yield from ((kind, call, requests[file]) for file in sorted(requests))

    @property
    def slow(self) -> list[tuple[str, str]]:
        """The call and the file of each asset that is worth loading ahead."""
        return [(call.name, request.file) for kind, call, request in self.assets() if kind.is_slow]

    def with_assets(self) -> "Inputs":
        """With the files that the assets are made of now."""
        files: dict[bool, list[str]] = {False: [], True: []}
        for kind, call, request in self.assets():
            files[call.is_hot] += kind.inputs(request, Files(self.project.root))
        fixed, hot = (resolved(self.project, each) for each in files.values())
        return replace(self, fixed=self.fixed | fixed, hot=hot)


def read_inputs(target: Target) -> Inputs:
    """It fails as a build would, on bad settings, syntax or includes, also in code that the game runs only later."""
    project = target.open()
    sources = scan_game(project)
    files = [module.file for module in sources.modules.values()]
    fixed = resolved(project, [CONFIG_FILE, FIT_FILE, *files, *lowered_files(project)])
    return Inputs(project, tuple(sources.slots), fixed).with_assets()


def resolved(project: Project, files: Iterable[str]) -> frozenset[str]:
    """A save through a link is reported under the name of the file itself."""
    root = Path(os.path.realpath(project.root))
    paths = (Path(os.path.realpath(root / Files(root).on_disk(file))) for file in files)
    return frozenset(path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root))


def is_noise(file: str) -> bool:
    """An editor's lock or backup, a tool's cache, or an installed package."""
    parts = PurePosixPath(file).parts
    return file.endswith("~") or any(part.startswith((".", "#")) or part.endswith(ENDINGS) for part in parts)


def may_be_in_use(file: str) -> bool:
    return PurePosixPath(file).suffix.lower() in MAY_BE_IN_USE


def may_mend(file: str, complaint: str) -> bool:
    """Whether a file that the game has never used could be the one that it lacks."""
    path = PurePosixPath(file)
    return path.suffix in (".py", ".pyw") or (bool(path.suffix) and path.name in complaint)
