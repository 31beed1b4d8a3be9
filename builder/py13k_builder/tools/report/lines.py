"""Share each part's bytes among the lines that it was made from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import fsum

from py13k_builder.assets.kind import TracedText
from py13k_builder.bundle.costs import apportioned
from py13k_builder.bundle.pipeline import Build
from py13k_compressor.problems import Origin

NEWLINE = ord("\n")


@dataclass(frozen=True)
class LineCost:
    """Line 0 stands for a whole file or part. `bytes` is a whole number of bits, so sums of them are exact."""

    file: str
    line: int
    kind: str
    bytes: float


def owners(build: Build, texts: Mapping[str, TracedText]) -> Iterator[tuple[str, Origin]]:
    """For each byte of the code: its part, and its line. An include is in the part of the asset that has it."""
    for piece, origin in build.code.pieces():
        traced = texts.get(origin.file)
        lines = within_literal(piece, traced) if traced and traced.text else [origin] * len(piece)
        yield from ((origin.file, line) for line in lines)


def within_literal(piece: bytes, traced: TracedText) -> list[Origin]:
    """`piece` is the statement that holds the text, whose escapes belong to the character that follows them."""
    text = traced.text.encode("ascii", "replace")
    start, at, origins = max(piece.find(text[:5]), 0), 0, []
    for place, byte in enumerate(piece):
        origins.append(traced.origins[min(at, len(text) - 1)])
        if place >= start and at < len(text):
            is_escaped_newline = text[at] == NEWLINE and piece[place - 1 : place + 1] == b"\\n"
            at += byte == text[at] or is_escaped_newline
    return origins


def line_costs(build: Build) -> list[LineCost]:
    """They add up to the zip's size, and those of a Python file to its part's."""
    texts = {file: text for batch in build.prepared.assets for file, text in batch.packed.traced.items()}
    spent: dict[str, dict[Origin, float]] = defaultdict(lambda: defaultdict(float))
    for (name, line), bits in zip(owners(build, texts), build.packed.bits, strict=False):
        spent[name][line] += bits
    totals: dict[tuple[str, int, str], int] = defaultdict(int)
    kinds = build.prepared.recoding.kinds
    for part in build.parts:
        has_lines = (part.kind in ("python", "kit") or part.name in texts) and fsum(spent[part.name].values())
        shares = spent[part.name] if has_lines else {Origin(part.name): 1.0}
        total = part.packed_bytes * 8
        scale = total / fsum(shares.values())
        for line, bits in apportioned({line: share * scale for line, share in shares.items()}, total).items():
            totals[line.file, line.line, kinds.get(part.name, part.kind)] += bits
    return [LineCost(*place, bits / 8) for place, bits in sorted(totals.items()) if bits]
