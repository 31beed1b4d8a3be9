"""What `build` and `check` print, for people and as JSON."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from rich.table import Table
from rich.text import Text

from py13k_builder.assets.left_out import LeftOut
from py13k_builder.bundle.result import Cost, Result
from py13k_builder.cli.terminal import Name, figures_table
from py13k_builder.project.identity import Identity
from py13k_builder.project.settings import CONFIG_FILE
from py13k_builder.tools.check.baseline import JSON_FORMAT
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.check.last_build import Record
from py13k_builder.tools.check.wording import count

LARGEST_PARTS = 5
MOST_DATA_ROWS = 30
MOST_LEFT_OUT = 4
NOTICEABLE = 0.1  # seconds


def parts_table(result: Result, changed: Mapping[tuple[str, str], int]) -> Table:
    """`changed` is by kind and name. A part that has gone since is listed once more."""
    parts = result.parts
    total = sum(part.packed_bytes for part in parts)
    present = {(part.kind, part.name) for part in parts}
    gone = [Cost(name, kind, 0, 0) for kind, name in changed if (kind, name) not in present]
    table = figures_table("Part", "Source", "Packed", "Share", *(["Change"] if changed else []))

    def add_row(name: str, members: list[Cost], style: str) -> None:
        source, packed = sum(p.source_bytes for p in members), sum(p.packed_bytes for p in members)
        change = sum(changed.get((p.kind, p.name), 0) for p in members)
        cells = f"{source:,}" if source else "", f"{packed:,}", f"{packed / total:.1%}"
        last = Text(f"{change:+,}" if change else "", "red" if change > 0 else "green")
        table.add_row(Name(name), *cells, *([last] if changed else []), style=style)

    for kind, heading in result.headings.items():
        if members := [part for part in (*parts, *gone) if result.contents.get(part.name, part.kind) == kind]:
            add_row(heading, members, "bold")
        listed = [p for p in members if p.packed_bytes or p.kind == "data" or (p.kind, p.name) in changed]
        rows = gathered(listed) if kind != "zip" else {}
        for name, row in rows.items():
            files = sum(part not in gone for part in row)
            add_row(f"  {name}{f' ({files})' if files and len(row) > 1 else ' (gone)' * (not files)}", row, "")
    return table


def gathered(files: list[Cost]) -> dict[str, list[Cost]]:
    """A row for each file. Too many data files share one by folder and ending, so that an odd one shows."""

    def pattern(file: Cost) -> str:
        return posixpath.join(posixpath.dirname(file.name), "*" + posixpath.splitext(file.name)[1])

    alike = Counter(map(pattern, files) if sum(file.kind == "data" for file in files) > MOST_DATA_ROWS else ())
    rows: dict[str, list[Cost]] = {}
    for file in files:
        rows.setdefault(pattern(file) if alike[pattern(file)] > 1 else file.name, []).append(file)
    return rows


def change_line(before: Record, after: Record, *, fast: bool) -> str:
    growth = after.size - before.size
    amount = f"{count(abs(growth))} {'more' if growth > 0 else 'less'} than" if growth else "The same size as"
    flags = f", which had {before.flags or f'no {after.flags}'}" if before.flags != after.flags else ""
    return f"{amount} the last {'--fast' if fast else 'full'} build{flags}."


def packer_line(result: Result) -> str:
    wait = f", which takes about {result.startup:.1f} s to unpack" if result.startup >= NOTICEABLE else ""
    if wait and result.later_startup < result.startup:
        later = f" and {result.later_startup:.1f} s later" if result.later_startup >= NOTICEABLE else " only"
        wait += f", at the first start{later}"
    return f"Packed with {result.packer}{wait}."


def id_line(identity: Identity) -> str:
    given = f"{CONFIG_FILE} now gives this game the id `{identity.unsaved}`, which keys its players' saves. Commit it."
    return f"{given} A player's first start copies ~/.py13k/{identity.formers[-1]}, if an earlier zip left one."


def left_out_lines(left_out: Mapping[str, LeftOut]) -> Iterator[str]:
    for reason in LeftOut:
        if names := [name for name, each in left_out.items() if each is reason]:
            more = f" and {len(names) - MOST_LEFT_OUT:,} more" if names[MOST_LEFT_OUT:] else ""
            yield f"Left out what {reason}: {', '.join(names[:MOST_LEFT_OUT])}{more}."


def over_budget_advice(result: Result) -> str:
    trimmable = (part for part in result.parts if part.kind not in ("zip", "startup", "kit"))
    largest = sorted(trimmable, key=lambda part: -part.packed_bytes)
    lines = [f"    {count(part.packed_bytes):>14}  {part.name}" for part in largest[:LARGEST_PARTS]]
    advice = ["No zip was written. Trim one of these, or raise the budget."]
    if any(part.name in result.unsure for part in largest[:LARGEST_PARTS]):
        advice.append("To leave out files that the game does not read, set `include` or `exclude` under [tool.py13k].")
    return "\n".join(["The largest parts:", *lines, *advice])


def verdict_json(verdict: Verdict) -> dict[str, object]:
    return {"format": JSON_FORMAT, "bytes": verdict.size, "budget": verdict.budget, "fits": verdict.fits}


def build_json(result: Result, verdict: Verdict, output: Path) -> dict[str, object]:
    return verdict_json(verdict) | {
        "artifact": str(output) if verdict.fits else None,
        "packer": result.packer,
        "startup_seconds": round(result.startup, 2),
        "requires": list(result.requires),
        "parts": [asdict(part) for part in result.parts],
        "contents": dict(result.contents),
        "left_out": {name: why.name.lower() for name, why in result.left_out.items()},
    }
