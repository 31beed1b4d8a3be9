"""Build a project, and gather all that the report says of it."""

from dataclasses import dataclass

from py13k_builder.assets.mesh.depths import ModelCosts, model_costs
from py13k_builder.bundle import pipeline
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project
from py13k_builder.project.tuning_file import read_tuning
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.report.kept import KeptName, kept_names
from py13k_builder.tools.report.lines import LineCost, line_costs, shader_texts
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
    models: list[ModelCosts]
    removed: list[Remark]
    kept: list[KeptName]
    savings: dict[tuple[str, int], float]


def gather(project: Project) -> Report:
    """It is the build that `py13k build` makes, though nothing is written."""
    tuning = read_tuning(project.root, project.tuning_file)
    prepared = pipeline.prepare(project)
    build, sources = pipeline.finish(prepared, tuning, by_line=True), prepared.plan.sources
    lines = line_costs(build, shader_texts(project))
    files = listings(sources, Files(project.root), lines)
    own = {listing.file for listing in files if listing.kind == "python"}
    return Report(
        project.output.stem,
        build,
        Verdict(len(build.archive), project.budget),
        lines,
        files,
        model_costs(project, sources, build),
        removals(prepared, files),
        [name for name in kept_names(prepared) if name.file in own],
        savings(build, files, project.config.startup, tuning.model),
    )
