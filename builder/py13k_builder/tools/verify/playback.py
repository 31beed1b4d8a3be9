"""A game running headless, one frame at a time."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from py13k_builder.tools.run import WINDOWS_FAULTS, how_it_ended
from py13k_builder.tools.verify.coverage import Coverage, measure
from py13k_builder.tools.verify.effects import EffectLog, Stream
from py13k_builder.tools.verify.format import Replay
from py13k_builder.tools.verify.opened import LOG, Opened
from py13k_builder.tools.verify.stage import Game, SourceGame, Stage, staged

BUILT_IN = Replay(seed=13, start=1_700_049_600, desktop=(1920, 1080), frames=())
"""With no frames of its own it leaves all input to the harness's player. It starts at noon."""

DEFAULT_TIMEOUT = 60
GRACE = 10  # seconds for Python to start, and for a hung game to say where it is
ICON = "icon.png"
LOG_LINES, LOG_BYTES, LONGEST_LINE = 30, 2**16, 200
HEADLESS = {"SDL_AUDIODRIVER": "dummy", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8:backslashreplace"}
if sys.platform == "linux":  # elsewhere this driver has no OpenGL, so the harness hides an ordinary window
    HEADLESS |= {"SDL_VIDEODRIVER": "offscreen", "SDL_FRAMEBUFFER_ACCELERATION": "0", "PYOPENGL_PLATFORM": "egl"}


@dataclass(frozen=True)
class Frame:
    digest: str
    is_blank: bool


class How(Enum):
    QUIT = "quit"
    FAILED = "ended with status"
    CRASHED = "crashed"
    HUNG = "hung"
    STALLED = "stopped drawing"


@dataclass(frozen=True)
class Ending:
    """`details` is the game's last output, or where it was stuck. `status` is one that it chose itself."""

    how: How
    details: str = field(compare=False)
    status: int = 0


class Playback:
    def __init__(
        self, stage: Stage, log: EffectLog, opened: Opened, process: subprocess.Popen[bytes], timeout: float
    ) -> None:
        self.stage, self.log, self.opened, self.process, self.timeout = stage, log, opened, process, timeout
        self.was_killed = False

    def next(self) -> Frame | Ending:
        """The game then holds that frame until `resume`."""
        with self.watchdog():
            match self.listen():
                case [str(digest), bool(is_blank)]:
                    self.log.end_frame()
                    return Frame(digest, is_blank)
                case None:
                    return self.ending(self.process.wait())
                case _:
                    return Ending(How.STALLED, self.whereabouts())

    @contextmanager
    def watchdog(self) -> Iterator[None]:
        """The game's process watches itself for hangs. This is for one that cannot."""
        timer = threading.Timer(self.timeout + GRACE, self.kill)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def flush(self) -> None:
        """Have a game that is holding a frame write out its open files."""
        with self.watchdog():
            self.order("flush")
            self.listen()

    def coverage(self) -> Coverage | None:
        game = self.stage.game
        if isinstance(game, SourceGame) and game.outlines:
            return measure(game.outlines, (self.stage.scratch / "marks").read_bytes())
        return None

    def resume(self) -> None:
        self.order("")

    def save(self, path: Path) -> None:
        """Write the frame that is held as a PNG."""
        self.order(json.dumps(os.path.abspath(path)))
        if not self.listen():
            raise OSError(0, "cannot save the frame here", str(path))

    def time(self) -> int:
        """The game's milliseconds at the frame that is held."""
        self.order("time")
        now = self.listen()
        return now if isinstance(now, int) else 0

    @property
    def icon_file(self) -> Path:
        """It exists once the game has given its window an icon."""
        return self.stage.scratch / ICON

    def order(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError):  # if the game has died, `next` tells how
            self.process.stdin.write(line.encode() + b"\n")

    def listen(self) -> object:
        assert self.process.stdout
        for line in self.process.stdout:
            with suppress(ValueError):  # a sitecustomize may print before the harness starts
                return json.loads(line)
        return None

    def ending(self, status: int) -> Ending:
        if (where := self.whereabouts()) or self.was_killed:
            return Ending(How.HUNG, where)
        complaints = last_lines(self.stage.scratch / "complaints")
        printed = last_lines(self.log.paths[Stream.OUTPUT]) + last_lines(self.log.paths[Stream.ERRORS])
        lines = (printed + complaints)[-LOG_LINES:]
        if status < 0 or status in WINDOWS_FAULTS:
            return Ending(How.CRASHED, self.tidy([*lines, f"It {how_it_ended(status)}."]))
        if complaints:
            return Ending(How.CRASHED, self.tidy(lines))
        return Ending(How.FAILED if status else How.QUIT, self.tidy(lines), status)

    def whereabouts(self) -> str:
        file = self.stage.scratch / "hang"
        lines = file.read_text(encoding="utf-8", errors="replace").splitlines() if file.exists() else []
        machinery = str(Path(__file__).parents[2]), "runpy"
        return self.tidy([line for line in lines if not any(each in line for each in machinery)][:LOG_LINES])

    def tidy(self, lines: list[str]) -> str:
        """Name files as the user knows them, and cut the zip's very long lines short."""
        lines = [line.replace(os.path.join(self.stage.folder, ""), "") for line in lines]
        return "\n".join(line[:LONGEST_LINE] + "..." if len(line) > LONGEST_LINE else line for line in lines)

    def kill(self) -> None:
        self.was_killed = True
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)  # with any process that the game started


def last_lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - LOG_BYTES, 0))
        return file.read().decode(errors="replace").splitlines()[-LOG_LINES:]


def headless_command(stage: Stage, replay: Replay, timeout: float) -> list[str]:
    settings = vars(replay) | {"largest": replay.largest_window, "timeout": timeout}
    for name in "hang", LOG, Stream.OUTPUT.value, Stream.SOUNDS.value:
        settings[f"{name}_file"] = str(stage.scratch / name)
    settings["icon_file"] = str(stage.scratch / ICON)
    if isinstance(stage.game, SourceGame) and (outlines := stage.game.outlines):
        (marks := stage.scratch / "marks").write_bytes(bytes(outlines[-1].marks.stop))
        modules = {str(stage.folder / each.file): (each.marks.start, each.marks.stop) for each in outlines}
        settings["probes"] = {"marks_file": str(marks), "modules": modules}
    (complaints := stage.scratch / "complaints").touch()
    return stage.command(settings, complaints=str(complaints))


@contextmanager
def playing(
    game: Game, replay: Replay = BUILT_IN, timeout: float = DEFAULT_TIMEOUT, data: Iterable[str] = ()
) -> Iterator[Playback]:
    """`data` names the files to note the opening of."""
    with staged(game) as stage, (stage.scratch / Stream.ERRORS.value).open("ab") as errors:
        log, opened = EffectLog(stage), Opened(stage, data)
        with subprocess.Popen(
            headless_command(stage, replay, timeout),
            bufsize=0,
            cwd=stage.start,
            env=stage.environment | HEADLESS,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as process:
            playback = Playback(stage, log, opened, process, timeout)
            try:
                yield playback
            finally:
                playback.kill()
