"""`py13k report`."""

import json
import os
from pathlib import Path

import click

from py13k_builder.cli import summary
from py13k_builder.cli.terminal import PATH, budget_option, entry_option, json_option, plain_errors, say, shown, warn
from py13k_builder.project.output import check_output, replace_file
from py13k_builder.project.project import open_project
from py13k_builder.project.report_mark import is_report
from py13k_builder.tools.check.wording import verdict_line
from py13k_builder.tools.report.findings import gather
from py13k_builder.tools.report.page import page
from py13k_compressor.interpreter_limits import deep_recursion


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
        check_output(target, output, "report.html", "report", lambda file: not file.stat().st_size or is_report(file))
        found = gather(project)
        warn(*found.build.warnings)
        replace_file(target, page(found))
        if as_json:
            lines = [{"file": each.file, "line": each.line, "bytes": each.bytes} for each in found.lines]
            fields = summary.build_json(found.build.result, found.verdict, target) | {
                "artifact": str(target),
                "lines": lines,
            }
            click.echo(json.dumps(fields, indent=2))
        else:
            say(verdict_line(project.output.name, found.verdict))
            say(f"Wrote {shown(target)}.")
