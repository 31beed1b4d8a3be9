"""What `build` says of remedies and of `--fit`, for people and as JSON."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from py13k_builder.assets.mesh.candidates import Candidate
from py13k_builder.assets.mesh.settings import recipe_for
from py13k_builder.bundle.pipeline import Prepared
from py13k_builder.cli.summary import count
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.fit.search import Outcome
from py13k_builder.tools.fit.suggestions import Suggestion

FIT_HINT = "`py13k build --fit` looks for the least visible loss in the models that fits."


def suggestion_line(suggestion: Suggestion, verdict: Verdict) -> Text:
    over = suggestion.size - verdict.budget
    outcome = (f"still {over:,} over", "red") if over > 0 else ("fits", "green")
    advice = "".join(c if c.isprintable() else " " for c in suggestion.advice)
    return Text.assemble(f"    {advice}: saves {count(verdict.size - suggestion.size)}, ", outcome)


def suggestions_json(suggestions: Sequence[Suggestion], verdict: Verdict) -> list[dict[str, object]]:
    return [{"advice": each.advice, "bytes": each.size, "fits": each.size <= verdict.budget} for each in suggestions]


def lowered_line(prepared: Prepared) -> str:
    """For a plain build, which would otherwise use the saved choices, or a finer grid than usual, unseen."""
    entries = prepared.plan.project.config.models
    lowered = sum(model.recipe != recipe_for(file, entries) for file, model in prepared.models.items())
    lines = [model.quantised.explanation(file) for file, model in prepared.models.items()]
    if lowered:
        lines.append(f"{FIT_FILE} lowers {lowered} model{'s' * (lowered != 1)}. --fit chooses again.")
    return "\n".join(filter(None, lines))


def sacrifices_table(outcome: Outcome) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Model", overflow="fold")
    for heading in "Bits", "Triangles", "Largest error":
        table.add_column(heading, justify="right", no_wrap=True)
    for each in outcome.sacrifices:
        before, after = ((str(o.bits), f"{o.triangles:,}", f"{o.error:.2%}") for o in (each.before, each.after))
        cells = (old if old == new else f"{old} -> {new}" for old, new in zip(before, after, strict=True))
        table.add_row(Text(each.file), *cells)
    return table


def fitted_lines(outcome: Outcome) -> str:
    lines = [f"Restored {', '.join(outcome.restored)}."] * bool(outcome.restored)
    if outcome.sacrifices:
        saving = count(outcome.whole_size - len(outcome.build.archive))
        lines.append(f"Giving that up saves {saving}. Commit {FIT_FILE}: builds and `mesh()` from source follow it.")
    else:
        lines.append("It fits with nothing given up.")
    if outcome.saved and not outcome.fit:
        lines.append(f"Removed {FIT_FILE}.")
    return "\n".join(lines)


def unfitted_line(outcome: Outcome, verdict: Verdict) -> str:
    if not outcome.has_models:
        return "--fit lowers only models that `mesh()` loads, and this game has none."
    return (
        f"Nothing within the models' floors fits. The closest is {count(verdict.size)}, from {outcome.whole_size:,}, "
        f"which is {verdict.size - verdict.budget:,} too many.\n"
        "The floors are `min_bits`, `min_triangles` and `max_error`, under [tool.py13k.models]."
    )


def sacrifices_json(outcome: Outcome) -> list[dict[str, object]]:
    def facts(option: Candidate) -> dict[str, object]:
        return {"bits": option.bits, "triangles": option.triangles, "error": option.error}

    return [
        {"name": each.file, "before": facts(each.before), "after": facts(each.after)} for each in outcome.sacrifices
    ]
