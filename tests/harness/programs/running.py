"""What a program does when it is run."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

SERVER = Path(__file__).with_name("server.py")


@dataclass(frozen=True)
class Outcome:
    """`files` are those that it wrote. `lines` are those that ran, as in "main.py:3", if they were asked for."""

    stdout: str
    stderr: str
    status: int
    files: dict[str, bytes]
    traceback: str = field(compare=False)
    lines: frozenset[str] = field(compare=False)


class Runner:
    def __enter__(self):
        command = [sys.executable, "-SBP", "-X", "utf8", SERVER]
        environment = {"PYTHONHASHSEED": "0", "PATH": os.defpath}
        self.server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
        )
        return self

    def __exit__(self, *error):
        self.server.communicate()

    def run(self, program, folder, home, given, manner):
        """`given` has the project's own files. A zip that has a folder keeps it under `home`."""
        for each in folder, home:
            each.mkdir(exist_ok=True)
        print(program, folder, home, manner, sep="\t", file=self.server.stdin, flush=True)
        status = int(self.server.stdout.readline())
        stdout, stderr, traceback, lines = (text_of(home / name) for name in ("stdout", "stderr", "traceback", "lines"))
        files = {}
        for place in folder, *home.glob(".py13k/*/files"):
            files |= files_in(place)
        written = {name: content for name, content in files.items() if content not in as_shipped(given.get(name))}
        return Outcome(stdout, stderr, status, written, traceback, frozenset(lines.split()))


def as_shipped(content):
    """A data file, and the form that a zip may hold of it."""
    try:
        return content, json.dumps(json.loads(content), separators=(",", ":")).encode()
    except (TypeError, ValueError):
        return (content,)


def text_of(file):
    return file.read_text("utf-8", "replace") if file.exists() else ""


def files_in(folder):
    files = [Path(inner, name) for inner, _, names in os.walk(folder) for name in names if not name.endswith(".py")]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
