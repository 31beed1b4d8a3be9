"""`py13k run`."""

import sys
from pathlib import Path

import click

from builder.commands.terminal import PATH, plain_errors
from builder.runner import run_game


@click.command()
@click.argument("target", metavar="[PROJECT|ZIP]", type=PATH, default=".")
def run(target: Path) -> None:
    """Play a project from source, or play a zip."""
    with plain_errors():
        sys.exit(run_game(target))
