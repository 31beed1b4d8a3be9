"""`py13k verify`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from py13k_builder.assets.folder import GameFolder
from py13k_builder.bundle import pipeline
from py13k_builder.cli.terminal import PATH, Exit, entry_option, plain_errors, say, warn
from py13k_builder.project.project import Project, open_project
from py13k_builder.tools.verify.compare import Trial, compare
from py13k_builder.tools.verify.findings import Finding, Result, judge
from py13k_builder.tools.verify.format import read_replay
from py13k_builder.tools.verify.playback import BUILT_IN, DEFAULT_TIMEOUT, Playback
from py13k_builder.tools.verify.stage import ZipGame, source_game

DEFAULT_FRAMES = 400
LONGEST_TIMEOUT = 86_400
EXITS = {Result.SAME: Exit.FINE, Result.DIFFERENT: Exit.CHECK_SAID_NO, Result.UNPROVED: Exit.BAD_INPUT}

frames_option = click.option(
    "--frames",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"How many frames to compare.  [default: {DEFAULT_FRAMES}, or the replay's length]",
)
replay_option = click.option("--replay", metavar="FILE", type=PATH, help="A play saved by `py13k run --record`.")
timeout_option = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.IntRange(1, LONGEST_TIMEOUT),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    help="How long a game may take over one frame before it counts as hung.",
)


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@frames_option
@replay_option
@entry_option
@click.option(
    "--pictures",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where to save frames that differ.  [default: a new temporary folder]",
)
@timeout_option
def verify(
    path: Path, frames: int | None, replay: Path | None, entry: str | None, pictures: Path | None, timeout: int
) -> None:
    """Prove that source and zip draw, print, write and play the same."""
    with plain_errors():
        project = open_project(path, entry=entry)
        trial = trial_of(replay, frames, timeout, pictures)
        built = pipeline.build(project)
        warn(*built.warnings)
        finding = verified(project, built, trial, is_lone_script=path.is_file())
        sys.exit(EXITS[finding.result])


def trial_of(replay: Path | None, frames: int | None, timeout: int, pictures: Path | None = None) -> Trial:
    play = read_replay(replay) if replay else BUILT_IN
    return Trial(play, frames or (play.length if replay else DEFAULT_FRAMES), timeout, pictures)


def zip_game(project: Project, built: pipeline.Build) -> ZipGame:
    return ZipGame(project.output.name, built.archive, project.search, project.players_folder if built.folder else "")


def verified(
    project: Project,
    built: pipeline.Build,
    trial: Trial,
    *,
    is_lone_script: bool,
    on_frame: Callable[[Playback], None] = lambda playback: None,
) -> Finding:
    """Compare source and zip, and say what was found."""
    echoes = frozenset(line.rstrip() for each in built.warnings for line in f"warning: {each}".splitlines())
    data = {part.name: part.packed_bytes for part in built.parts if part.kind == "data"}
    trial = replace(trial, build_warnings=echoes, data=data)
    omits = (built.folder or GameFolder()).is_developers_save
    source = source_game(project, is_lone_script=is_lone_script, omits=omits)
    warn(*source.inventory.warnings)
    if source.bytecode_reader:
        warn(f"the lines that the play reaches are not counted, since `{source.bytecode_reader}` reads bytecode.")

    with counting("Comparing frames", trial.frames, on_frame) as step:
        finding = judge(compare(source, zip_game(project, built), trial, step), trial)
    say(finding.message, error=finding.result is not Result.SAME)
    warn(*finding.warnings)
    return finding


@contextmanager
def counting(task: str, frames: int, on_frame: Callable[[Playback], None]) -> Iterator[Callable[[Playback], None]]:
    """`on_frame`, with a progress bar on a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(task, total=frames)

        def step(playback: Playback) -> None:
            on_frame(playback)
            progress.advance(bar)

        yield step
