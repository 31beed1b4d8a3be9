"""What `build` says of its suggestions and of `--fit`, for people and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.markup import escape
from rich.table import Table
from rich.text import Text

from py13k_builder.cli.terminal import Name, figures_table
from py13k_builder.project.file_settings import TABLES
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.check.wording import count

if TYPE_CHECKING:
    from py13k_builder.tools.fit.search import Outcome
    from py13k_builder.tools.fit.suggestions import Suggestion

MOST_COLUMNS = 4  # more would not fit beside a name in 80 characters, so such a file gets a table of its own
FAST_HINT = "A build without --fast is much smaller, and measures what else would fit."
FIT_HINT = "`py13k build --fit` looks for the least visible loss that fits."


def suggestion_line(suggestion: Suggestion, verdict: Verdict) -> Text:
    over = suggestion.size - verdict.budget
    outcome = (f"still {over:,} over", "red") if over > 0 else ("fits", "green")
    saving = count(verdict.size - suggestion.size)
    steps = [f"\n        {printable(step)}" for step in suggestion.steps]
    return Text.assemble(f"    {printable(suggestion.advice)}: saves {saving}, ", outcome, *steps)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def suggestions_json(suggestions: Sequence[Suggestion], verdict: Verdict) -> list[dict[str, object]]:
    return [{"advice": each.advice, "bytes": each.size, "fits": each.size <= verdict.budget} for each in suggestions]


def sacrifices_tables(outcome: Outcome) -> Iterable[Table]:
    tables: dict[tuple[str, ...], Table] = {}
    for each in outcome.sacrifices:
        before, after = each.before.cells(), each.after.cells()
        if len(before) > MOST_COLUMNS:
            table = tables[each.file,] = figures_table(escape(each.file), "Before", "After")
            for heading in before:
                table.add_row(heading, before[heading], after[heading])
            continue
        headings = each.kind.capitalize(), *before
        table = tables.setdefault(headings, figures_table(*headings))
        pairs = zip(before.values(), after.values(), strict=True)
        table.add_row(Name(each.file), *(old if old == new else f"{old} -> {new}" for old, new in pairs))
    return tables.values()


def fitted_lines(outcome: Outcome) -> str:
    lines = [f"Restored {', '.join(outcome.restored)}."] if outcome.restored else []
    if outcome.sacrifices:
        saving = count(outcome.whole_size - len(outcome.build.archive))
        lines.append(f"Giving that up saves {saving}. Commit {FIT_FILE}: builds follow it, and so does the source.")
    else:
        lines.append("It fits with nothing given up.")
    if outcome.saved and not outcome.fit:
        lines.append(f"Removed {FIT_FILE}.")
    return "\n".join(lines)


def unfitted_line(outcome: Outcome, verdict: Verdict) -> str:
    if not outcome.can_lower:
        return "--fit lowers only packed models and files that only pygame reads, and this game has none."
    return (
        f"Nothing within the floors fits. The closest is {count(verdict.size)}, from {outcome.whole_size:,}, "
        f"which is {verdict.size - verdict.budget:,} too many.\n"
        f"The floors are {'; '.join(filter(None, map(floors_of, TABLES)))}."
    )


def floors_of(table: str) -> str:
    *keys, last = [f"`{key}`" for key in TABLES[table].checks if key.startswith(("min_", "max_"))] or [""]
    return last and f"{', '.join(keys)}{' and ' if keys else ''}{last}, under [tool.py13k.{table}]"


def sacrifices_json(outcome: Outcome) -> list[dict[str, object]]:
    return [{"name": s.file, "before": s.before.facts(), "after": s.after.facts()} for s in outcome.sacrifices]
