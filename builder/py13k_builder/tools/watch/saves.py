"""The files that are saved in a folder."""

import os
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import Empty, SimpleQueue

import watchfiles

from py13k_compressor.problems import InputError, Origin

# A save is over after this many milliseconds of quiet. One that is never quiet is taken in pieces of the second length.
QUIET, LONGEST_BURST = 30, 300
LULL = 0.03  # seconds


def saves(folder: Path) -> Iterator[set[str]]:
    """Paths from the folder, as they come. An empty set comes at once when it is watched, and then in every lull."""
    listener = Listener(Path(os.path.realpath(folder)))
    listener.start()
    try:
        listener.is_ready.wait()
        while True:
            try:
                found = listener.found.get(timeout=LULL)
            except Empty:
                found = set()
            if isinstance(found, Exception):
                advice = "Set WATCHFILES_FORCE_POLLING=1, or move large folders out of the project."
                raise InputError(Origin(str(folder)), f"cannot watch this folder: {found}", advice)
            yield found
    finally:
        listener.is_over = True
        listener.join()


class Listener(threading.Thread):
    """It waits with no timeout, because watchfiles can drop a change that comes just as one runs out."""

    def __init__(self, root: Path) -> None:
        super().__init__(daemon=True)
        self.root = root
        self.found: SimpleQueue[set[str] | Exception] = SimpleQueue()
        self.is_ready = threading.Event()
        self.is_over = False

    def is_set(self) -> bool:
        """watchfiles asks whether to stop at every step, and so first when the folder is being watched."""
        self.is_ready.set()
        return self.is_over

    def run(self) -> None:
        try:
            for changes in watchfiles.watch(
                self.root,
                watch_filter=None,
                step=QUIET,
                debounce=LONGEST_BURST,
                stop_event=self,
                rust_timeout=0,
                ignore_permission_denied=True,
            ):
                # A folder counts as modified whenever anything in it is, but one that is moved takes its files along.
                paths = [Path(path) for kind, path in changes if kind != kind.modified or not os.path.isdir(path)]
                self.found.put({p.relative_to(self.root).as_posix() for p in paths if p.is_relative_to(self.root)})
        except Exception as error:
            self.found.put(error)
        finally:
            self.is_ready.set()
