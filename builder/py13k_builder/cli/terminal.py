"""What all commands share: exit codes, common flags, and how messages and failures are shown."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import click
from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.table import Table
from rich.text import Text

from py13k_builder.project.progress import reported_to
from py13k_builder.project.settings import ConfigError
from py13k_builder.tools.check.baseline import JSON_FORMAT
from py13k_compressor.problems import InputError, Origin, Problem


class Exit(IntEnum):
    FINE = 0
    CHECK_SAID_NO = 1
    BAD_USAGE = 2
    BAD_INPUT = 3
    INTERRUPTED = 130  # the shell's convention; click would give 1, which here means "over budget"


PATH = click.Path(path_type=Path, readable=False)
budget_option = click.option("--budget", metavar="SIZE", help="The most that the zip may weigh: 13k, 1m or 13312.")
entry_option = click.option(
    "--entry", metavar="ENTRY", help="Where the game starts: a file, a module or module:function."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")


def say(message: str | Text, *, error: bool = False) -> None:
    Console(stderr=error, soft_wrap=True).print(Text(message) if isinstance(message, str) else message)


def warn(*warnings: str | Problem) -> None:
    for warning in warnings:
        say(Text.assemble(("warning: ", "yellow"), str(warning)), error=True)


@contextmanager
def status(task: str = "Building") -> Iterator[Callable[[str], None]]:
    """A line that says what is going on, and at which stage, on a terminal only. It gives a way to change the task."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda _: None
        return
    tasks = [task]
    with console.status(task) as line, reported_to(lambda stage: line.update(Text(f"{tasks[-1]}: {stage}"))):
        yield tasks.append


@dataclass(frozen=True)
class Name:
    """A path in a table. If it is too long for its column, it breaks after a slash, or else between words."""

    text: str

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, cell_len(self.text))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line, width = "", options.max_width
        indent = " " * (len(self.text) - len(self.text.lstrip()) + 2)
        for part in re.split(r"(?<=/)", self.text):
            for word in [part] if cell_len(indent + part) <= width else re.split(r"(?<=[^\s_-][\s_-])|(?=\.)", part):
                if line.strip() and cell_len(line + word) > width:
                    yield Text(line, overflow="fold")
                    line = indent
                line += word
        yield Text(line, overflow="fold")


def figures_table(subject: str, *headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(subject, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def error_json(problem: Problem) -> dict[str, object]:
    place = {"file": problem.origin.file, "line": problem.origin.line or None}
    advice = "\n".join([problem.advice, *problem.choices])
    return {"format": JSON_FORMAT, "error": place | {"cause": problem.cause, "advice": advice}}


@contextmanager
def plain_errors(as_json: bool = False) -> Iterator[None]:
    """Turn a failure into its message and exit code."""
    try:
        try:
            yield
        except OSError as error:
            origin = Origin(os.fsdecode(error.filename or "py13k"))
            raise InputError(origin, error.strerror or str(error), "Check the path and its permissions.") from None
        except UnicodeEncodeError as error:
            if sys.getfilesystemencoding() == "utf-8":
                raise
            cause = "this locale cannot spell that name"
            raise InputError(Origin(error.object), cause, "Use a UTF-8 locale, or set PYTHONUTF8=1.") from None
    except InputError as error:
        say(str(error), error=True)
        if as_json:
            with suppress(OSError):  # the failure may be that standard output is full
                click.echo(json.dumps(error_json(error.problem)))
        sys.exit(Exit.BAD_USAGE if isinstance(error, ConfigError) else Exit.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except Exception:
        Console(stderr=True).print_exception()
        say("This is a fault in py13k, not in your project. Please report it, with the text above.", error=True)
        sys.exit(Exit.BAD_INPUT)
