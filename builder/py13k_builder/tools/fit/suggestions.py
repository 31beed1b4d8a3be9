"""What would bring a build within its budget. Each saving is measured by a real build, and there are few of them."""

import ast
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from py13k_builder.assets.kind import Change
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.pipeline import Build, Prepared
from py13k_builder.project.listing import pattern_for
from py13k_builder.project.project import Project
from py13k_builder.project.settings import LONGEST_STARTUP, as_toml
from py13k_compressor.pack.startup import expected_work
from py13k_compressor.problems import InputError
from py13k_compressor.python.program import walk

MOST_TRIALS = 6  # and one more for all of them together
MOST_DATA = 4 * 2**20  # bytes: with more, a build takes too long to repeat
MOST_FILES = 5
PATIENT_STARTUP = 5  # seconds


@dataclass(frozen=True)
class Suggestion:
    """`size` is that of the zip that comes of following `advice`."""

    advice: str
    size: int
    steps: tuple[str, ...] = ()


def suggestions(build: Build) -> Iterator[Suggestion]:
    assets = build.assets
    project = assets.project
    size, excess = len(build.archive), len(build.archive) - project.budget
    data = {part.name: part for part in build.parts if part.kind == "data"}
    unread = build.folder.unread if build.folder else frozenset()
    dearest = dearest_files({name: part.packed_bytes for name, part in data.items() if name in unread}, excess)
    data_bytes = sum(part.source_bytes for part in data.values())
    changes: list[Change] = []
    if data_bytes <= MOST_DATA:
        changes = [
            *freer_settings(project, build),
            *(c for batch in assets for c in batch.kind.suggestions(batch.in_use, project, excess)),
        ]
        changes += [*no_asserts(build.prepared), *no_package_check(project, build), *no_cache(build)]
    if dearest and data_bytes - sum(data[name].source_bytes for name in dearest) <= MOST_DATA:
        changes.insert(0, without_files(dearest))

    helpful: list[tuple[Change, int]] = []
    for first in changes[:MOST_TRIALS]:
        change, smaller = mildest_that_fits(project, first)
        if smaller and smaller < size:
            helpful.append((change, size - smaller))
            yield Suggestion(change.advice, smaller, change.steps)
    savings = [saving for _, saving in helpful]
    is_worth_a_build = max(savings, default=0) < excess <= sum(savings)
    if is_worth_a_build and (smaller := size_with(project, [change for change, _ in helpful])):
        yield Suggestion("All of these together", smaller)


def mildest_that_fits(project: Project, change: Change) -> tuple[Change, int | None]:
    """With its size. If none fits, it is the strongest that still gains."""
    size = size_with(project, [change])
    while size and size > project.budget and change.stronger:
        if not (smaller := size_with(project, [change.stronger])) or smaller >= size:
            break
        change, size = change.stronger, smaller
    return change, size


def size_with(project: Project, changes: list[Change]) -> int | None:
    with suppress(InputError):
        changed = reduce(lambda project, change: change.apply(project), changes, project)
        return len(pipeline.build(changed).archive) + sum(change.unbuilt for change in changes)
    return None


def freer_settings(project: Project, build: Build) -> Iterator[Change]:
    """The changes that lose nothing of the game."""
    if project.safe:
        advice = "Remove `safe = true`" if project.config.is_on("safe") else "Build without --safe"
        yield Change(advice, lambda project: replace(project, safe=False))
    if project.packer != "auto":
        yield Change("Build with --packer auto", lambda project: replace(project, packer="auto"))
    allowed = project.config.startup
    wanted = expected_work(build.tuning.model, build.code.text).seconds()
    longer = min(math.ceil(wanted), max(math.ceil(2 * allowed), PATIENT_STARTUP), LONGEST_STARTUP)
    if project.packer in ("auto", "mix") and min(wanted, longer) > allowed:
        advice = f"Give unpacking longer, with `startup = {longer}`"
        yield Change(advice, lambda project: project.with_setting("startup", longer))


def no_asserts(prepared: Prepared) -> Iterator[Change]:
    nodes = walk(*prepared.program.trees)
    if any(isinstance(node, ast.Assert) or getattr(node, "id", "") == "__debug__" for node in nodes):
        advice = "If the game can do without its asserts, set `asserts = false`"
        yield Change(advice, lambda project: project.with_setting("asserts", False))


def no_package_check(project: Project, build: Build) -> Iterator[Change]:
    if project.config.explains_missing and build.result.requires:
        advice = "If a traceback will do for a player who lacks a package, set `explain_missing = false`"
        yield Change(advice, lambda project: project.with_setting("explain_missing", False))


def no_cache(build: Build) -> Iterator[Change]:
    if build.packed.is_cached:
        advice = "If players may wait for unpacking at every start, set `cache = false`"
        yield Change(advice, lambda project: project.with_setting("cache", False))


def dearest_files(costs: dict[str, int], excess: int) -> list[str]:
    """As few as would be enough."""
    names: list[str] = []
    for name in sorted(costs, key=lambda name: -costs[name])[:MOST_FILES]:
        if sum(costs[each] for each in names) < excess:
            names.append(name)
    return names


def without_files(names: list[str]) -> Change:
    patterns = list(map(pattern_for, names))
    listed = ", ".join(as_toml(pattern) for pattern in patterns)
    advice = f"The game never opens {'it' if len(names) == 1 else 'them'}, so add {listed} to `exclude`"
    return Change(advice, lambda p: p.with_setting("exclude", [*(p.config.items("exclude") or ()), *patterns]))
