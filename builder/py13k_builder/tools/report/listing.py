"""A source file as the page shows it: its lines in colour, each with its cost, and its functions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from py13k_compressor.text import decode_text
from pygments.lexers.graphics import GLShaderLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, String, is_token_subtype

from py13k_builder.assets.mesh.load import load_shader
from py13k_builder.project.files import Files
from py13k_builder.scan.asset_calls import RUNTIME
from py13k_builder.scan.sources import Sources
from py13k_builder.tools.report.lines import LineCost
from py13k_builder.tools.report.outline import Span, glsl_spans, parsed, python_spans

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

    @property
    def bytes(self) -> float:
        return sum(self.costs.values())

    def cost_of(self, span: Span) -> float:
        return sum(self.costs.get(line, 0) for line in range(span.first, span.last + 1))

    def coloured(self) -> list[list[Run]]:
        lexer = (GLShaderLexer if self.kind == "shader" else PythonLexer)(stripnl=False)
        lines: list[list[Run]] = [[]]
        for _, token, text in lexer.get_tokens_unprocessed(self.text.removesuffix("\n") + "\n"):
            style = next((style for kind, style in STYLES.items() if is_token_subtype(token, kind)), "")
            for at, piece in enumerate(text.split("\n")):
                lines += [[]] * bool(at)
                if lines[-1] and lines[-1][-1][0] == style:
                    piece = lines[-1].pop()[1] + piece
                lines[-1] += [(style, piece)] * bool(piece)
        return lines[:-1]


def listings(sources: Sources, files: Files, lines: Sequence[LineCost]) -> list[Listing]:
    """Every module and shader, also those of which nothing is left, but only the parts of the kit that ship."""
    costs: dict[str, dict[int, float]] = {}
    for each in lines:
        of_file = costs.setdefault(each.file, {})
        of_file[each.line] = of_file.get(each.line, 0) + each.bytes
    found = {}
    for module in sources.modules.values():
        if module.source_bytes and module.name != RUNTIME and (module.file in costs or not module.is_kit):
            text, kind = "\n".join(module.lines), "kit" if module.is_kit else "python"
            spans = tuple(python_spans(parsed(text)))
            found[module.file] = Listing(module.file, kind, text, costs.get(module.file, {}), spans)
    for file in shader_files(sources, files):
        text = decode_text(files.read(file), file)
        found[file] = Listing(file, "shader", text, costs.get(file, {}), tuple(glsl_spans(text)))
    return sorted(found.values(), key=lambda listing: (-listing.bytes, listing.file))


def shader_files(sources: Sources, files: Files) -> Iterator[str]:
    requests = {slot.request.file: slot.request for slot in sources.slots if slot.kind != "model"}
    yield from dict.fromkeys(line.origin.file for each in requests.values() for line in load_shader(each, files).lines)
