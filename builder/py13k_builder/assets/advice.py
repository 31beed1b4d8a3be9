"""Suggested settings for files, with the lines of pyproject.toml that make them."""

from collections.abc import Mapping

from py13k_builder.assets.kind import Change
from py13k_builder.project.project import Project
from py13k_builder.project.settings import as_toml


def file_settings(advice: str, table: str, choices: Mapping[str, Mapping[str, object]]) -> Change:
    """`choices` has the settings for each pattern."""

    def apply(project: Project) -> Project:
        for pattern, settings in choices.items():
            project = project.with_rules(table, [pattern], settings)
        return project

    lines = (f"{as_toml(pattern)} = {{ {assignments(settings)} }}" for pattern, settings in choices.items())
    return Change(advice, apply, steps=(f"[tool.py13k.{table}]  # in pyproject.toml", *lines))


def assignments(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{key} = {as_toml(value)}" for key, value in settings.items())
