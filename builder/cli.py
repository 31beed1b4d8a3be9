"""The command line."""

import io
import json
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from builder import pipeline, summary
from builder.budget import Verdict, check_zip
from builder.output import check_output, replace_file
from builder.project import open_project
from builder.runner import run_game
from builder.templates import TEMPLATES, start_project
from compressor.problems import InputError, Origin
from py13k.unshipped.config import ConfigError


class Exit(IntEnum):
    FINE = 0
    CHECK_SAID_NO = 1
    BAD_USAGE = 2
    BAD_INPUT = 3
    INTERRUPTED = 130  # the shell's convention; click would give 1, which here means "over budget"


PATH = click.Path(path_type=Path, readable=False)
budget_option = click.option("--budget", metavar="SIZE", help="The most that the zip may weigh: 13k, 1m or 13312.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def say(message: str | Text, *, error: bool = False) -> None:
    Console(stderr=error, soft_wrap=True).print(Text(message) if isinstance(message, str) else message)


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


@contextmanager
def plain_errors(as_json: bool = False) -> Iterator[None]:
    """Turn a failure into its message and exit code."""
    try:
        try:
            yield
        except OSError as error:
            origin = Origin(os.fsdecode(error.filename or "py13k"))
            raise InputError(origin, error.strerror or str(error), "Check the path and its permissions.") from None
    except InputError as error:
        say(str(error), error=True)
        if as_json:
            with suppress(OSError):  # the failure may be that standard output is full
                click.echo(json.dumps(summary.error_json(error.problem)))
        sys.exit(Exit.BAD_USAGE if isinstance(error, ConfigError) else Exit.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except Exception:
        Console(stderr=True).print_exception()
        say("This is a fault in py13k, not in your project. Please report it, with the text above.", error=True)
        sys.exit(Exit.BAD_INPUT)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="py13k", message="py13k %(version)s")
def main() -> None:
    """Pack a readable pygame/OpenGL project into a tiny zip that runs with `python game.zip`."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show every file name


@main.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@budget_option
@click.option("-o", "--output", metavar="ZIP", help="Where to write the zip.  [default: dist/NAME.zip]")
@click.option("--entry", metavar="ENTRY", help="Where the game starts: a file, a module or module:function.")
@json_option
def build(path: Path, budget: str | None, output: str | None, entry: str | None, as_json: bool) -> None:
    """Build the zip. PROJECT is a folder or one .py file."""
    with plain_errors(as_json):
        project = open_project(path, entry=entry, budget=budget, output=Path(output) if output else None)
        check_output(project.output, output)
        result = pipeline.build(project)
        for warning in result.warnings:
            say(Text.assemble(("warning: ", "yellow"), str(warning)), error=True)
        verdict = Verdict(len(result.archive), project.budget)
        if verdict.fits:
            replace_file(project.output, result.archive)

        line = summary.verdict_line(shown(project.output), verdict)
        if as_json:
            click.echo(json.dumps(summary.build_json(result, verdict, project.output), indent=2))
        else:
            Console().print(summary.parts_table(result.parts), "")
        if not verdict.fits:
            say(line + "\n" + summary.over_budget_advice(result.parts), error=True)
            sys.exit(Exit.CHECK_SAID_NO)
        if not as_json:
            say(line)


@main.command()
@click.argument("target", metavar="[PROJECT|ZIP]", type=PATH, default=".")
def run(target: Path) -> None:
    """Play a project from source, or play a zip."""
    with plain_errors():
        sys.exit(run_game(target))


@main.command()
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


@main.command()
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
