"""`py13k build`."""

import json
import sys
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from builder import pipeline, summary
from builder.budget import Verdict
from builder.commands.terminal import (
    PATH,
    Exit,
    budget_option,
    entry_option,
    json_option,
    plain_errors,
    say,
    shown,
    warn,
)
from builder.headroom import deep_recursion
from builder.output import check_output, replace_file
from builder.project import open_project
from py13k.unshipped.config import PACKERS


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@budget_option
@click.option("-o", "--output", metavar="ZIP", help="Where to write the zip.  [default: dist/NAME.zip]")
@entry_option
@click.option("--fast", is_flag=True, help="Build in a moment, and larger.")
@click.option("--safe", is_flag=True, help="Keep every attribute and method, under its own name.")
@click.option("--packer", type=click.Choice(PACKERS), help="How to compress the code.  [default: auto]")
@json_option
def build(
    path: Path,
    budget: str | None,
    output: str | None,
    entry: str | None,
    fast: bool,
    safe: bool,
    packer: str | None,
    as_json: bool,
) -> None:
    """Build the zip. PROJECT is a folder or one .py file."""
    with plain_errors(as_json), deep_recursion():
        project = open_project(
            path, entry=entry, budget=budget, output=Path(output) if output else None, packer=packer, safe=safe
        )
        check_output(project.output, output)
        result = pipeline.build(project, fast=fast)
        warn(*result.warnings)
        for note in result.notes:
            say(Text.assemble(("note: ", "cyan"), str(note)), error=True)
        verdict = Verdict(len(result.archive), project.budget)
        if verdict.fits:
            replace_file(project.output, result.archive)

        line = summary.verdict_line(shown(project.output), verdict)
        if as_json:
            click.echo(json.dumps(summary.build_json(result, verdict, project.output), indent=2))
        else:
            Console().print(summary.parts_table(result.parts), "")
            say(summary.packer_line(result))
            if result.has_folder:
                say(summary.folder_line(project))
        if not verdict.fits:
            say(line + "\n" + summary.over_budget_advice(result.parts, fast=fast), error=True)
            sys.exit(Exit.CHECK_SAID_NO)
        if not as_json:
            say(line)
