"""What a game is made of, and so which saves matter."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from py13k_builder.assets.mesh.load import load_shader
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project, open_project
from py13k_builder.project.settings import CONFIG_FILE, FIT_FILE
from py13k_builder.scan.asset_calls import Slot
from py13k_builder.scan.sources import scan

# SDL opens sounds and fonts unseen, and a model does without a missing .mtl file, so any of these may be in use.
MAY_BE_IN_USE = {".wav", ".ogg", ".opus", ".mp3", ".flac", ".mid", ".mod", ".xm", ".ttf", ".otf", ".mtl"}
NEVER_SOURCE = {"__pycache__", "site-packages", "node_modules"}


@dataclass(frozen=True)
class Target:
    """What the command line names. It is opened again after each save, since that may change the settings."""

    path: Path
    entry: str | None

    def open(self) -> Project:
        return open_project(self.path, entry=self.entry)


@dataclass(frozen=True)
class Inputs:
    """All are paths from the project's folder. A `stage` can be swapped, unless it is also `fixed` at the start."""

    project: Project
    slots: tuple[Slot, ...]
    fixed: frozenset[str]
    stages: frozenset[str] = frozenset()

    @property
    def models(self) -> list[str]:
        return sorted({slot.request.file for slot in self.slots if slot.kind == "model"})

    def with_includes(self) -> "Inputs":
        """As the shaders have them now."""
        return replace(self, fixed=self.fixed | self.shader_files("shader"), stages=self.shader_files("stage"))

    def shader_files(self, kind: str) -> frozenset[str]:
        requests = {slot.request.file: slot.request for slot in self.slots if slot.kind == kind}
        shaders = (load_shader(request, Files(self.project.root)) for request in requests.values())
        return resolved(self.project, {line.origin.file for shader in shaders for line in shader.lines})


def read_inputs(target: Target) -> Inputs:
    """It fails as a build would, on bad settings, syntax or includes, also in code that the game runs only later."""
    project = target.open()
    sources = scan(project)
    files = [module.file for module in sources.modules.values()]
    files += [slot.request.file for slot in sources.slots if slot.kind == "model"]
    fixed = resolved(project, [CONFIG_FILE, FIT_FILE, *files])
    return Inputs(project, tuple(sources.slots), fixed).with_includes()


def resolved(project: Project, files: Iterable[str]) -> frozenset[str]:
    """A save through a link is reported under the name of the file itself."""
    root = Path(os.path.realpath(project.root))
    paths = (Path(os.path.realpath(root / Files(root).on_disk(file))) for file in files)
    return frozenset(path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root))


def is_noise(file: str) -> bool:
    """An editor's lock or backup, a tool's cache, or an installed package."""
    parts = PurePosixPath(file).parts
    return file.endswith("~") or any(part.startswith((".", "#")) or part in NEVER_SOURCE for part in parts)


def may_be_in_use(file: str) -> bool:
    return PurePosixPath(file).suffix.lower() in MAY_BE_IN_USE


def may_mend(file: str, complaint: str) -> bool:
    """Whether a file that the game has never used could be the one that it lacks."""
    path = PurePosixPath(file)
    return path.suffix in (".py", ".pyw") or (bool(path.suffix) and path.name in complaint)
