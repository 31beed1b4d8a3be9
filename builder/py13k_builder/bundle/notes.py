"""Tell a developer what the build guessed, and which line made it keep names that it could have shortened."""

from collections.abc import Iterator

from py13k_builder.project.project import GUESSED, Project
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.analysis.mangle_safety import MangleSafety

FEW = 10  # so few names are not worth a note


def entry_notes(project: Project) -> Iterator[Problem]:
    if project.entry.setting.origin == GUESSED:
        origin = Origin(project.entry.file.relative_to(project.root).as_posix())
        cause = "the project has no main.py at its top, so the game starts here"
        yield Problem(origin, cause, "To start it elsewhere, set `entry` under [tool.py13k].")


def naming_notes(safety: MangleSafety, sources: Sources) -> Iterator[Problem]:
    escapes = safety.escapes
    if not safety.defined or safety.surroundings.keeps_attributes or sources.by_path:
        return
    if reason := escapes.attributes:
        node, cause = reason.node, reason.cause
        what = "classes, attributes and methods" if escapes.everything else "attributes and methods"
    elif len(safety.defined & escapes.quoted_attributes) > max(len(safety.defined) // 2, FEW):
        node, cause = escapes.errors.quoters[0].node, "this reads an error, whose text may have names in it"
        what = "the attributes and functions that could raise it"
    else:
        return
    module = sources.module_in(safety.index.program.origin(node).file)
    yield module.problem(node, cause, f"So {what} keep their names, which packs larger.")
