"""Measure the zip by a real build, in a process that gives way to the game. Nothing is written."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from py13k_builder.bundle.rebuild import Rebuild
from py13k_builder.project.options import Options
from py13k_builder.project.stages import keeping
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.watch.inputs import Target
from py13k_compressor.problems import InputError

NICENESS = 5  # any lower a priority, and it would starve beside a software renderer


class Measurement:
    def __init__(self, target: Target, answer: Path) -> None:
        self.answer = answer
        answer.unlink(missing_ok=True)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, os.path.abspath(target.path), target.entry or "", answer],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            process_group=None if sys.platform == "win32" else 0,
        )

    def result(self) -> Verdict | str | None:
        """None while it is being worked out. A text says why there is no size."""
        if self.process.poll() is None:
            return None
        if self.process.returncode:
            return "Run `py13k build` to see why."
        found = json.loads(self.answer.read_bytes())
        return found if isinstance(found, str) else Verdict(*found)

    def stop(self) -> None:
        """A build has a child of its own, which inspects libraries."""
        if sys.platform != "win32" and self.process.poll() is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()


@keeping()
def main(path: str, entry: str, answer: str) -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        project = Target(Path(path), entry or None).open()
        found: object = len(Rebuild(project, Options()).result.archive), project.budget
    except InputError as error:
        found = str(error)
    Path(answer).write_text(json.dumps(found), encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
