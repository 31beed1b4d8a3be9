"""What emptying a function would save, which is not quite what it costs where it stands.

Code that comes early pays for idioms that later code reuses, and without it that later code would pay. What a function
really adds is its cost given all the rest. So the code is packed once more, with the functions in question at its end.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import fsum

from py13k_builder.assets.kind import Span
from py13k_builder.bundle.pipeline import Build
from py13k_builder.tools.report.listing import Listing
from py13k_builder.tools.report.outline import first_line, parsed
from py13k_compressor.pack.choose import pack
from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.python.program import last_word

MEASURED = 20  # the more that move, the less of the rest is left for them to learn from
WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Leaf:
    """A function that calls nothing of the game's or the kit's. `lines` are its body's, and its own tables'."""

    listing: Listing
    span: Span
    body: ast.stmt
    lines: frozenset[int]


def dearest_leaves(listings: Sequence[Listing]) -> list[Leaf]:
    trees = [(listing, parsed(listing.text)) for listing in listings if listing.kind == "python"]
    own = {name for _, tree in trees for name in own_callables(tree)}
    mentions = Counter(word for listing, _ in trees for word in WORD.findall(listing.text))
    leaves = []
    for listing, tree in trees:
        spans = {span.first: span for span in listing.functions}
        for node in ast.walk(tree):
            if not isinstance(node, ast.FunctionDef) or not (span := spans.get(first_line(node))):
                continue
            if not any(isinstance(each, ast.Call) and last_word(each) in own for each in ast.walk(node)):
                statements = [*node.body, *tables_of(node, tree, mentions)]
                lines = {line for each in statements for line in range(each.lineno, (each.end_lineno or 0) + 1)}
                leaves.append(Leaf(listing, span, node.body[0], frozenset(lines)))
    return sorted(leaves, key=lambda leaf: -leaf.listing.cost_of(leaf.span))[:MEASURED]


def own_callables(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("py13k"):
            yield from (alias.name for alias in node.names)


def tables_of(function: ast.FunctionDef, module: ast.Module, mentions: Counter[str]) -> Iterator[ast.stmt]:
    """The module's assignments to a name that nothing but this function mentions."""
    uses = Counter(node.id for node in ast.walk(function) if isinstance(node, ast.Name))
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if 0 < uses[name] == mentions[name] - 1:
                yield statement


def savings(
    build: Build, listings: Sequence[Listing], allowance: float, model: MixModel
) -> dict[tuple[str, int], float]:
    """By the file and first line of each of the dearest leaf functions."""
    leaves = dearest_leaves(listings)[::-1]  # the dearest go last, where they see the most
    places = {(leaf.listing.file, line): place for place, leaf in enumerate(leaves, 1) for line in leaf.lines}
    texts = [bytearray() for _ in range(len(leaves) + 1)]
    for piece, origin in build.code.pieces():
        texts[places.get((origin.file, origin.line), 0)] += piece
    bits = pack(b"".join(texts), build.packed.packer, allowance=allowance, model=model).bits if leaves else ()
    saved, start = {}, len(texts[0])
    for leaf, text in zip(leaves, texts[1:], strict=True):
        saved[leaf.listing.file, leaf.span.first] = fsum(bits[start : start + len(text)]) / 8
        start += len(text)
    return saved
