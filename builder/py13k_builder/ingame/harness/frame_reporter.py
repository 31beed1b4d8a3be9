"""Tell `verify` of each frame, and wait for its word before going on.

The game's process writes one line for each frame, a hash and whether it is blank, or else STALLED. It is answered with
an empty line to go on, with FLUSH to write out the game's open files, with TIME for the game's time, or with a path
to save the frame at.
"""

import faulthandler
import gc
import hashlib
import io
import json
import os
import sys
from contextlib import suppress
from typing import NoReturn

import pygame
from pygame.image import save as real_save

from py13k_builder.ingame.harness.screen import Picture

STALLED, FLUSH, TIME = "stalled", b"flush", b"time"


class FrameReporter:
    def __init__(self, timeout: float, hang_file: str, output_file: str) -> None:
        """If the game takes `timeout` seconds over a frame, it is ended and `hang_file` says where it was."""
        self.timeout = timeout
        self.hang_file = open(hang_file, "wb")  # noqa: SIM115
        # The two pipes are taken away from the game, whose output goes to a file.
        self.orders, self.reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        with open(output_file, "ab") as output:
            os.dup2(output.fileno(), 1)
        faulthandler.enable(sys.stderr)
        self.watch()

    def watch(self) -> None:
        faulthandler.dump_traceback_later(self.timeout, exit=True, file=self.hang_file)

    def tell(self, report: object) -> None:
        self.reports.write(json.dumps(report).encode() + b"\n")

    def see(self, picture: Picture, now: int) -> None:
        surface = picture()
        size, pixels = surface.get_size(), pygame.image.tobytes(surface, "RGB")
        digest = hashlib.sha1(pixels, usedforsecurity=False).hexdigest()
        faulthandler.cancel_dump_traceback_later()
        self.tell([f"{size} {digest}", pixels.startswith(memoryview(pixels)[3:])])
        while (order := self.orders.readline()).strip():
            if order.strip() == TIME:
                self.tell(now)
                continue
            if order.strip() == FLUSH:
                flush_files()
            else:
                real_save(pygame.image.frombuffer(pixels, size, "RGB"), json.loads(order))
            self.tell("done")
        if not order:
            os._exit(0)  # verify is gone, and an exception could be swallowed by the game
        self.watch()

    def give_up(self) -> NoReturn:
        faulthandler.dump_traceback(self.hang_file, all_threads=False)
        flush_files()
        self.tell(STALLED)
        os._exit(0)


def flush_files() -> None:
    """The game is about to be stopped, and what it has written may still be in a buffer. A pipe could block."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(OSError, ValueError):
                if thing.seekable():
                    thing.flush()
