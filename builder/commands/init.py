"""`py13k init`."""

import os
import shlex
from pathlib import Path

import click

from builder.commands.terminal import PATH, plain_errors, say
from builder.templates import TEMPLATES, start_project


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--template", type=click.Choice(list(TEMPLATES)), default="aether", show_default=True, help="The game to copy."
)
def init(folder: Path, template: str) -> None:
    """Start a project in DIR."""
    with plain_errors():
        start_project(folder, template)
        where = f'"{folder}"' if os.name == "nt" else shlex.quote(str(folder))
        say(f"Copied {template} into {folder}.\n    py13k run {where}\n    py13k build {where}")
