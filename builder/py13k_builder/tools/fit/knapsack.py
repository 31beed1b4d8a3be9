"""Combine the assets' options into plans, each the least loss for what it saves."""

from collections.abc import Mapping
from dataclasses import dataclass

from py13k_builder.assets.kind import Candidate, Candidates

FIRST_LOSS, WHOLE_LOSS = 1e-5, 1.0


@dataclass(frozen=True)
class Combination:
    """`saving` is in estimated bytes. `options` has only the assets that change."""

    saving: int = 0
    loss: float = 0
    options: tuple[tuple[str, Candidate], ...] = ()


def best_plans(by_file: Mapping[str, Candidates]) -> list[Combination]:
    """Each saves more than the one before, and loses more. This is a knapsack, solved exactly to the byte."""
    plans = [Combination()]
    for file, candidates in by_file.items():
        steps = [
            (round(candidates.own.size - each.size), candidates.loss(each), (file, each))
            for each in candidates.options()[1:]
        ]
        longer = [
            Combination(p.saving + saving, p.loss + loss, (*p.options, step))
            for p in plans
            for saving, loss, step in steps
        ]
        ranked, plans = sorted(plans + longer, key=lambda plan: (plan.loss, -plan.saving)), []
        for plan in ranked:
            if not plans or plan.saving > plans[-1].saving:
                plans.append(plan)
    return plans


def plans_for(by_file: Mapping[str, Candidates], saving: float) -> list[Combination]:
    """Measures options until those that are left each lose more than a whole plan that saves that much."""
    limit = FIRST_LOSS
    while True:
        for candidates in by_file.values():
            candidates.explore(limit)
        plans = best_plans(by_file)
        enough = next((plan.loss for plan in plans if plan.saving >= saving), WHOLE_LOSS)
        if enough <= limit:
            return plans
        limit = min(enough, limit * 4)
