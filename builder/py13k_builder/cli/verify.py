"""`py13k verify`."""

import sys
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from py13k_builder.assets.folder import GameFolder
from py13k_builder.bundle import pipeline
from py13k_builder.cli.terminal import PATH, Exit, entry_option, plain_errors, say, warn
from py13k_builder.project.project import open_project
from py13k_builder.tools.verify.compare import Trial, compare
from py13k_builder.tools.verify.findings import Result, judge
from py13k_builder.tools.verify.format import read_replay
from py13k_builder.tools.verify.playback import BUILT_IN, DEFAULT_TIMEOUT
from py13k_builder.tools.verify.stage import ZipGame, source_game

DEFAULT_FRAMES = 400
LONGEST_TIMEOUT = 86_400
EXITS = {Result.SAME: Exit.FINE, Result.DIFFERENT: Exit.CHECK_SAID_NO, Result.UNPROVED: Exit.BAD_INPUT}


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@click.option(
    "--frames",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"How many frames to compare.  [default: {DEFAULT_FRAMES}, or the replay's length]",
)
@click.option("--replay", metavar="FILE", type=PATH, help="A play saved by `py13k run --record`.")
@entry_option
@click.option(
    "--pictures",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where to save frames that differ.  [default: a new temporary folder]",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(1, LONGEST_TIMEOUT),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    help="How long a game may take over one frame before it counts as hung.",
)
def verify(
    path: Path, frames: int | None, replay: Path | None, entry: str | None, pictures: Path | None, timeout: int
) -> None:
    """Prove that source and zip draw, print, write and play the same."""
    with plain_errors():
        project = open_project(path, entry=entry)
        play = read_replay(replay) if replay else BUILT_IN
        built = pipeline.build(project)
        echoes = frozenset(line.rstrip() for each in built.warnings for line in f"warning: {each}".splitlines())
        data = {part.name: part.packed_bytes for part in built.parts if part.kind == "data"}
        trial = Trial(play, frames or (play.length if replay else DEFAULT_FRAMES), timeout, pictures, echoes, data)
        source = source_game(
            project, is_lone_script=path.is_file(), omits=(built.folder or GameFolder()).is_developers_save
        )
        warn(*built.warnings, *source.inventory.warnings)
        if source.bytecode_reader:
            warn(f"the lines that the play reaches are not counted, since `{source.bytecode_reader}` reads bytecode.")

        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Comparing frames", total=trial.frames)
            folder = project.players_folder if built.folder else ""
            packed = ZipGame(project.output.name, built.archive, project.search, folder)
            finding = judge(compare(source, packed, trial, lambda: progress.advance(task)), trial)

        say(finding.message, error=finding.result is not Result.SAME)
        warn(*finding.warnings)
        sys.exit(EXITS[finding.result])
