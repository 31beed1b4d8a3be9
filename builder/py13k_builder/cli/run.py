"""`py13k run`."""

import sys
from pathlib import Path

import click

from py13k_builder.cli.terminal import PATH, Exit, entry_option, plain_errors, say, warn
from py13k_builder.project.project import open_project
from py13k_builder.tools.check.wording import count
from py13k_builder.tools.run import check_runnable, exit_code, is_zip, run_source, run_zip
from py13k_builder.tools.verify.recording import record
from py13k_builder.tools.verify.stage import Game, ZipGame, source_game
from py13k_compressor.problems import Origin, Problem


@click.command()
@click.argument("target", metavar="[PROJECT|ZIP]", type=PATH, default=".")
@click.option("--record", "replay", metavar="FILE", type=PATH, help="Save the play, for `py13k verify --replay`.")
@click.option("--watch", is_flag=True, help="Follow each save: swap shaders, or restart, and show the size.")
@entry_option
def run(target: Path, replay: Path | None, watch: bool, entry: str | None) -> None:
    """Play a project from source, or play a zip."""
    if watch and (replay is not None or is_zip(target)):
        raise click.UsageError("--watch follows a project's source, so it cannot go with a zip or with --record.")
    if entry is not None and is_zip(target):
        raise click.UsageError("--entry is for a project: a zip has its entry built in.")
    with plain_errors():
        if watch:
            sys.exit(run_watched(target, entry))
        if replay is not None:
            sys.exit(run_recorded(open_game(target, entry), replay))
        if not is_zip(target):
            sys.exit(run_source(open_project(target, entry=entry)))
        code, crash = run_zip(target)
        if crash:
            show_crash(target, crash)
        sys.exit(code)


def run_watched(target: Path, entry: str | None) -> int:
    # Imported late, so that a plain `run` does not wait for them.
    from py13k_builder.tools.watch.inputs import Target
    from py13k_builder.tools.watch.session import watch

    watch(Target(target, entry), lambda message: say(message, error=True))
    return Exit.FINE


def show_crash(archive: Path, crash: str) -> None:
    """Whatever happens while the project is built again, Ctrl-C included, the traceback is shown."""
    # Imported late, because the whole pipeline would hold up every game's start.
    from py13k_builder.tools.trace.crash import projects_at_hand, traced
    from py13k_builder.tools.trace.paste import read_paste
    from py13k_builder.tools.trace.rewrite import as_packed

    rows, projects, text = read_paste(crash, is_whole=True), projects_at_hand(archive), None
    try:
        if rows and projects:
            say("The game crashed. Tracing it to the source...", error=True)
            text = traced(archive, rows, projects)
    finally:
        click.echo(text or as_packed(rows) or crash.rstrip(), err=True)
    if rows and not text:
        cause = f"today's source in {projects[0].root} does not build to this zip" if projects else "found no project"
        advice = "To trace it, run it from the folder of the project, at the version that it was built from."
        warn(Problem(Origin(str(archive)), f"{cause}, so the lines above are the packed ones", advice))


def open_game(target: Path, entry: str | None) -> Game:
    if is_zip(target):
        check_runnable(target)
        return ZipGame(target.name, target.read_bytes())
    game = source_game(open_project(target, entry=entry), is_lone_script=target.is_file())
    warn(*game.inventory.warnings)
    return game


def run_recorded(game: Game, replay: Path) -> int:
    recording = record(game, replay)
    code = Exit.INTERRUPTED if recording.status is None else exit_code(recording.status)
    if not recording.frames:
        say(f"The game drew nothing, so {replay} was not written.", error=True)
        return code or Exit.BAD_INPUT
    say(f"Recorded {count(recording.frames, 'frame')} in {replay}.", error=True)
    return code
