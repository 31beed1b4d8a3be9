"""Build a project, and gather all that the report says of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from py13k_builder.assets.registry import FOLDERS
from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.report.kept import KeptName, kept_names
from py13k_builder.tools.report.lines import LineCost, line_costs
from py13k_builder.tools.report.listing import Listing, listings
from py13k_builder.tools.report.removed import Remark, removals
from py13k_builder.tools.report.savings import savings


@dataclass(frozen=True)
class Report:
    name: str
    build: pipeline.Build
    verdict: Verdict
    lines: list[LineCost]
    listings: list[Listing]
    previews: dict[str, Sequence[Any]]  # by their kind's folder
    removed: list[Remark]
    kept: list[KeptName]
    savings: dict[tuple[str, int], float]


def gather(project: Project) -> Report:
    """It is the build that `py13k build` makes, though nothing is written."""
    build = pipeline.build(project, Options(by_line=True))
    prepared, lines = build.prepared, line_costs(build)
    files = listings(prepared.assets, lines)
    previews = {}
    for folder, batch in zip(FOLDERS, build.assets, strict=True):
        costs = {
            part.name: part.packed_bytes for part in build.parts if part.name in batch.in_use and part.packed_bytes
        }
        previews[folder] = batch.kind.previews(batch.in_use, costs, project)
    own = {listing.file for listing in files if listing.kind == "python"}
    return Report(
        project.output.stem,
        build,
        Verdict(len(build.archive), project.budget),
        lines,
        files,
        {folder: found for folder, found in previews.items() if found},
        removals(prepared, files),
        [name for name in kept_names(build.printed.mangler) if name.file in own],
        savings(build, files, prepared.allowance, build.tuning.model),
    )
