"""Find one window on a desktop where others, such as a splash, come and go."""

import os
import subprocess
from contextlib import contextmanager, suppress

from scripts.desktop import PATIENCE, Window, started


@contextmanager
def window_where(display, condition):
    """A window may outlive the process that was started, so a timer stands in for that."""
    with started(["sleep", str(2 * PATIENCE)], dict(os.environ)) as timer:
        window = None
        while not window:
            assert timer.poll() is None, "never saw the window"
            with suppress(subprocess.CalledProcessError):  # one has just gone
                window = found if condition(found := Window(display, timer)) else None
        yield window
