"""The command line."""

import atexit
import gc
import io
import os
import sys
from difflib import get_close_matches
from importlib import import_module

import click

from py13k_compressor.interpreter_limits import COLLECT_AFTER

COMMANDS = ["build", "check", "glsl", "init", "mesh", "release", "report", "run", "sound", "trace", "tune", "verify"]
# Their matrices are small, and on a busy machine OpenBLAS's threads spend most of their time waiting for each other.
NUMERICAL = "build", "mesh", "report", "sound", "tune"


class Commands(click.Group):
    """Only the command that is asked for is imported, which matters to `build --fast`."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """A long summary is wrapped, where click would cut it short."""
        commands = filter(None, (self.get_command(ctx, name) for name in COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(command.name or "", command.get_short_help_str(200)) for command in commands])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        gc.set_threshold(COLLECT_AFTER)  # for good: putting it back would set off a long search just before the end
        return getattr(import_module(f"py13k_builder.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and (close := get_close_matches(args[0], COMMANDS, 1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        if args[0] in NUMERICAL:
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # read when numpy is first imported
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="py13k", message="py13k %(version)s")
def main() -> None:
    """Pack a readable pygame/OpenGL project into a tiny zip that runs with `python game.zip`."""
    atexit.register(gc.freeze)  # a last search for garbage would only hold up the prompt
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show every file name
