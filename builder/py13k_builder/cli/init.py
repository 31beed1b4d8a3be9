"""`py13k init`."""

import os
import shlex
from pathlib import Path

import click

from py13k_builder.cli.terminal import PATH, plain_errors, say
from py13k_builder.tools.init.templates import start_project, templates
from py13k_builder.tools.init.workflow import WORKFLOW_FILE, installed_source


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--template", type=click.Choice(list(templates())), default="starter", show_default=True, help="The game to copy."
)
def init(folder: Path, template: str) -> None:
    """Start a project in DIR."""
    with plain_errors():
        source = installed_source()
        start_project(folder, template, source)
        where = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
        say(f"Copied {template} into {folder}.\n    py13k run {where}\n    py13k build {where}")
        if not source:
            say(f"Before you push it to GitHub, say where py13k comes from at FILL IN in {folder / WORKFLOW_FILE}.")
