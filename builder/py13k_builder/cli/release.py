"""`py13k release`."""

import os
import sys
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from py13k_builder.bundle import pipeline
from py13k_builder.cli import summary
from py13k_builder.cli.build import save_id
from py13k_builder.cli.terminal import (
    PATH,
    Exit,
    Name,
    budget_option,
    entry_option,
    figures_table,
    plain_errors,
    say,
    shown,
    status,
    warn,
)
from py13k_builder.cli.verify import (
    EXITS,
    counting,
    frames_option,
    replay_option,
    timeout_option,
    trial_of,
    verified,
    zip_game,
)
from py13k_builder.project.identity import random_letters
from py13k_builder.project.project import Project, open_project
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.check.wording import verdict_line
from py13k_builder.tools.release import page, standalone, texts
from py13k_builder.tools.release.artwork import read_picture
from py13k_builder.tools.release.film import Film, play_alone
from py13k_builder.tools.release.folder import ReleaseFolder
from py13k_builder.tools.release.libraries import libraries_of, unsafe_to_fetch
from py13k_builder.tools.release.names import ANIMATION, COVER, ICON, INSTRUCTIONS, Names, names_of
from py13k_builder.tools.verify.compare import Trial
from py13k_builder.tools.verify.findings import RECORD, Result, quoted
from py13k_builder.tools.verify.playback import How
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import InputError, Origin

NOTHING_WRITTEN = "Nothing was released."
PICTURES = COVER, ANIMATION, ICON


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@click.option("-o", "--output", metavar="DIR", type=PATH, help="Where to write the files.  [default: dist/release]")
@click.option("--standalone", "is_standalone", is_flag=True, help="Add a program for this system that needs no Python.")
@replay_option
@frames_option
@click.option("--cover", metavar="FILE", type=PATH, help="Your own cover, which is also the splash.")
@click.option("--icon", metavar="FILE", type=PATH, help="Your own icon.  [default: the one that the game sets]")
@click.option("--no-verify", is_flag=True, help="Play only the zip, for a game that does not repeat.")
@click.option("--reuse", is_flag=True, help="Play nothing, and add to the release of this very zip that is in DIR.")
@budget_option
@entry_option
@timeout_option
def release(
    path: Path,
    output: Path | None,
    is_standalone: bool,
    replay: Path | None,
    frames: int | None,
    cover: Path | None,
    icon: Path | None,
    no_verify: bool,
    reuse: bool,
    budget: str | None,
    entry: str | None,
    timeout: int,
) -> None:
    """Verify the game, and write all that its page needs."""
    if reuse and (not is_standalone or replay or frames or cover or icon or no_verify):
        raise click.UsageError("--reuse only adds a program, so it needs --standalone, and takes no play or pictures.")
    with plain_errors(), deep_recursion():
        project = open_project(path, entry=entry, budget=budget, letters=random_letters())
        names, trial = names_of(project), trial_of(replay, frames, timeout)
        folder = ReleaseFolder(Path(os.path.abspath(output or project.root / "dist" / "release")), names)
        planned = [] if reuse else [names.zip, names.pyz, names.launcher, *PICTURES]
        folder.check([*planned, INSTRUCTIONS, *([names.archive] if is_standalone else [])])
        own_cover, own_icon = (read_picture(each) if each else None for each in (cover, icon))
        if is_standalone:
            standalone.check_installed()

        built = within_budget(project, names)
        libraries = libraries_of(built) if is_standalone else None
        if reuse:
            files, pictures = {}, folder.earlier(built.archive, [COVER, ICON])
        else:
            film = played(project, built, trial) if no_verify else compared(project, built, trial, path.is_file())
            with status("Making the pictures"):
                pictures = page.pictures(names, film, own_cover, own_icon)
            files = page.games(names, built.result) | pictures
            for name in unsafe_to_fetch(built.result.requires):
                warn(f"there is no launcher, since `{name}` is not from an index, where uv would look for it.")
        if libraries:
            with status("Making the program"):
                files[names.archive] = standalone.standalone(built, names, libraries, pictures)
        files[INSTRUCTIONS] = texts.instructions(names, built.result, {*files, *folder.kept(built.archive)})
        for name in folder.write(built.archive, files, [names.pyz, names.launcher]):
            say(f"Removed {name}, which was of an older zip.")
        Console().print("", files_table(files), "")
        say(f"The release is in {shown(folder.path)}.")


def within_budget(project: Project, names: Names) -> pipeline.Build:
    with status():
        built = pipeline.build(project)
    warn(*built.warnings)
    verdict = Verdict(len(built.archive), project.budget)
    if built.result.identity and project.identity.unsaved:
        save_id(project, is_needed=verdict.fits)
    say(verdict_line(names.zip, verdict), error=not verdict.fits)
    if not verdict.fits:
        say(f"{summary.over_budget_advice(built.result)}\n{NOTHING_WRITTEN}", error=True)
        sys.exit(Exit.CHECK_SAID_NO)
    return built


def compared(project: Project, built: pipeline.Build, trial: Trial, is_lone_script: bool) -> Film:
    film = Film()
    result = verified(project, built, trial, is_lone_script=is_lone_script, on_frame=film.see).result
    if result is not Result.SAME:
        way_out = " If the game is right as it is, add --no-verify." if result is Result.UNPROVED else ""
        say(NOTHING_WRITTEN + way_out, error=True)
        sys.exit(EXITS[result])
    return film


def played(project: Project, built: pipeline.Build, trial: Trial) -> Film:
    film = Film()
    with counting("Playing", trial.frames, film.see) as step:
        ending = play_alone(zip_game(project, built), trial, step)
    if ending and ending.how not in (How.QUIT, How.STALLED):
        say(f"The zip {ending.how.value} {ending.status or ''}".strip() + f".\n{quoted(ending)}", error=True)
        say(NOTHING_WRITTEN, error=True)
        sys.exit(Exit.BAD_INPUT)
    if not film.still:
        advice = f"Check that the entry starts the game, or {RECORD}."
        raise InputError(Origin(shown(project.entry.file)), "the game drew nothing to make the pictures from", advice)
    warn("the zip was not compared with its source.")
    return film


def files_table(files: dict[str, bytes]) -> Table:
    table = figures_table("File", "Bytes")
    for name, data in files.items():
        table.add_row(Name(name), f"{len(data):,}")
    return table
