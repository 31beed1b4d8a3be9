"""`build --fit`: estimates propose a plan, and real builds decide."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from py13k_builder.assets.kind import Candidate, Candidates
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.pipeline import Build
from py13k_builder.project.fit_file import Fit, read_fit
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.tools.fit.knapsack import Combination, plans_for

MOST_REFINEMENTS = 3  # builds after the first that fits
ESTIMATE_NOISE = 3  # bytes


@dataclass(frozen=True)
class Sacrifice:
    file: str
    kind: str
    before: Candidate
    after: Candidate


@dataclass(frozen=True)
class Outcome:
    """The build that fits with the least loss, or else the smallest. `whole_size` is with nothing given up.

    `fit` is what to save in place of `saved`. `restored` has the files that were lowered before and are not now.
    """

    build: Build
    whole_size: int
    can_lower: bool
    sacrifices: tuple[Sacrifice, ...]
    restored: tuple[str, ...]
    saved: Fit
    fit: Fit


def fit_budget(project: Project, tell: Callable[[str], None]) -> Outcome:
    """It starts from the settings and not from the last choice, so the result depends only on sources and budget."""
    saved = read_fit(project.root)
    tell("Building with nothing given up")
    whole = pipeline.build(project, Options(fit={}))
    batches = [batch for batch in whole.assets if batch.kind.is_lossy]
    lossy = {file: batch.kind.name for batch in batches for file in batch.in_use}
    builds = {Combination(): whole}
    by_file: dict[str, Candidates] = {}

    def choices(plan: Combination) -> Fit:
        return {file: by_file[file].choice(option) for file, option in plan.options}

    def size_of(plan: Combination) -> int:
        tell(f"Trying choice {len(builds)}")
        builds[plan] = pipeline.build(project, Options(fit=choices(plan)), whole.prepared)
        return len(builds[plan].archive)

    plan = Combination()
    if len(whole.archive) > project.budget and lossy:
        tell("Measuring the assets")
        for batch in batches:
            by_file |= batch.kind.candidates(batch.in_use, project)
        plan = least_loss(lambda saving: plans_for(by_file, saving), size_of, len(whole.archive), project.budget)

    # Another script in the same folder may load the others.
    others = {f: c for f, c in saved.items() if f not in lossy and os.path.isfile(project.root / f)}
    fit = {**others, **choices(plan)}
    sacrifices = tuple(Sacrifice(file, lossy[file], by_file[file].own, option) for file, option in plan.options)
    restored = tuple(file for file in lossy if file in saved and file not in fit)
    return Outcome(builds[plan], len(whole.archive), bool(lossy), sacrifices, restored, saved, fit)


def least_loss(
    plans: Callable[[float], list[Combination]], size_of: Callable[[Combination], int], whole: int, budget: int
) -> Combination:
    """The best plan that was seen to fit, or else the smallest. Each build corrects the saving that is asked for.

    Sizes do not fall smoothly: the decoder's features and the packer's contexts come and go at thresholds. So the
    steps grow until something fits, and only the plan that saves most can show that nothing does.
    """
    sizes, too_little, stride = {Combination(): whole}, 0, 1
    wanted: float = whole - budget
    while min(sizes.values()) > budget:
        if not (untried := [plan for plan in plans(wanted) if plan.saving > too_little]):
            return min(sizes, key=sizes.__getitem__)
        best = next((plan for plan in untried if plan.saving >= wanted), untried[-1])
        sizes[best] = size_of(best)
        if sizes[best] > budget:
            too_little, wanted, stride = best.saving, best.saving + (sizes[best] - budget) * stride, stride * 2

    for _ in range(MOST_REFINEMENTS):
        wanted = best.saving - (budget - sizes[best])
        if wanted <= too_little:  # a threshold lies between the two
            wanted = (too_little + best.saving) / 2
        hopeful = [
            p for p in plans(wanted) if p.loss < best.loss and p.saving > max(too_little, wanted - ESTIMATE_NOISE)
        ]
        if not hopeful:
            break
        plan = next((plan for plan in hopeful if plan.saving >= wanted), hopeful[-1])
        sizes[plan] = size_of(plan)
        best, too_little = (plan, too_little) if sizes[plan] <= budget else (best, plan.saving)
    return best
