"""`py13k trace`."""

import sys
from pathlib import Path

import click

from py13k_builder.cli.terminal import PATH, Exit, entry_option, plain_errors, say, shown, warn
from py13k_builder.project.project import open_project
from py13k_builder.tools.trace.answer import MismatchError, answer
from py13k_builder.tools.trace.paste import checked, read_paste
from py13k_compressor.text import as_text


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@entry_option
def trace(path: Path, entry: str | None) -> None:
    """Map a packed game's traceback, on standard input, back to source."""
    with plain_errors():
        project = open_project(path, entry=entry)
        try:
            result = answer(project, read_paste(checked(pasted())), shown(project.output))
        except MismatchError as error:
            say(str(error), error=True)
            sys.exit(Exit.CHECK_SAID_NO)
        click.echo(result.text)
        warn(*result.warnings)


def pasted() -> str:
    """PowerShell saves a program's errors as UTF-16, and an older console in its own code page."""
    if sys.stdin.isatty():
        ending = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say(f"Paste the traceback, and then press {ending}.", error=True)
    return as_text(sys.stdin.buffer.read())
