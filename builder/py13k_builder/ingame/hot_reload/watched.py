"""The game's side of `run --watch`: tell which files it uses and when it draws, and take orders between frames."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from functools import wraps
from pathlib import Path
from typing import Any

import pygame

from py13k.gpu import Program
from py13k_builder.assets.shader import load as shaders
from py13k_builder.ingame import live
from py13k_builder.ingame.hot_reload.journal import Journal
from py13k_builder.ingame.hot_reload.swapper import CannotSwapError, Swapper
from py13k_builder.project.files import Files
from py13k_builder.scan.slots import Request
from py13k_compressor.problems import InputError, Origin

NAP = 0.005  # seconds
COUNTED_FRAMES = 3
WRITING = os.O_WRONLY | os.O_RDWR


def stand_by(settings: dict[str, Any]) -> None:
    """Returns when the game is to start."""
    threading.Thread(target=end_with, args=[settings["parent"]], daemon=True).start()
    game = Watched(settings)
    for call, file in settings["slow"]:
        game.load_ahead(call, file)
    while not (orders := game.orders.read()):
        time.sleep(NAP)
    (_, slow), *game.waiting = orders
    for call, file in slow:
        game.load(call, file)
    # A cached module is told from its source by size and whole seconds, which two quick saves can share.
    sys.dont_write_bytecode = True


def end_with(parent: int) -> None:
    """Even if the watcher is killed outright, no game is left behind."""
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.25)
    os._exit(1)


def stamp(file: str) -> object:
    with suppress(OSError):
        status = os.stat(file)
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


class Watched:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.root = Path(settings["root"])
        self.folder = os.path.join(os.path.realpath(self.root), "")
        self.orders, self.news = Journal(settings["orders"]), Journal(settings["news"])
        self.waiting: list[list[Any]] = []
        self.told: set[tuple[str, str]] = set()
        self.is_reading_stages = self.is_leaving = False
        self.ahead: dict[str, dict[str, object]] = {}
        self.stamps: dict[str, object] | None = None
        self.swapper = Swapper()
        shaders.make_program = self.make_program
        for module in list(sys.modules.values()):
            self.tell("read", vars(module).get("__file__") if module else None)
        sys.addaudithook(self.audit)
        # SDL opens these files itself, unseen by the audit.
        pygame.image.load = self.telling("read", pygame.image.load, 0)
        pygame.image.load_extended = self.telling("read", pygame.image.load_extended, 0)
        pygame.image.save = self.telling("wrote", pygame.image.save, 1)
        pygame.display.flip = self.ending_frame(pygame.display.flip)
        pygame.display.update = self.ending_frame(pygame.display.update)

    def load_ahead(self, call: str, asset: str) -> None:
        """In silence: the game before has given its warnings, and a mistake counts only if it lasts until the start."""
        self.stamps = {}
        with suppress(SystemExit), redirect_stderr(io.StringIO()):
            self.load(call, asset)
        self.ahead[asset], self.stamps = self.stamps, None

    def load(self, call: str, asset: str) -> None:
        """Again, if any file that went into it has been saved since."""
        (kind, asked), request, files = live.CALLS[call], Request(asset, Origin(asset), ""), Files(self.root)
        for file, before in self.ahead.get(asset, {}).items():
            self.tell("read", file)
            if stamp(file) != before:
                kind.forget(request, files)
        with live.plain_errors():
            kind.from_source(asked, [request], files)

    def tell(self, verb: str, file: object) -> None:
        if isinstance(file, str | bytes | os.PathLike):
            with suppress(OSError, ValueError):
                path = os.path.abspath(os.fsdecode(file))
                if (verb, path) not in self.told:
                    self.told.add((verb, path))
                    real = os.path.realpath(path)
                    if verb == "read" and not real.endswith((".py", ".pyc")):
                        self.news.write("loaded", real)
                    if real.startswith(self.folder):
                        self.news.write(verb, Path(real.removeprefix(self.folder)).as_posix())

    def tell_of_saving(self, event: str, details: tuple[Any, ...]) -> None:
        """What a game writes on its way out comes too late for the one that has already started in its place."""
        file = details[0] if event == "open" else details[1]
        if isinstance(file, str | bytes | os.PathLike) and (event != "open" or details[2] & WRITING):
            self.news.write("saving", os.path.realpath(os.fsdecode(file)), not os.path.exists(file))

    def audit(self, event: str, details: tuple[Any, ...]) -> None:
        if self.is_leaving and event in ("open", "os.rename"):
            self.tell_of_saving(event, details)
        if event == "open" and self.stamps is not None:
            self.stamps[details[0]] = stamp(details[0])
        elif event == "open" and not self.is_reading_stages:
            self.tell("wrote" if details[2] & WRITING else "read", details[0])
        elif event in ("os.remove", "os.rename", "os.utime", "os.chmod", "sqlite3.connect"):
            for file in details[:2]:
                self.tell("wrote", file)

    def telling(self, verb: str, function: Callable[..., Any], place: int) -> Any:
        @wraps(function)
        def told(*args: Any, **kwargs: Any) -> Any:
            for file in *args[place : place + 1], kwargs.get("file"):
                self.tell(verb, file)
            return function(*args, **kwargs)

        return told

    @contextmanager
    def reading_stages(self) -> Iterator[None]:
        """A file that the game reads in any other way needs a restart."""
        self.is_reading_stages = True
        try:
            yield
        finally:
            self.is_reading_stages = False

    def make_program(self, sources: shaders.ProgramFiles) -> Program:
        with self.reading_stages():
            return self.swapper.make(sources)

    def ending_frame(self, show: Callable[..., None]) -> Any:
        @wraps(show)
        def shown(*args: Any, **kwargs: Any) -> None:
            show(*args, **kwargs)
            rebaker = self.swapper.rebaker
            if rebaker.frame < COUNTED_FRAMES:
                self.news.write("frame")
            # After one frame, what was baked once cannot yet be told from what is drawn every time.
            if rebaker.frame:
                self.obey()
            rebaker.frame += 1

        return shown

    def obey(self) -> None:
        is_paused = False
        while (orders := self.waiting + self.orders.read()) or is_paused:
            self.waiting = []
            for (order,) in orders:
                if order == "swap":
                    self.swap()
                    continue
                is_paused = order == "pause"
                if order == "quit":
                    self.is_leaving = True
                    pygame.event.post(pygame.event.Event(pygame.QUIT))
            if is_paused:
                pygame.event.pump()  # or the system would call the window unresponsive
                time.sleep(NAP * 4)

    def swap(self) -> None:
        try:
            with self.reading_stages():
                self.news.write("swapped", self.swapper.swap())
        except InputError as error:
            self.news.write("refused", str(error))
        except CannotSwapError:
            self.news.write("cannot swap")
