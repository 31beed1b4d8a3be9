"""Build a project only if something has changed."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from py13k_builder.bundle.result import Result
from py13k_builder.project.identity import Identity
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages, observe
from py13k_builder.project.stamps import file_stamps, lately, tree_stamp

if TYPE_CHECKING:
    from py13k_builder.bundle.pipeline import Build


@dataclass(frozen=True)
class Rebuild:
    project: Project
    options: Options

    @cached_property
    def build(self) -> "Build":
        from py13k_builder.bundle import pipeline

        return pipeline.build(self.project, self.options)

    @cached_property
    def result(self) -> Result:
        """An id that is not yet saved differs at each build, but matters only to a game with a folder."""
        project = self.project
        inputs = replace(project, identity=Identity("")) if project.identity.unsaved else project
        result = Stages(project.root).keyed((inputs, self.options), self.observed)
        return result if result.identity in (None, project.identity) else self.build.result

    def observed(self) -> Result:
        root, output, since = self.project.root, self.project.output, lately()
        observe(tree_stamp, root, since, (), output)
        for folder in output.parents:
            if root in folder.parents and folder != root / "dist":  # the game may list it, and so it may be packed
                observe(os.path.isdir, folder)
        # Code and assets may also lie where that does not look.
        sources = self.build.prepared.assets.sources
        files = {*sources.packed_files, *(module.file for module in sources.modules.values() if not module.is_kit)}
        observe(file_stamps, [str(root / file) for file in sorted(files) if not (root / file).is_dir()], since)
        return self.build.result
