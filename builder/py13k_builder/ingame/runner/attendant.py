"""The process beside the game's, which shows the splash and any message.

Its standard input has a Python list on a line for each piece of news: `unpacked`, `playing`, `ended`, or `message`
and its parts. All else there is what faulthandler wrote as the game's process died.
"""

import _thread
import os
import time

from py13k_builder.ingame.window_guard import INVISIBLE_DRIVERS

# Seconds. A game that needs no unpacking has its window sooner than this, and a splash would only flash.
WAIT_FOR_UNPACKING, WAIT_FOR_WINDOW, GLANCE = 0.15, 0.9, 0.02


class News:
    def __init__(self) -> None:
        self.heard: set[str] = set()
        self.message: list[str] = []
        self.dump = ""
        self.listening = _thread.allocate_lock()  # `threading` takes longer to import than all else here
        self.listening.acquire()
        _thread.start_new_thread(self.listen, ())

    def listen(self) -> None:
        try:
            for line in open(0, encoding="utf-8", errors="replace", closefd=False):  # noqa: SIM115
                if line.startswith("['message'"):
                    import ast

                    self.message = ast.literal_eval(line)[1:]
                    break
                if line.startswith("['"):
                    self.heard.add(line.strip("[']\n"))
                else:
                    self.dump += line
                if "ended" in self.heard:
                    break
        finally:
            self.listening.release()

    def is_starting(self) -> bool:
        return self.listening.locked() and "playing" not in self.heard

    def is_slow(self) -> bool:
        """It waits until that is clear."""
        start = time.monotonic()
        while self.is_starting():
            if time.monotonic() - start > (WAIT_FOR_WINDOW if "unpacked" in self.heard else WAIT_FOR_UNPACKING):
                return True
            time.sleep(GLANCE)
        return False


def attend(archive: str, pictures: str) -> None:
    name = os.path.splitext(os.path.basename(archive))[0]
    is_unseen = os.environ.get("SDL_VIDEODRIVER") in INVISIBLE_DRIVERS  # on purpose, so nobody is there to look
    try:
        news = News()
        if not is_unseen and news.is_slow():
            from py13k_builder.ingame.runner.windows import show_splash

            show_splash(name, pictures, news.is_starting)
        news.listening.acquire()
        if not news.message and news.dump.strip() and "ended" not in news.heard:
            news.message = native_crash(archive, news.dump)
        if news.message and not is_unseen:
            from py13k_builder.ingame.runner.messages import Message
            from py13k_builder.ingame.runner.windows import show_message

            show_message(name, pictures, Message(*news.message))
    except KeyboardInterrupt:
        pass


def native_crash(archive: str, dump: str) -> list[str]:
    from py13k_builder.ingame.runner import messages
    from py13k_builder.ingame.runner.crash_report import native_traceback, write_report

    if not (traceback := native_traceback(dump)):
        return []
    fault = traceback.splitlines()[-1].partition(": ")[2].lower()
    cause = f"A library or a driver stopped it: {fault}."
    message = messages.crashed(cause, write_report(archive, traceback))
    message.echo()
    return list(message)
