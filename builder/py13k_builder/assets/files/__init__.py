"""Data files, which ship as they are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from py13k_builder.assets.kind import AssetKind

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.project.project import Project
    from py13k_builder.scan.sources import Sources
    from py13k_compressor.python.program import Program


class DataFiles(AssetKind[None]):
    name, heading, colour = "data", "Data files", "#8fc45a"

    def folder(self, project: Project, sources: Sources, program: Program, *, on_disk: bool) -> GameFolder | None:
        from py13k_builder.assets.files.choice import choose_data

        return choose_data(project, sources, program, on_disk=on_disk)


KIND = DataFiles()
