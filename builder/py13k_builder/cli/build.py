"""`py13k build`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.text import Text

from py13k_builder.bundle.rebuild import Rebuild
from py13k_builder.bundle.result import Result
from py13k_builder.cli import fit_summary, summary
from py13k_builder.cli.terminal import (
    PATH,
    Exit,
    budget_option,
    entry_option,
    json_option,
    plain_errors,
    say,
    shown,
    status,
    warn,
)
from py13k_builder.project.fit_file import fit_text
from py13k_builder.project.identity import obstacle_to_saving, random_letters, settings_with
from py13k_builder.project.options import Options
from py13k_builder.project.output import check_output, is_replaceable, replace_files
from py13k_builder.project.project import Project, open_project
from py13k_builder.project.settings import FIT_FILE, PACKERS, ConfigError
from py13k_builder.project.stages import keeping
from py13k_builder.tools.check import last_build
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.check.wording import verdict_line
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import Origin

# A project that has not changed needs none of the stages, which take longer to import than all else does to run.
if TYPE_CHECKING:
    from py13k_builder.tools.fit.search import Outcome
    from py13k_builder.tools.fit.suggestions import Suggestion


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@budget_option
@click.option("-o", "--output", metavar="ZIP", help="Where to write the zip.  [default: dist/NAME.zip]")
@entry_option
@click.option("--fast", is_flag=True, help="Build in a moment, and larger.")
@click.option("--safe", is_flag=True, help="Keep every attribute and method, under its own name.")
@click.option(
    "--fit", is_flag=True, help="Give up the least of the assets that meets the budget, and save that choice."
)
@click.option("--packer", type=click.Choice(PACKERS), help="How to compress the code.  [default: auto]")
@json_option
def build(
    path: Path,
    budget: str | None,
    output: str | None,
    entry: str | None,
    fast: bool,
    safe: bool,
    fit: bool,
    packer: str | None,
    as_json: bool,
) -> None:
    """Build the zip. PROJECT is a folder or one .py file."""
    with plain_errors(as_json), deep_recursion(), keeping():
        target = Path(output) if output else None
        project = open_project(
            path, entry=entry, budget=budget, output=target, packer=packer, safe=safe, letters=random_letters()
        )
        check_output(project.output, output, "game.zip", "game", is_replaceable)
        if fit and fast:
            cause = "fitting a --fast build would give up more than a full one needs"
            raise ConfigError(Origin("--fit"), cause, "Leave out --fast.")
        fields = fitted_build(project, as_json) if fit else plain_build(project, as_json, fast=fast)
        if as_json:
            click.echo(json.dumps(fields, indent=2))
        if not fields["fits"]:
            sys.exit(Exit.CHECK_SAID_NO)


def plain_build(project: Project, as_json: bool, *, fast: bool) -> dict[str, object]:
    rebuild = Rebuild(project, Options(fast=fast))
    with status():
        result = rebuild.result
    verdict = Verdict(len(result.archive), project.budget)
    fields = deliver(project, result, {}, as_json, fast=fast, is_remembered=True)
    if not as_json and result.remarks:
        say("\n".join(result.remarks))
    conclude(project, result, as_json)
    if not verdict.fits:
        fields["remedies"] = fit_summary.suggestions_json(advise(rebuild, verdict), verdict)
    return fields


def fitted_build(project: Project, as_json: bool) -> dict[str, object]:
    from py13k_builder.tools.fit.search import fit_budget

    with status() as tell:
        outcome = fit_budget(project, tell)
    verdict = Verdict(len(outcome.build.archive), project.budget)
    fields = deliver(
        project, outcome.build.result, fit_file(project, outcome), as_json, fast=False, is_remembered=verdict.fits
    )
    if not as_json and outcome.sacrifices:
        for table in fit_summary.sacrifices_tables(outcome):
            Console().print("", table, "")
    if not verdict.fits:
        say(fit_summary.unfitted_line(outcome, verdict), error=True)
    elif not as_json:
        say(fit_summary.fitted_lines(outcome))
    conclude(project, outcome.build.result, as_json)
    return fields | {"given_up": fit_summary.sacrifices_json(outcome)}


def fit_file(project: Project, outcome: "Outcome") -> dict[Path, bytes | None]:
    """With no choices left, the file goes."""
    if outcome.fit == outcome.saved:
        return {}
    return {project.root / FIT_FILE: fit_text(outcome.fit) if outcome.fit else None}


def deliver(
    project: Project,
    result: Result,
    beside: dict[Path, bytes | None],
    as_json: bool,
    *,
    fast: bool,
    is_remembered: bool,
) -> dict[str, object]:
    """Write the zip, and the files `beside` it, if it fits. Show its parts, and give its JSON."""
    warn(*result.warnings)
    for note in result.notes:
        say(Text.assemble(("note: ", "cyan"), str(note)), error=True)
    verdict = Verdict(len(result.archive), project.budget)
    if result.identity and project.identity.unsaved:
        save_id(project, is_needed=verdict.fits)
    if verdict.fits:
        replace_files(beside | {project.output: result.archive})
    before, now = last_build.recall(project, result.headings, fast=fast), last_build.record_of(project, result.parts)
    if is_remembered:
        last_build.remember(project, now, fast=fast)

    if not as_json:
        Console().print(summary.parts_table(result, last_build.changes(before or now, now)), "")
        say(summary.packer_line(result))
        for line in summary.left_out_lines(result.left_out):
            say(line)
        if result.identity and verdict.fits:
            say(f"Its files and saves will be in {project.players_folder}.")
        if before:
            say(summary.change_line(before, now, fast=fast))
    return summary.build_json(result, verdict, project.output)


def save_id(project: Project, *, is_needed: bool) -> None:
    """An id that is lost after the build would give every version of the game a folder of its own."""
    if not (obstacle := obstacle_to_saving(project.root, project.identity.unsaved)):
        replace_files(settings_with(project.root, project.identity.unsaved))
        say(Text.assemble(("note: ", "cyan"), summary.id_line(project.identity)), error=True)
    elif is_needed:
        raise obstacle


def conclude(project: Project, result: Result, as_json: bool) -> None:
    verdict = Verdict(len(result.archive), project.budget)
    line = verdict_line(shown(project.output), verdict)
    if not verdict.fits:
        say(line + "\n" + summary.over_budget_advice(result), error=True)
    elif not as_json:
        say(line)


def advise(rebuild: Rebuild, verdict: Verdict) -> "list[Suggestion]":
    """The verdict is already out, so Ctrl-C only skips the rest of the advice."""
    from py13k_builder.tools.fit.suggestions import suggestions

    found: list[Suggestion] = []
    if rebuild.options.fast:
        say(fit_summary.FAST_HINT, error=True)
        return found
    with suppress(KeyboardInterrupt), status("Measuring what would fit. Ctrl-C skips this"):
        for suggestion in suggestions(rebuild.build):
            if not found:
                say("Measured by building again:", error=True)
            found.append(suggestion)
            say(fit_summary.suggestion_line(suggestion, verdict), error=True)
        if any(batch.kind.is_lossy and batch.in_use for batch in rebuild.build.assets):
            say(fit_summary.FIT_HINT, error=True)
    return found
