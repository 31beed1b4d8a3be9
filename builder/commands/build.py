"""`py13k build`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from builder import last_build, pipeline, summary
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
from builder.fit import wording
from builder.fit.remedies import Remedy, remedies
from builder.fit.search import Outcome, fit_budget
from builder.headroom import deep_recursion
from builder.identity import obstacle_to_saving, random_letters, settings_with
from builder.output import check_output, replace_files
from builder.pipeline import Build, Prepared
from builder.project import Project, open_project
from compressor.problems import Origin
from py13k.unshipped.config import FIT_FILE, PACKERS, ConfigError
from py13k.unshipped.fitting import fit_text
from py13k.unshipped.tuning import read_tuning


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@budget_option
@click.option("-o", "--output", metavar="ZIP", help="Where to write the zip.  [default: dist/NAME.zip]")
@entry_option
@click.option("--fast", is_flag=True, help="Build in a moment, and larger.")
@click.option("--safe", is_flag=True, help="Keep every attribute and method, under its own name.")
@click.option(
    "--fit", is_flag=True, help="Give up the least of the models that meets the budget, and save that choice."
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
    with plain_errors(as_json), deep_recursion():
        target = Path(output) if output else None
        project = open_project(
            path, entry=entry, budget=budget, output=target, packer=packer, safe=safe, letters=random_letters()
        )
        check_output(project.output, output)
        if fit and fast:
            cause = "fitting a --fast build would give up more than a full one needs"
            raise ConfigError(Origin("--fit"), cause, "Leave out --fast.")
        fields = fitted_build(project, as_json) if fit else plain_build(project, as_json, fast=fast)
        if as_json:
            click.echo(json.dumps(fields, indent=2))
        if not fields["fits"]:
            sys.exit(Exit.CHECK_SAID_NO)


def plain_build(project: Project, as_json: bool, *, fast: bool) -> dict[str, object]:
    tuning = read_tuning(project.root, project.tuning_file)
    prepared = pipeline.prepare(project, fast=fast)
    result = pipeline.finish(prepared, tuning, fast=fast)
    verdict = Verdict(len(result.archive), project.budget)
    fields = deliver(project, result, {}, as_json, fast=fast, is_remembered=True)
    if not as_json and (lowered := wording.lowered_line(prepared)):
        say(lowered)
    conclude(project, result, as_json)
    if not verdict.fits:
        fields["remedies"] = wording.remedies_json(advise(project, prepared, result, fast=fast), verdict)
    return fields


def fitted_build(project: Project, as_json: bool) -> dict[str, object]:
    with status() as tell:
        outcome = fit_budget(project, tell)
    verdict = Verdict(len(outcome.build.archive), project.budget)
    fields = deliver(
        project, outcome.build, fit_file(project, outcome), as_json, fast=False, is_remembered=verdict.fits
    )
    if not as_json and outcome.sacrifices:
        Console().print("", wording.sacrifices_table(outcome), "")
    if not verdict.fits:
        say(wording.unfitted_line(outcome, verdict), error=True)
    elif not as_json:
        say(wording.fitted_lines(outcome))
    conclude(project, outcome.build, as_json)
    return fields | {"given_up": wording.sacrifices_json(outcome)}


def fit_file(project: Project, outcome: Outcome) -> dict[Path, bytes | None]:
    """With no choices left, the file goes."""
    if outcome.fit == outcome.saved:
        return {}
    return {project.root / FIT_FILE: fit_text(outcome.fit) if outcome.fit else None}


def deliver(
    project: Project, result: Build, beside: dict[Path, bytes | None], as_json: bool, *, fast: bool, is_remembered: bool
) -> dict[str, object]:
    """Write the zip, and the files `beside` it, if it fits. Show its parts, and give its JSON."""
    warn(*result.warnings)
    for note in result.notes:
        say(Text.assemble(("note: ", "cyan"), str(note)), error=True)
    verdict = Verdict(len(result.archive), project.budget)
    if result.data and project.identity.unsaved:
        save_id(project, is_needed=verdict.fits)
    if verdict.fits:
        replace_files(beside | {project.output: result.archive})
    before, now = last_build.recall(project, fast=fast), last_build.record_of(project, result.parts)
    if is_remembered:
        last_build.remember(project, now, fast=fast)

    if not as_json:
        Console().print(summary.parts_table(result.parts, last_build.changes(before or now, now)), "")
        say(summary.packer_line(result))
        for line in summary.left_out_lines(result.data.left_out) if result.data else ():
            say(line)
        if result.data and verdict.fits:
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


def conclude(project: Project, result: Build, as_json: bool) -> None:
    verdict = Verdict(len(result.archive), project.budget)
    line = summary.verdict_line(shown(project.output), verdict)
    if not verdict.fits:
        say(line + "\n" + summary.over_budget_advice(result.parts), error=True)
    elif not as_json:
        say(line)


def advise(project: Project, prepared: Prepared, result: Build, *, fast: bool) -> list[Remedy]:
    """The verdict is already out, so Ctrl-C only skips the rest of the advice."""
    verdict, found = Verdict(len(result.archive), project.budget), list[Remedy]()
    with suppress(KeyboardInterrupt), status() as tell:
        tell("Measuring what would fit. Ctrl-C skips this")
        for remedy in remedies(project, prepared, result, fast=fast):
            if not found:
                say("Measured by building again:", error=True)
            found.append(remedy)
            say(wording.remedy_line(remedy, verdict), error=True)
    if prepared.models and not fast:
        say(wording.FIT_HINT, error=True)
    return found


@contextmanager
def status() -> Iterator[Callable[[str], None]]:
    """A line that says what is going on, on a terminal only."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda _: None
        return
    with console.status("") as line:
        yield line.update
