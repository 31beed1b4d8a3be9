"""Record a real play."""

import calendar
import json
import os
import secrets
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from py13k_builder.project.output import replace_file
from py13k_builder.project.settings import ConfigError
from py13k_builder.tools.verify.format import Replay, Step, is_replay, replay_bytes
from py13k_builder.tools.verify.playback import BUILT_IN
from py13k_builder.tools.verify.stage import Game, Stage, staged
from py13k_compressor.problems import InputError, Origin

FAREWELL = 2  # seconds for an interrupted game to end by itself
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Recording:
    """With no frames, nothing was saved. `status` is the game's, or None if the play was interrupted."""

    frames: int
    status: int | None


def record(game: Game, path: Path) -> Recording:
    """The game starts as it will under `verify`, in a fresh copy and home, since a saved game would change the play."""
    check_destination(path)
    # The game's time zone is UTC, so the date is moved to show the player's own time of day.
    blank = replace(BUILT_IN, seed=secrets.randbits(32), start=calendar.timegm(time.localtime()))
    with staged(game) as stage, noting_interruptions() as interruptions:
        journal = stage.scratch / "journal"
        journal.touch()
        status = play(stage, {"seed": blank.seed, "start": blank.start, "journal": str(journal)}, interruptions)
        replay = read_journal(journal, blank)
        if replay.length:
            save(replay, path)
        return Recording(replay.length, None if interruptions else status)


def check_destination(path: Path) -> None:
    """Before the play, so that none is lost for want of a place to put it."""
    if os.path.lexists(path) and not is_replay(path):
        cause = "this is a folder" if path.is_dir() else "the recording would replace a file that is not a replay"
        raise ConfigError(Origin(str(path)), cause, "Name another file, such as play.replay.")
    folder = next(above for above in Path(os.path.abspath(path)).parents if os.path.lexists(above))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise ConfigError(Origin(str(path)), f"cannot write in {folder}", "Name a file in another folder.")


@contextmanager
def noting_interruptions() -> Iterator[list[int]]:
    """Ctrl-C ends the play, and must not cut short the saving of it."""
    noted: list[int] = []
    usual = {number: signal.signal(number, lambda number, _: noted.append(number)) for number in STOP_SIGNALS}
    try:
        yield noted
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def play(stage: Stage, settings: dict[str, object], interruptions: list[int]) -> int:
    with subprocess.Popen(stage.command(settings), cwd=stage.start, env=stage.environment) as process:
        while process.poll() is None and not interruptions:
            time.sleep(0.05)
        with suppress(subprocess.TimeoutExpired):
            process.wait(FAREWELL)
        process.kill()
        return process.wait()


def read_journal(journal: Path, blank: Replay) -> Replay:
    frames: list[list[Step]] = [[]]
    desktop = blank.desktop
    for line in journal.read_bytes().split(b"\n")[:-1]:  # what follows the last line end was cut short
        match json.loads(line):
            case "frame":
                frames.append([])
            case {"desktop": [width, height]} if width and height:
                desktop = width, height
            case list(step):
                frames[-1].append(step)
    return replace(blank, desktop=desktop, frames=tuple(frames))


def save(replay: Replay, path: Path) -> None:
    check_destination(path)  # again, since a play can be long
    try:
        replace_file(path, replay_bytes(replay))
    except InputError as error:
        advice = "Check that its folder can be written to and has room, and record again."
        raise InputError(error.problem.origin, error.problem.cause, advice) from None
