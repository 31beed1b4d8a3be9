"""The game's process: play a zip as `python game.zip` would, and tell the attendant how that goes."""

import atexit
import faulthandler
import os
import sys
import zipimport
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType
from typing import Any, NoReturn

from py13k_builder.ingame.runner import messages, unfreeze
from py13k_builder.ingame.runner.line import Line
from py13k_builder.ingame.runner.messages import Message
from py13k_builder.ingame.runner.start import ICON
from py13k_builder.ingame.window_guard import WindowGuard

FAILED = 1
FIRST_LIBRARIES = ("pygame", "numpy", "moderngl", "OpenGL")  # a zip imports none until it has unpacked itself
UNTITLED = "pygame window"
end_process = os._exit


class Game:
    """It is also a finder on `sys.meta_path`, which is how it learns of the game's imports."""

    def __init__(self, archive: str, pictures: str) -> None:
        """`pictures` is the folder of its icon and splash. A zip that was dropped on the program has none."""
        self.archive, self.pictures = archive, pictures
        self.has_window = self.has_icon = False
        self.guard = WindowGuard(
            lambda: self.stop(messages.no_display()), lambda *versions: self.stop(messages.old_opengl(*versions))
        )
        self.line = Line(archive, pictures)

    def play(self, arguments: list[str], checksum: int) -> None:
        """`checksum` is the CRC-32 of a zip that is known to be whole."""
        faulthandler.enable(self.line.pipe, all_threads=False)
        atexit.register(self.line.tell, "ended")
        vars(os)["_exit"] = self.exit_at_once
        unfreeze.restore_environment()
        sys.meta_path.insert(0, self)
        importer, code = self.read_zip(checksum)
        sys.argv, sys.path[:0] = [self.archive, *arguments], [self.archive]
        file = os.path.join(self.archive, "__main__.py")
        scope = unfreeze.new_main()
        scope.update(__file__=file, __loader__=importer, __package__="", __cached__=None)
        scope.update(__spec__=ModuleSpec("__main__", importer, origin=file))
        try:
            exec(code, scope)
        except KeyboardInterrupt:
            pass
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                raise
            self.stop(messages.stopped(str(ending.code)), leave=sys.exit)
        except Exception as error:
            self.stop(self.explained(error), leave=sys.exit)

    def exit_at_once(self, status: int) -> NoReturn:
        self.line.tell("ended")
        end_process(status)

    def read_zip(self, checksum: int) -> tuple[Any, CodeType]:
        file = os.path.join(self.archive, "__main__.py")
        try:
            with open(self.archive, "rb") as opened:
                if zlib.crc32(opened.read()) != checksum:
                    self.check_zip()
            importer = zipimport.zipimporter(self.archive)
            return importer, compile(importer.get_data(file), file, "exec", dont_inherit=True)
        except Exception:  # damage can raise nearly anything
            self.stop(messages.damaged(os.path.basename(self.archive)))

    def check_zip(self) -> None:
        """Python itself checks nothing, and would run whatever a changed byte makes of the code."""
        import zipfile  # slow to import, and not needed for the zip that the program was made with

        with zipfile.ZipFile(self.archive) as opened:
            if "__main__.py" not in opened.namelist() and not self.pictures:
                self.stop(messages.not_a_game(os.path.basename(self.archive)))
            if opened.testzip():
                raise zipfile.BadZipFile

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """To import pygame here would be too soon for a game that sets such variables as PYGAME_BLEND_ALPHA_SDL2."""
        spec = PathFinder.find_spec(name) if name in FIRST_LIBRARIES else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def exec_module(module: Any) -> None:
                self.line.tell("unpacked")
                run(module)
                if name == "pygame":
                    self.watch_pygame(module)

            vars(spec.loader)["exec_module"] = exec_module
        return spec

    def watch_pygame(self, pygame: Any) -> None:
        self.guard.install(pygame)
        set_mode, set_icon = pygame.display.set_mode, pygame.display.set_icon

        def note_icon(surface: Any) -> None:
            set_icon(surface)
            self.has_icon = True

        def open_window(*args: Any, **kwargs: Any) -> Any:
            pygame.display.init()
            if pygame.display.get_caption()[:1] in ((), (UNTITLED,)):
                name = os.path.splitext(os.path.basename(self.archive))[0]
                pygame.display.set_caption(name.encode(errors="replace").decode())
            if self.pictures and not self.has_icon:
                with suppress(OSError, pygame.error):
                    set_icon(pygame.image.load(os.path.join(self.pictures, ICON)))
            screen = set_mode(*args, **kwargs)
            self.note_window()
            return screen

        def noting_window(read: Callable[..., Any]) -> Callable[..., Any]:
            """A window can be opened in other ways than `set_mode`, but then its events are read."""

            def read_events(*args: Any, **kwargs: Any) -> Any:
                if not self.has_window:
                    self.note_window()
                return read(*args, **kwargs)

            return read_events

        pygame.display.set_mode, pygame.display.set_icon = open_window, note_icon
        for name in "get", "poll", "wait", "pump":
            setattr(pygame.event, name, noting_window(getattr(pygame.event, name)))

    def note_window(self) -> None:
        self.has_window = True
        self.line.tell("playing")

    def explained(self, error: Exception) -> Message:
        import traceback

        from py13k_builder.ingame.packed_traceback import mark_instructions, skip_unreadable_source
        from py13k_builder.ingame.runner.crash_report import write_report

        skip_unreadable_source(os.path.join(self.archive, "__main__.py"))
        frames = error.__traceback__ and error.__traceback__.tb_next
        if sys.excepthook is not sys.__excepthook__:  # the game's crash handler, which Python would have called
            with suppress(Exception, SystemExit):
                sys.excepthook(type(error), error.with_traceback(frames), frames)
        with suppress(Exception):  # whatever state pygame is in, the crash is reported
            self.guard.explain(error)
        if isinstance(error, ModuleNotFoundError) and error.name and not self.pictures:
            return messages.lacking([error.name.partition(".")[0]])
        report = traceback.TracebackException(type(error), error, frames, compact=True)
        mark_instructions(report)
        summary = "".join(report.format_exception_only()).strip()
        return messages.crashed(summary, write_report(self.archive, "".join(report.format())))

    def stop(self, message: Message, leave: Callable[[int], NoReturn] = end_process) -> NoReturn:
        """By default it leaves at once, since the game could swallow an exception."""
        message.echo()
        with suppress(Exception):
            sys.modules["pygame"].quit()  # its window may fill the screen, and hold the mouse
        self.line.tell("message", *message)
        with suppress(KeyboardInterrupt, ChildProcessError):
            self.line.wait()
        leave(FAILED)
