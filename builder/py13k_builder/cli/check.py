"""`py13k check`."""

import json
import sys
from pathlib import Path

import click

from py13k_builder.cli import gate_summary, summary
from py13k_builder.cli.terminal import PATH, Exit, budget_option, json_option, plain_errors, say
from py13k_builder.project.settings import ConfigError, Setting
from py13k_builder.tools.check.baseline import read_baseline
from py13k_builder.tools.check.budget import Growth, check_zip, growth_limit, passes
from py13k_builder.tools.check.wording import verdict_line
from py13k_compressor.problems import Origin


@click.command()
@click.argument("path", metavar="ZIP", type=PATH)
@budget_option
@click.option("--baseline", metavar="JSON", type=PATH, help="Saved --json output, to compare the size with.")
@click.option(
    "--max-growth", metavar="SIZE", help="The most that the zip may have grown since the baseline; 0 or more."
)
@json_option
@click.option("--markdown", is_flag=True, help="Print a table for a pull request and nothing else.")
def check(
    path: Path, budget: str | None, baseline: Path | None, max_growth: str | None, as_json: bool, markdown: bool
) -> None:
    """Assert that a zip is whole, within its budget, and has not grown too much."""
    with plain_errors(as_json):
        if as_json and markdown:
            raise ConfigError(Origin("--markdown"), "it cannot share standard output with --json", "Choose one.")
        limit = None if max_growth is None else growth_limit(Setting(max_growth, Origin("--max-growth")))
        if limit is not None and baseline is None:
            advice = "Save one with `py13k check ZIP --json > size.json`, and add `--baseline size.json`."
            raise ConfigError(Origin("--max-growth"), "there is no baseline to measure growth from", advice)
        verdict = check_zip(path, budget)
        growth = Growth(verdict.size, read_baseline(baseline).size, limit) if baseline else None
        passed = passes(verdict, growth)

        if as_json:
            fields = summary.verdict_json(verdict) | (gate_summary.growth_json(verdict, growth) if growth else {})
            click.echo(json.dumps(fields, indent=2))
        if markdown:
            click.echo(gate_summary.verdict_table(path.as_posix(), verdict, growth), nl=False)
        # A table usually goes to a file, so the log still has to say why the check failed.
        if not as_json and not (markdown and passed):
            say(verdict_line(str(path), verdict), error=not passed)
            if growth:
                say(gate_summary.growth_line(growth), error=not passed)
        sys.exit(Exit.FINE if passed else Exit.CHECK_SAID_NO)
