"""`py13k check`."""

import json
import sys
from pathlib import Path

import click

from builder import summary
from builder.budget import check_zip
from builder.commands.terminal import PATH, Exit, budget_option, json_option, plain_errors, say


@click.command()
@click.argument("path", metavar="ZIP", type=PATH)
@budget_option
@json_option
def check(path: Path, budget: str | None, as_json: bool) -> None:
    """Assert that a zip is whole and within its budget."""
    with plain_errors(as_json):
        verdict = check_zip(path, budget)
        if as_json:
            click.echo(json.dumps(summary.verdict_json(verdict), indent=2))
        else:
            say(summary.verdict_line(str(path), verdict), error=not verdict.fits)
        sys.exit(Exit.FINE if verdict.fits else Exit.CHECK_SAID_NO)
