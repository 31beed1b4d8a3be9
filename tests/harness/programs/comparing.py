"""Run a program from source and from its zip, and say how the two differ."""

import difflib
import os
import tempfile
import traceback
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from tests.harness.programs.building import Built, Options, build, options_for
from tests.harness.programs.grammar import Program, generate
from tests.harness.programs.running import Outcome

MOST_LINES_OF_DIFFERENCE = 20
FRAMES_SHOWN = 4
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


@dataclass(frozen=True)
class Trial:
    """`fault` says in a few words what went wrong, and is empty if nothing did."""

    program: Program
    options: Options
    source: Outcome
    built: Built | None = None
    fault: str = ""
    details: str = ""

    def __str__(self):
        code = f"# ---- packed\n{self.built.code}\n" if self.built else ""
        return f"{self.fault}, with {self.options}\n{self.program}\n{code}# ---- difference\n{self.details}"


def write(program, root):
    for name, content in program.files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def manner_for(program):
    """Only an idiom leaves anything to happen as Python shuts down."""
    return "" if program.idiom else "abrupt"


def run_source(runner, program, *, is_traced=False):
    manner = "traced" if is_traced else manner_for(program)
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder:
        root = Path(folder, "game")
        write(program, root)
        return runner.run(root / "main.py", root, Path(folder, "home"), program.files, manner)


def compare(runner, program, options, source=None):
    source = source or run_source(runner, program)
    with tempfile.TemporaryDirectory(dir=IN_MEMORY) as folder:
        root, archive = Path(folder, "game"), Path(folder, "game.zip")
        write(program, root)
        try:
            built = build(root, archive, options)
        except Exception as error:
            fault = f"the build raised {type(error).__name__}"
            return Trial(program, options, source, None, fault, traceback.format_exc(-FRAMES_SHOWN))
        elsewhere, home = Path(folder, "elsewhere"), Path(folder, "home")
        packed = runner.run(archive, elsewhere, home, program.files, manner_for(program))
    if built.bailouts:
        return Trial(program, options, source, built, "the build fell back", "\n".join(map(str, built.bailouts)))
    if packed != source and not runs_away(runner, program, source, packed):
        return Trial(program, options, source, built, "the zip differs", difference(source, packed))
    return Trial(program, options, source, built)


def runs_away(runner, program, source, packed):
    """How deep a runaway recursion gets depends on the frames below it. A program may catch its error, too."""
    if all("RecursionError" in each.traceback for each in (source, packed)):
        return True
    main = program.files["main.py"]
    limited = (f"import sys; sys.setrecursionlimit({limit})\n{main}" for limit in (700, 900))
    one, other = (run_source(runner, replace(program, files=program.files | {"main.py": each})) for each in limited)
    return one.stdout != other.stdout


def difference(source, packed):
    def described(outcome):
        errors = [f"stderr: {line}" for line in outcome.stderr.splitlines()]
        files = [f"file {name}: {content!r}" for name, content in sorted(outcome.files.items())]
        return [*outcome.stdout.splitlines(), *errors, *files, f"exit status {outcome.status}"]

    lines = list(difflib.unified_diff(described(source), described(packed), "source", "zip", n=1, lineterm=""))
    tracebacks = {"source": source.traceback, "zip": packed.traceback}
    last_words = [f"{name} ended with {text.splitlines()[-1]}" for name, text in tracebacks.items() if text]
    return "\n".join(lines[:MOST_LINES_OF_DIFFERENCE] + last_words)


def try_seed(runner, seed):
    return compare(runner, generate(seed), options_for(seed))


class Tally(Counter):
    """How many programs were put to a real test. One that stopped early, or was not hoisted, proves little."""

    def add(self, trial):
        self["programs"] += 1
        self["ran to the end"] += "end" in trial.source.stdout.split()
        self["fully hoisted"] += bool(trial.built and trial.built.is_hoisted)
        self["had attributes renamed"] += bool(trial.built and trial.built.renames_attributes)
        self["failed"] += bool(trial.fault)

    def share(self, what):
        return self[what] / self["programs"]

    def __str__(self):
        shares = ", ".join(f"{self.share(what):.1%} {what}" for what in self if what != "programs")
        return f"{self['programs']} programs: {shares}"
