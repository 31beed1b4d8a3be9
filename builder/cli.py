"""The command line."""

import io
import sys

import click

from builder.commands.build import build
from builder.commands.check import check
from builder.commands.init import init
from builder.commands.run import run
from builder.commands.tune import tune
from builder.commands.verify import verify


@click.group(commands=[build, check, init, run, tune, verify], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="py13k", message="py13k %(version)s")
def main() -> None:
    """Pack a readable pygame/OpenGL project into a tiny zip that runs with `python game.zip`."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console can show every file name
