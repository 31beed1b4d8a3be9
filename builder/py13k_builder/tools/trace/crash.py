"""Trace the crash of a zip under `run`, where each frame's very instruction is known."""

import os
from contextlib import suppress
from pathlib import Path

from py13k_builder.project.files import nearest_project
from py13k_builder.project.project import Project, open_project
from py13k_builder.tools.trace.locate import read
from py13k_builder.tools.trace.paste import Row
from py13k_builder.tools.trace.rebuild import rebuilds
from py13k_builder.tools.trace.rewrite import rewritten
from py13k_builder.tools.trace.zipped import read_code
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import InputError


def projects_at_hand(archive: Path) -> list[Project]:
    """The one that the zip lies in, and the current folder. A script named like the zip is a project too."""
    archive = Path(os.path.abspath(archive))
    folders = archive.parent, archive.parent.parent, nearest_project(archive), Path.cwd()
    found: dict[tuple[Path, Path], Project] = {}
    for folder in dict.fromkeys(filter(None, folders)):
        for path in folder / f"{archive.stem}.py", folder:
            with suppress(InputError, OSError):
                project = open_project(path)
                found.setdefault((project.root, project.entry.file), project)
    return sorted(found.values(), key=lambda project: project.output != archive)


@deep_recursion()
def traced(archive: Path, rows: list[Row], projects: list[Project]) -> str | None:
    """None unless one of the projects builds to the very code that is in the zip."""
    if not (zipped := read_code(archive)):
        return None
    for project in projects:
        with suppress(InputError, OSError):  # a source that no longer builds is not the zip's
            for build in rebuilds(project):
                if build.code.text == zipped.code:
                    return rewritten(read(build, rows))
    return None
