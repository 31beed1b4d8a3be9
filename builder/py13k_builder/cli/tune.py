"""`py13k tune`."""

import re
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from threading import Event

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from py13k_builder.bundle import pipeline
from py13k_builder.cli.terminal import PATH, entry_option, plain_errors, say, shown, warn
from py13k_builder.project.output import replace_file
from py13k_builder.project.project import open_project
from py13k_builder.project.settings import ConfigError
from py13k_builder.project.stages import keeping
from py13k_builder.project.tuning_file import read_tuning, tuning_text
from py13k_builder.tools.check.wording import count
from py13k_builder.tools.tune.candidate import Solution, Space
from py13k_builder.tools.tune.search import climb
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.pack import compiled
from py13k_compressor.problems import Origin

DURATION = re.compile(r"(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hours?|)", re.IGNORECASE)
ANNOUNCED_GAIN = 10  # bytes: more than the search's prices can be wrong by
UNITS = {"": 1, "s": 1, "m": 60, "h": 3600}


@click.command()
@click.argument("path", metavar="[PROJECT]", type=PATH, default=".")
@click.option(
    "--time", "duration", metavar="TIME", default="5m", show_default=True, help="How long to search: 90s, 5m or 1h."
)
@entry_option
def tune(path: Path, duration: str, entry: str | None) -> None:
    """Search for a smaller build, and save the result for `build`. Ctrl-C keeps the best so far."""
    with plain_errors(), keeping():
        seconds = parse_duration(duration)
        project = open_project(path, entry=entry)
        old = pipeline.build(project)
        prepared, before = old.prepared, old.tuning
        if old.packed.packer != "mix":
            say(f"This game packs with {old.packed.packer}, in {count(len(old.archive))}. Only mix can be tuned.")
            return
        if not compiled.library():
            warn("without a C compiler the search is tens of times slower. Install one with: pip install ziglang")

        file, lowered = project.root / project.tuning_file, old.result.remarks
        with deep_recursion(), interruptions() as stop:
            space = Space(prepared, before, old.assembly)
            after = space.tuning(search(space, seconds, len(old.archive), stop))
            # The search only estimates what a model adds to the self-extractor, so real builds have the last word.
            finalists = [after, *([replace(after, model=before.model)] if after.model != before.model else [])]
            sizes = [len(pipeline.finish(prepared, each).archive) for each in finalists]
            size, after = min(sizes), finalists[sizes.index(min(sizes))]
            if (current := read_tuning(project.root, project.tuning_file)) != before:  # another run has saved meanwhile
                old = pipeline.finish(prepared, current)
            if size < len(old.archive):
                replace_file(file, tuning_text(after))
        if size < len(old.archive):
            build = "`py13k build --fit` to give the models what this saves" if lowered else "`py13k build`"
            say(f"{count(len(old.archive))} -> {count(size)}. Commit {shown(file)}, and run {build}.")
        else:
            say(f"Found nothing smaller than {count(len(old.archive))}. A longer --time may.")


def parse_duration(text: str) -> float:
    found = DURATION.fullmatch(text.strip())
    if not found or not float(found[1]):
        raise ConfigError(Origin("--time"), f"`{text}` is not a length of time", "Write it as 90s, 5m or 1h.")
    return float(found[1]) * UNITS[found[2][:1].lower()]


@contextmanager
def interruptions() -> Iterator[Event]:
    """Ctrl-C, or a polite kill, asks the search to stop, and never comes between finding and saving."""
    stop = Event()
    usual = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def search(space: Space, seconds: float, size: int, stop: Event) -> Solution:
    console = Console(stderr=True)
    columns = TextColumn("Tuning"), BarColumn(), TextColumn("{task.description}")
    best, start, announced = space.first, time.monotonic(), False
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, closing(climb(space, Random())) as standings:
        task = bar.add_task("", total=seconds)
        for standing in standings:
            best, spent = standing.best, time.monotonic() - start
            minutes, rest = divmod(max(round(seconds - spent), 0), 60)
            status = f"{count(size - round(standing.saved))} after {standing.tries:,} tries, {minutes}:{rest:02} to go"
            bar.update(task, completed=spent, description=status)
            if standing.saved >= ANNOUNCED_GAIN and not announced:
                announced = True
                console.print("Found a smaller build. Ctrl-C stops the search, and keeps the best so far.")
            if spent >= seconds or stop.is_set():
                break
        else:
            warn("the search ended early, because one of its processes died. The machine may be short of memory.")
    return best
