"""Minify all of a game's programs together, so that names can change on both sides of every interface."""

import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product

from py13k_compressor.glsl.include import Shader
from py13k_compressor.glsl.minify import parse_stage
from py13k_compressor.glsl.origins import PlacingParser, printed_origins
from py13k_compressor.glsl.parse import Parser
from py13k_compressor.glsl.rename import renamed
from py13k_compressor.glsl.simplify import simplify
from py13k_compressor.glsl.strip import strip
from py13k_compressor.glsl.tokens import WORD
from py13k_compressor.glsl.tree import Block, Spec, Stmt, Symbol, Unit
from py13k_compressor.problems import Origin


@dataclass(frozen=True)
class LinkedStages:
    """`names` has the new name of each uniform and attribute that got one.

    `origins` has one for each character of a stage that was understood, if they were asked for.
    """

    texts: dict[str, str]
    names: dict[str, str]
    origins: dict[str, list[Origin]]


def link_stages(
    shaders: Mapping[str, Shader],
    programs: Sequence[tuple[str, str]],
    may_rename: Callable[[str], bool],
    reserved: Iterable[str] = (),
    *,
    by_line: bool = False,
) -> LinkedStages:
    """`programs` pairs a vertex shader's file with a fragment shader's.

    `may_rename` says which uniforms and attributes the game can follow to a new name. No new name is `reserved`.
    """
    parsed = {file: parse_stage(shader, file, PlacingParser if by_line else Parser) for file, shader in shaders.items()}
    vertex_files, fragment_files = ({pair[side] for pair in programs} for side in (0, 1))
    units = {file: each.unit for file, each in parsed.items() if each.is_understood}
    units = {file: unit for file, unit in units.items() if file not in vertex_files & fragment_files}
    texts = {file: strip(shader.text) for file, shader in shaders.items() if file not in units}

    # A name that must stay in one place stays in all, so that one table serves every program.
    kept = {word for text in texts.values() for word in WORD.findall(text)}
    for file, unit in units.items():
        for statement in interface(unit.body):
            if not is_renamable(statement, unit.body, may_rename, is_vertex=file in vertex_files):
                kept.add(statement.subject.name)
        kept.update(name for statement in unit.body for name in members_of(statement))
        kept.update(s.name for s in top_level(unit.body) if s.is_fixed and s.storage not in ("input", "output"))
    for unit in units.values():
        for symbol in (statement.subject for statement in interface(unit.body)):
            symbol.is_fixed = symbol.name in kept or symbol.storage == "output"

    shared = {
        name for name, n in Counter(n for unit in units.values() for n in function_names(unit.body)).items() if n > 1
    }
    bodies = {file: simplify(unit, shared) for file, unit in units.items() if file in fragment_files}
    for file in (file for file in units if file in vertex_files):
        readers = [bodies.get(fragment) for vertex, fragment in programs if vertex == file]
        bodies[file] = simplify(without_unread_outputs(units[file], readers, kept), shared)

    bodies = {file: bodies[file] for file in units}
    names = shared_names(bodies.values(), kept | set(reserved), kept)
    for file, body in bodies.items():
        for symbol in top_level(body):
            if symbol.name in names and (not symbol.is_fixed or symbol.storage == "output"):
                symbol.name, symbol.is_fixed = names[symbol.name], True
        texts[file] = renamed(body, searches=False, alphabet=string.ascii_lowercase)
    origins = {file: printed_origins(body, texts[file], shaders[file]) for file, body in bodies.items() if by_line}
    return LinkedStages(
        {file: texts[file] for file in shaders}, {old: new for old, new in names.items() if may_rename(old)}, origins
    )


def interface(body: Block) -> list[Stmt]:
    return [s for s in body if s.kind == "declare" and s.subject and s.subject.storage in ("input", "output")]


def members_of(statement: Stmt) -> list[str]:
    """With the name of the struct or block itself."""
    spec = statement.spec
    own = [spec.name.name] if spec.members and isinstance(spec.name, Symbol) else []
    return own + [member.subject.name for member in spec.members or () if member.subject]


def function_names(body: Block) -> set[str]:
    return {statement.subject.symbol.name for statement in body if statement.kind == "function"}


def top_level(body: Block) -> list[Symbol]:
    symbols = (s.subject if s.kind == "declare" else s.subject.symbol for s in body if s.kind != "text")
    return list(dict.fromkeys(filter(None, symbols)))


def is_renamable(statement: Stmt, body: Block, may_rename: Callable[[str], bool], *, is_vertex: bool) -> bool:
    symbol, words = statement.subject, statement.spec.words
    is_requalified = any(each.spec.name == symbol.name for each in body)  # as by `invariant name;`
    if symbol.name.startswith("gl_") or isinstance(statement.spec.name, Symbol) or is_requalified:
        return False
    if "uniform" in words or (is_vertex and symbol.storage == "input"):
        return may_rename(symbol.name)
    if not is_vertex and "out" in words:
        # A driver may number several outputs by their names.
        return "layout" in words or sum("out" in each.spec.words for each in interface(body)) == 1
    return "layout" not in words


def without_unread_outputs(unit: Unit, readers: list[Block | None], kept: set[str]) -> Unit:
    """An output that no fragment shader reads becomes a plain variable, and so goes with all that computes it."""
    if None in readers:
        return unit
    read = kept | {statement.subject.name for body in readers for statement in interface(body or ())}
    body = []
    for statement in unit.body:
        symbol = statement.subject
        if isinstance(symbol, Symbol) and symbol.storage == "output" and symbol.name not in read:
            symbol.storage, symbol.is_fixed = "global", False
            statement = statement._replace(spec=Spec((), statement.spec.name, statement.spec.sizes))
        body.append(statement)
    return unit._replace(body=tuple(body))


def shared_names(bodies: Iterable[Block], taken: set[str], kept: set[str]) -> dict[str, str]:
    """Capitals, for the interface and for whatever several shaders define, so that what they share reads the same."""
    symbols = [s for body in bodies for s in top_level(body) if not s.is_fixed or s.storage == "output"]
    uses = Counter(symbol.name for symbol in symbols if symbol.name not in kept)
    outer = {symbol.name for symbol in symbols if symbol.storage in ("input", "output")}
    wanted = [name for name, number in uses.most_common() if number > 1 or name in outer]
    return dict(zip(wanted, (name for name in capitals() if name not in taken), strict=False))


def capitals() -> Iterator[str]:
    for length in count():
        yield from map("".join, product(string.ascii_uppercase, *[string.ascii_lowercase] * length))
