"""`py13k run`."""

import sys
from pathlib import Path

import click

from builder.commands.terminal import PATH, Exit, plain_errors, say, warn
from builder.project import open_project
from builder.replay.findings import counted
from builder.replay.recording import record
from builder.replay.stage import Game, ZipGame, source_game
from builder.runner import check_runnable, exit_code, is_zip, run_game


@click.command()
@click.argument("target", metavar="[PROJECT|ZIP]", type=PATH, default=".")
@click.option("--record", "replay", metavar="FILE", type=PATH, help="Save the play, for `py13k verify --replay`.")
def run(target: Path, replay: Path | None) -> None:
    """Play a project from source, or play a zip."""
    with plain_errors():
        sys.exit(run_game(target) if replay is None else run_recorded(open_game(target), replay))


def open_game(target: Path) -> Game:
    if is_zip(target):
        check_runnable(target)
        return ZipGame(target.name, target.read_bytes())
    game = source_game(open_project(target), is_lone_script=target.is_file())
    warn(*game.inventory.warnings)
    return game


def run_recorded(game: Game, replay: Path) -> int:
    recording = record(game, replay)
    code = Exit.INTERRUPTED if recording.status is None else exit_code(recording.status)
    if not recording.frames:
        say(f"The game drew nothing, so {replay} was not written.", error=True)
        return code or Exit.BAD_INPUT
    say(f"Recorded {counted(recording.frames)} in {replay}.", error=True)
    return code
