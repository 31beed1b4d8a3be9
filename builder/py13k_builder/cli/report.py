"""`py13k report`."""

import json
import os
from pathlib import Path

import click

from py13k_builder.cli import summary
from py13k_builder.cli.terminal import PATH, budget_option, entry_option, json_option, plain_errors, say, shown, warn
from py13k_builder.project.output import replace_file
from py13k_builder.project.project import open_project
from py13k_builder.project.report_mark import HEAD_BYTES, is_report
from py13k_builder.project.settings import ConfigError
from py13k_builder.tools.check.wording import verdict_line
from py13k_builder.tools.report.findings import gather
from py13k_builder.tools.report.page import page
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import Origin


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@click.option("-o", "--output", metavar="HTML", help="Where to write the page.  [default: dist/NAME-report.html]")
@budget_option
@entry_option
@json_option
def report(path: Path, output: str | None, budget: str | None, entry: str | None, as_json: bool) -> None:
    """Show where the bytes went, line by line, on one page."""
    with plain_errors(as_json), deep_recursion():
        project = open_project(path, entry=entry, budget=budget)
        target = Path(os.path.abspath(output or project.output.with_name(f"{project.output.stem}-report.html")))
        check_target(target, output)
        found = gather(project)
        warn(*found.build.warnings)
        replace_file(target, page(found))
        if as_json:
            lines = [{"file": each.file, "line": each.line, "bytes": each.bytes} for each in found.lines]
            fields = summary.build_json(found.build, found.verdict, target) | {"artifact": str(target), "lines": lines}
            click.echo(json.dumps(fields, indent=2))
        else:
            say(verdict_line(project.output.name, found.verdict))
            say(f"Wrote {shown(target)}.")


def check_target(path: Path, typed: str | None) -> None:
    """A page of the user's own, such as the game's index.html, must not be lost to a slip."""
    if path.is_dir() or (typed or "").endswith(("/", os.sep)):
        raise ConfigError(Origin(str(path)), "the output is a folder", f"Name a file, such as {path / 'report.html'}.")
    if path.exists() and not is_replaceable(path):
        raise ConfigError(Origin(str(path)), "the page would replace a file that is not a report", "Name another file.")


def is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    return not head or is_report(head)
