"""What would bring a build within its budget. Each saving is measured by a real build, and there are few of them."""

import ast
import json
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.mesh.quantise.depth import BITS, loses_more
from py13k_compressor.pack.startup import expected_work
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.python.program import walk

from py13k_builder.assets.files.questions import pattern_for
from py13k_builder.assets.mesh.measure import estimated_bytes
from py13k_builder.assets.mesh.settings import ModelRule, floors_for, recipe_for
from py13k_builder.assets.mesh.simplify_cache import CachedSimplifier
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.pipeline import Build, Prepared
from py13k_builder.project.project import Project
from py13k_builder.project.settings import LONGEST_STARTUP, Setting
from py13k_builder.project.tuning_file import read_tuning

MOST_TRIALS = 4  # and one more for all of them together
MOST_DATA = 4 * 2**20  # bytes: with more, a build takes too long to repeat
MOST_FILES = 5
PATIENT_STARTUP = 5  # seconds
TRIAL = Origin("--budget")


@dataclass(frozen=True)
class Change:
    advice: str
    apply: Callable[[Project], Project]


@dataclass(frozen=True)
class Suggestion:
    """`size` is that of the zip that comes of following `advice`."""

    advice: str
    size: int


def suggestions(project: Project, prepared: Prepared, build: Build, *, fast: bool) -> Iterator[Suggestion]:
    size, excess = len(build.archive), len(build.archive) - project.budget
    data = {part.name: part for part in build.parts if part.kind == "data"}
    dearest = dearest_files({name: part.packed_bytes for name, part in data.items()}, excess)
    data_bytes = sum(part.source_bytes for part in data.values())
    changes: list[Change] = []
    if data_bytes <= MOST_DATA and fast:
        # What a fast build says of anything else does not hold for a full one.
        changes, dearest = [Change("Build without --fast", lambda project: project)], []
    elif data_bytes <= MOST_DATA:
        changes = [*freer_settings(project, build), *fewer_bits(project, prepared, excess), *no_asserts(prepared)]
        changes += no_package_check(project, build)
    if dearest and data_bytes - sum(data[name].source_bytes for name in dearest) <= MOST_DATA:
        changes.insert(0, without_files(dearest))

    helpful: list[tuple[Change, int]] = []
    for change in changes[:MOST_TRIALS]:
        if (smaller := size_with(project, [change], fast=fast and bool(dearest))) and smaller < size:
            helpful.append((change, size - smaller))
            yield Suggestion(change.advice, smaller)
    savings = [saving for _, saving in helpful]
    is_worth_a_build = max(savings, default=0) < excess <= sum(savings)
    if is_worth_a_build and (smaller := size_with(project, [change for change, _ in helpful], fast=False)):
        yield Suggestion("All of these together", smaller)


def size_with(project: Project, changes: list[Change], *, fast: bool) -> int | None:
    with suppress(InputError):
        changed = reduce(lambda project, change: change.apply(project), changes, project)
        return len(pipeline.build(changed, fast=fast).archive)
    return None


def with_setting(project: Project, key: str, value: object) -> Project:
    settings = project.config.settings | {key: Setting(str(value), TRIAL, value=value)}
    return replace(project, config=replace(project.config, settings=settings))


def freer_settings(project: Project, build: Build) -> Iterator[Change]:
    """The changes that lose nothing of the game."""
    if project.safe:
        advice = "Remove `safe = true`" if project.config.is_on("safe") else "Build without --safe"
        yield Change(advice, lambda project: replace(project, safe=False))
    if project.packer != "auto":
        yield Change("Build with --packer auto", lambda project: replace(project, packer="auto"))
    allowed = project.config.startup
    wanted = expected_work(read_tuning(project.root, project.tuning_file).model, build.code.text).seconds()
    longer = min(math.ceil(wanted), max(math.ceil(2 * allowed), PATIENT_STARTUP), LONGEST_STARTUP)
    if project.packer in ("auto", "mix") and min(wanted, longer) > allowed:
        advice = f"Give unpacking longer, with `startup = {longer}`"
        yield Change(advice, lambda project: with_setting(project, "startup", longer))


def no_asserts(prepared: Prepared) -> Iterator[Change]:
    nodes = walk(*prepared.program.trees)
    if any(isinstance(node, ast.Assert) or getattr(node, "id", "") == "__debug__" for node in nodes):
        advice = "If the game can do without its asserts, set `asserts = false`"
        yield Change(advice, lambda project: with_setting(project, "asserts", False))


def no_package_check(project: Project, build: Build) -> Iterator[Change]:
    if project.config.explains_missing and build.requires:
        advice = "If a traceback will do for a player who lacks a package, set `explain_missing = false`"
        yield Change(advice, lambda project: with_setting(project, "explain_missing", False))


def fewer_bits(project: Project, prepared: Prepared, excess: int) -> Iterator[Change]:
    """The most bits that are estimated to be enough, or else the fewest that the floors allow and drop nothing."""
    models, entries = prepared.models, project.config.models
    if not models:
        return
    features, simplifier = cheapest([model.shape for model in models.values()]).features, CachedSimplifier(project.root)
    sizes = {file: estimated_bytes(model.shape, features) for file, model in models.items()}
    floors = {file: floors_for(file, entries).min_bits for file in models}
    chosen: tuple[int, list[str]] | None = None
    with suppress(InputError):  # a part that no grid can hold
        for bits in reversed(range(BITS[0], max(model.recipe.bits for model in models.values()))):
            lowered = {
                file: recipe_for(file, entries).with_bits(bits).apply(model.original, simplifier)
                for file, model in models.items()
                if floors[file] <= bits < model.recipe.bits
            }
            shapes = {f: each.shape for f, each in lowered.items() if not loses_more(each, models[f].quantised)}
            if chosen and len(shapes) < len(chosen[1]):
                break
            chosen = (bits, list(shapes)) if shapes else None
            if sum(sizes[file] - estimated_bytes(shape, features) for file, shape in shapes.items()) >= excess:
                break
    if chosen:
        bits, files = chosen
        lower = tuple(ModelRule(file, {"bits": bits}, Setting(file, TRIAL)) for file in files)
        advice = f"Set `bits = {bits}` for {'every model' if len(files) == len(models) > 1 else ', '.join(files)}"
        yield Change(advice, lambda project: replace(project, config=replace(project.config, models=entries + lower)))


def dearest_files(costs: dict[str, int], excess: int) -> list[str]:
    """As few as would be enough."""
    names: list[str] = []
    for name in sorted(costs, key=lambda name: -costs[name])[:MOST_FILES]:
        if sum(costs[each] for each in names) < excess:
            names.append(name)
    return names


def without_files(names: list[str]) -> Change:
    patterns = list(map(pattern_for, names))
    listed = ", ".join(json.dumps(pattern, ensure_ascii=False) for pattern in patterns)
    advice = f"If the game can do without {'it' if len(names) == 1 else 'them'}, add {listed} to `exclude`"
    return Change(advice, lambda p: with_setting(p, "exclude", [*(p.config.items("exclude") or ()), *patterns]))
