"""Share each part's bytes among the lines that it was made from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum

from py13k_compressor.glsl.origins import aligned_origins
from py13k_compressor.problems import Origin

from py13k_builder.assets.mesh.load import load_shader
from py13k_builder.assets.shader.pack import pack_shaders
from py13k_builder.bundle.pipeline import Build, kept_names
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project
from py13k_builder.scan.sources import scan

NEWLINE = ord("\n")


@dataclass(frozen=True)
class ShaderText:
    """As it ships, with the origin of each character."""

    text: str
    origins: Sequence[Origin]


@dataclass(frozen=True)
class LineCost:
    """Line 0 stands for a whole file or part. `bytes` is a whole number of bits, so sums of them are exact."""

    file: str
    line: int
    kind: str
    bytes: float


def shader_texts(project: Project) -> dict[str, ShaderText]:
    sources, files = scan(project), Files(project.root)
    shaders = pack_shaders(project, sources, kept_names(project, sources), by_line=True)
    texts = {}
    for slot, text in shaders.texts.items():
        origins = shaders.origins.get(slot.request.file) if slot.kind == "stage" else None
        texts[slot.request.file] = ShaderText(text, origins or aligned_origins(text, load_shader(slot.request, files)))
    return texts


def owners(build: Build, shaders: Mapping[str, ShaderText]) -> Iterator[tuple[str, Origin]]:
    """For each byte of the code: its part, and its line. An include is in the part of the shader that has it."""
    for piece, origin in build.code.pieces():
        shader = shaders.get(origin.file)
        lines = within_literal(piece, shader) if shader and shader.text else [origin] * len(piece)
        yield from ((origin.file, line) for line in lines)


def within_literal(piece: bytes, shader: ShaderText) -> list[Origin]:
    """`piece` is the statement that holds the text, whose escapes belong to the character that follows them."""
    text = shader.text.encode("ascii", "replace")
    start, at, origins = max(piece.find(text[:5]), 0), 0, []
    for place, byte in enumerate(piece):
        origins.append(shader.origins[min(at, len(text) - 1)])
        if place >= start and at < len(text):
            is_escaped_newline = text[at] == NEWLINE and piece[place - 1 : place + 1] == b"\\n"
            at += byte == text[at] or is_escaped_newline
    return origins


def line_costs(build: Build, shaders: Mapping[str, ShaderText]) -> list[LineCost]:
    """They add up to the zip's size, and those of a Python file to its part's."""
    spent: dict[str, dict[Origin, float]] = defaultdict(lambda: defaultdict(float))
    for (name, line), bits in zip(owners(build, shaders), build.bits, strict=False):
        spent[name][line] += bits
    totals: dict[tuple[str, int, str], int] = defaultdict(int)
    for part in build.parts:
        has_lines = part.kind in ("python", "kit", "shader") and fsum(spent[part.name].values())
        shares = spent[part.name] if has_lines else {Origin(part.name): 1.0}
        for line, bits in apportioned(shares, part.packed_bytes * 8).items():
            totals[line.file, line.line, part.kind] += bits
    return [LineCost(*place, bits / 8) for place, bits in sorted(totals.items()) if bits]


def apportioned(shares: Mapping[Origin, float], total: int) -> dict[Origin, int]:
    """Whole numbers in the same proportions, that add up to `total`: the largest fractions go up."""
    scale = total / fsum(shares.values())
    whole = {line: int(share * scale) for line, share in shares.items()}
    for line in sorted(shares, key=lambda line: whole[line] - shares[line] * scale)[: total - sum(whole.values())]:
        whole[line] += 1
    return whole
