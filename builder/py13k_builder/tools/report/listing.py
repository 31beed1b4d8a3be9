"""A source file as the page shows it: its lines in colour, each with its cost, and its functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, is_token_subtype

from py13k_builder.assets.kind import Span
from py13k_builder.assets.packing import Assets
from py13k_builder.project.files import Files
from py13k_builder.tools.report.lines import LineCost
from py13k_builder.tools.report.outline import parsed, python_spans
from py13k_compressor.text import decode_text

STYLES = {Comment: "c", String.Doc: "c", String: "s", Keyword: "k", Number: "n", Name.Function: "f", Name.Class: "f"}

Run = tuple[str, str]
"""A style, which may be empty, and some text."""


@dataclass(frozen=True)
class Listing:
    """`costs` is by line number."""

    file: str
    kind: str
    text: str
    costs: Mapping[int, float]
    functions: tuple[Span, ...]
    language: str = "python"

    @property
    def bytes(self) -> float:
        return sum(self.costs.values())

    def cost_of(self, span: Span) -> float:
        return sum(self.costs.get(line, 0) for line in range(span.first, span.last + 1))

    def coloured(self) -> list[list[Run]]:
        lexer = get_lexer_by_name(self.language, stripnl=False)
        lines: list[list[Run]] = [[]]
        for _, token, text in lexer.get_tokens_unprocessed(self.text.removesuffix("\n") + "\n"):
            style = next((style for kind, style in STYLES.items() if is_token_subtype(token, kind)), "")
            for at, piece in enumerate(text.split("\n")):
                if at:
                    lines.append([])
                if lines[-1] and lines[-1][-1][0] == style:
                    piece = lines[-1].pop()[1] + piece
                if piece:
                    lines[-1].append((style, piece))
        return lines[:-1]


def listings(assets: Assets, lines: Sequence[LineCost]) -> list[Listing]:
    """Every module and asset in text, also those of which nothing is left, but only the parts of the kit that ship."""
    costs: dict[str, dict[int, float]] = {}
    for each in lines:
        of_file = costs.setdefault(each.file, {})
        of_file[each.line] = of_file.get(each.line, 0) + each.bytes
    found = {}
    for module in assets.sources.modules.values():
        if module.source_bytes and module.file not in assets.streams and (module.file in costs or not module.is_kit):
            text, role = "\n".join(module.lines), "kit" if module.is_kit else "python"
            spans = tuple(python_spans(parsed(text)))
            found[module.file] = Listing(module.file, role, text, costs.get(module.file, {}), spans)
    for kind, loaded in ((batch.kind, batch.loaded) for batch in assets if batch.kind.language):
        for file in set(loaded).union(*(each.mentioned for each in loaded.values())):
            text = decode_text(Files(assets.project.root).read(file), file)
            found[file] = Listing(
                file, kind.name, text, costs.get(file, {}), tuple(kind.functions(text)), kind.language
            )
    return sorted(found.values(), key=lambda listing: (-listing.bytes, listing.file))
