"""Start the attendant, and hold the game's end of the pipe to it."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from py13k_builder.ingame.runner.start import ATTEND

FORKS = sys.platform == "linux"  # which saves starting a second Python. On macOS a fork may not open a window


class Line:
    """`wait` returns when the attendant has ended."""

    def __init__(self, archive: str, pictures: str) -> None:
        self.process = os.getpid()
        self.pipe, self.wait = forked(archive, pictures) if FORKS else spawned(archive, pictures)

    def tell(self, *words: str) -> None:
        if os.getpid() == self.process:  # and not a fork that the game made
            with suppress(OSError, ValueError):  # the game matters more than its splash
                self.pipe.write(f"\n{list(words)!a}\n".encode())


def forked(archive: str, pictures: str) -> tuple[IO[bytes], Callable[[], object]]:
    theirs, ours = os.pipe()
    if child := os.fork():
        os.close(theirs)
        return open(ours, "wb", buffering=0), lambda: os.waitpid(child, 0)
    try:
        os.close(ours)
        os.dup2(theirs, 0)
        from py13k_builder.ingame.runner.attendant import attend

        attend(archive, pictures)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)


def spawned(archive: str, pictures: str) -> tuple[IO[bytes], Callable[[], object]]:
    import subprocess

    script = [] if "pyimod02_importers" in sys.modules else sys.argv[:1]  # unless it is frozen, the runner is one
    child = subprocess.Popen([sys.executable, *script, ATTEND, archive, pictures], stdin=subprocess.PIPE, bufsize=0)
    assert child.stdin
    return child.stdin, child.wait
