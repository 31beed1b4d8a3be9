"""What a check says of growth: a line for people, JSON fields, and the tables for a pull request."""

import re

from rich.text import Text

from py13k_builder.tools.check.budget import Growth, Verdict, passes
from py13k_builder.tools.check.wording import count

MOST_PARTS = 20


def growth_line(growth: Growth) -> Text:
    amount = f"{count(abs(growth.change))} {'more' if growth.change > 0 else 'less'} than"
    line = f"That is {amount if growth.change else 'the same as'} the baseline of {growth.baseline:,}"
    if growth.limit is None or growth.change <= 0:
        return Text(line)
    if growth.allowed:
        return Text.assemble(f"{line}, ", (f"within the growth limit of {growth.limit:,}", "bold green"))
    over = f"{count(growth.change - growth.limit)} over the growth limit of {growth.limit:,}"
    return Text.assemble(f"{line}, ", (over, "bold red"))


def growth_json(verdict: Verdict, growth: Growth) -> dict[str, object]:
    fields = {"baseline": growth.baseline, "growth": growth.change, "max_growth": growth.limit}
    return {**fields, "passes": passes(verdict, growth)}


def verdict_table(name: str, verdict: Verdict, growth: Growth | None) -> str:
    spare = verdict.budget - verdict.size
    cells = {"Zip": code(name), "Bytes": f"{verdict.size:,}", "Budget": f"{verdict.budget:,}", "Left": f"{spare:,}"}
    faults = [] if verdict.fits else [f"{count(-spare)} over the budget"]
    if growth:
        cells |= {"Baseline": f"{growth.baseline:,}", "Change": signed(growth.change)}
        if growth.limit is not None:
            cells["Growth limit"] = f"{growth.limit:,}"
            faults += [] if growth.allowed else [f"{count(growth.change - growth.limit)} over the growth limit"]
    result = f"**Fails**: {', and '.join(faults)}" if faults else "Passes"
    return table([[*cells, "Result"], [":--", *["--:"] * (len(cells) - 1), ":--"], [*cells.values(), result]])


def changes_table(before: dict[str, int], after: dict[str, int]) -> str:
    """The parts whose cost changed, those that changed most first. Nothing if none did, or a side lists no parts."""
    costs = [(name, before.get(name, 0), after.get(name, 0)) for name in sorted(before | after)]
    changed = sorted((cost for cost in costs if cost[1] != cost[2]), key=lambda cost: -abs(cost[2] - cost[1]))
    if not (before and after and changed):
        return ""
    rows = [(code(name), old, new) for name, old, new in changed[:MOST_PARTS]]
    if rest := changed[MOST_PARTS:]:
        rows.append((f"{len(rest)} more", sum(cost[1] for cost in rest), sum(cost[2] for cost in rest)))
    body = [[name, f"{old:,}", f"{new:,}", signed(new - old)] for name, old, new in rows]
    return table([["Part", "Baseline", "Bytes", "Change"], [":--", "--:", "--:", "--:"], *body])


def table(rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def signed(change: int) -> str:
    return f"{change:+,}" if change else "0"


def code(name: str) -> str:
    """A file's name as text in one cell, whatever is in it. The result is ASCII, so no console can garble it."""
    if re.fullmatch(r"[\w./:-]+( [\w./:-]+)*", name, re.ASCII):
        return f"`{name}`"
    shown = (c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in name)
    return f"<code>{''.join(c if c.isascii() and c.isalnum() else f'&#{ord(c)};' for c in shown)}</code>"
