"""`run --watch` in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PATIENCE = 90  # seconds; only a failure ever waits this long


class Watcher:
    def __init__(self, game, *flags):
        self.game, self.folder = game, game.root.parent
        (self.folder / "seen").touch()
        self.log, self.heard = game.root / "watch.log", 0  # inside the project, where it must set nothing off
        with self.log.open("wb") as log:
            command = [sys.executable, "-P", "-m", "py13k_builder", "run", "--watch", game.root, *flags]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"never {what}:\n{self.log.read_text()}\n{self.frames()[-1:]}"
            time.sleep(0.02)
        return found

    def frames(self):
        return (self.folder / "seen").read_text().split("\n")[:-1]

    def shows(self, words):
        """The process that next draws a frame with these words."""
        before = len(self.frames())
        return self.until(lambda: [row for row in self.frames()[before:] if words in row], words)[0].split()[0]

    def says(self, pattern):
        found = self.until(lambda: re.compile(pattern, re.DOTALL).search(self.log.read_text(), self.heard), pattern)
        self.heard = found.end()
        return found

    def save(self, files):
        """As careful editors do: a lock, a temporary file, and a rename."""
        for name, text in files.items():
            path = self.game.root / name
            self.game.write({f".#{path.name}": "lock", f"{name}.tmp4913": text})
            os.replace(f"{path}.tmp4913", path)
            os.remove(self.game.root / f".#{path.name}")

    def family(self):
        """Every live process that the watcher has started, which all share its session."""
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
            except OSError:
                continue
            found += [stat.parent.name] * (int(session) == self.process.pid and state != "Z")
        return found
