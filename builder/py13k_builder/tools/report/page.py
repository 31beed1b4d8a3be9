"""The report as one HTML file, which needs nothing from the network."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from py13k_builder import assets
from py13k_builder.assets.registry import KINDS
from py13k_builder.bundle.costs import HEADINGS
from py13k_builder.project.report_mark import MARK
from py13k_builder.tools.report.findings import Report
from py13k_builder.tools.report.listing import Listing

TEMPLATES = Path(__file__).with_name("templates")
OUTSIDE_FUNCTIONS = "(the rest)"
HOTTEST_SHARE = 0.98  # of the lines that cost anything, those above this one all get the darkest shade

Node = dict[str, Any]
"""A box of the treemap: `name`, `bytes`, and either `children` or where it leads."""


def page(report: Report) -> bytes:
    environment = Environment(
        loader=FileSystemLoader([TEMPLATES, *assets.__path__]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters.update(whole=lambda size: f"{size:,.0f}", tenths=lambda size: f"{size:,.1f}", code=with_code)
    costs = sorted(line.bytes for line in report.lines if line.line)
    boxes = treemap(report)
    text = environment.get_template("page.html").render(
        report=report,
        mark=Markup(MARK),
        kinds=boxes,
        hottest=costs[int(len(costs) * HOTTEST_SHARE)] if costs else 1,
        places={listing.file: place for place, listing in enumerate(report.listings)},
        data={"boxes": boxes, **{folder: list(map(asdict, each)) for folder, each in report.previews.items()}},
        asset_kinds=KINDS.values(),
    )
    return text.encode(errors="backslashreplace")  # a file's name may not be valid Unicode


def with_code(text: str) -> Markup:
    """What is in backticks is set as code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def treemap(report: Report) -> list[Node]:
    """Kinds, then files, then functions. An include is a file of its own here."""
    places = {listing.file: place for place, listing in enumerate(report.listings)}
    kinds = []
    for kind, heading in HEADINGS.items():
        totals: dict[str, float] = {}
        for line in (line for line in report.lines if line.kind == kind):
            totals[line.file] = totals.get(line.file, 0) + line.bytes
        files = [
            file_box(report.listings[places[file]], places[file], size) if file in places else box(file, size)
            for file, size in totals.items()
        ]
        if files:
            kinds.append(box(heading, sum(totals.values()), kind=kind, children=files))
    return kinds


def file_box(listing: Listing, place: int, size: float) -> Node:
    inside = [box(span.name, listing.cost_of(span), file=place, line=span.first) for span in listing.functions]
    inside.append(box(OUTSIDE_FUNCTIONS, size - sum(each["bytes"] for each in inside), file=place, line=1))
    return box(listing.file, size, file=place, line=1, children=[each for each in inside if each["bytes"] > 0])


def box(name: str, size: float, **more: object) -> Node:
    return {"name": name, "bytes": size, **more}
