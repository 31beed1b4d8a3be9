"""A size against its budget, in words."""

from rich.text import Text

from py13k_builder.tools.check.budget import Verdict


def count(number: int, noun: str = "byte") -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def verdict_line(name: str, verdict: Verdict) -> Text:
    gap = abs(verdict.budget - verdict.size)
    if verdict.fits:
        outcome = (f"{count(gap)} left of a budget of {verdict.budget:,}", "bold green")
    else:
        outcome = (f"{count(gap)} over the budget of {verdict.budget:,}", "bold red")
    return Text.assemble(f"{name}: {count(verdict.size)}, ", outcome)
