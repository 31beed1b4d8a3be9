"""A size against its budget, in words."""

from rich.text import Text

from py13k_builder.tools.check.budget import Verdict


def count(size: int) -> str:
    return f"{size:,} byte{'s' * (size != 1)}"


def verdict_line(name: str, verdict: Verdict) -> Text:
    gap = abs(verdict.budget - verdict.size)
    if verdict.fits:
        outcome = (f"{count(gap)} left of a budget of {verdict.budget:,}", "bold green")
    else:
        outcome = (f"{count(gap)} over the budget of {verdict.budget:,}", "bold red")
    return Text.assemble(f"{name}: {count(verdict.size)}, ", outcome)
