"""Which characters a game could hand to a font.

Where each text can be followed to literals and numbers, those are all. Otherwise, if no text comes from outside, it is
ASCII and whatever the code and the data files hold.
"""

import ast
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from py13k_builder.assets.files.paths.flow import Flow, TooTangled
from py13k_builder.assets.files.paths.forward import Forward
from py13k_builder.assets.files.paths.patterns import ANY, NUMBER, WILDCARD
from py13k_builder.assets.files.paths.readers import TOOLKITS
from py13k_builder.assets.files.paths.uses import absolute
from py13k_builder.assets.files.paths.values import Value
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.font.outside import TEXT_METHODS, Outside
from py13k_builder.project.project import Project
from py13k_compressor.problems import Origin
from py13k_compressor.python.analysis.index import Index

ASCII = "".join(map(chr, range(32, 127)))
ALWAYS, OF_A_NUMBER = " None", "0123456789+-.e inf nan"
CASES = str.upper, str.lower, str.title, str.casefold
PARTS_THOUSANDS = re.compile(r"(^|:)[-+ \d<>]*[,_][.\d]*[dfg]?(\}|$)")
ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|\\x[0-9a-fA-F]{2}")
MEDIA = re.compile(
    r"\.(png|bmp|gif|tga|webp|jpe?g|ico|[to]tf|woff2?|wav|ogg|opus|mp3|flac|midi?|mod|xm)$", re.IGNORECASE
)


@dataclass(frozen=True)
class Shown:
    """`written` is in literals that are seen to be drawn. If `characters` is None, `cause` may bring in any at all."""

    written: frozenset[str]
    characters: frozenset[str] | None
    cause: Origin | None = None


def characters_shown(index: Index, folder: GameFolder, project: Project) -> Shown:
    flow = Flow(index, absolute(project.root), absolute(project.entry.file))
    try:
        values = flow.settled(lambda: set(texts_drawn(flow)))
    except TooTangled:
        values = {ANY}
    text = "".join(each if isinstance(each, str) else ANY for each in values)
    written = frozenset(WILDCARD.sub("", text))
    is_exact = not WILDCARD.search(text.replace(NUMBER, "")) and "decode" not in index.words
    is_exact &= index.libraries.isdisjoint(("fractions", "decimal"))
    is_exact &= flow.root not in text and index.libraries.isdisjoint(TOOLKITS)  # which draw text of their own
    outside = Outside(Forward(flow))
    if node := outside.location_drawn() if is_exact else outside.first():
        return Shown(written, None, index.program.origin(node))
    if is_exact:
        separator = "\\" if "/" in written else ""
        return Shown(written, written.union(ALWAYS, separator, of_numbers(index) if NUMBER in text else ""))
    if folder.reads_strangers:
        return Shown(written, None, folder.reads_strangers)
    found = set().union(ASCII, *in_code(index), *in_files(folder))
    return Shown(written, frozenset(found.union(*(recase(each) for each in found for recase in CASES))))


def texts_drawn(flow: Flow) -> Iterator[Value]:
    """`pygame.font` takes three arguments to render, which tells it from most of a game's own methods."""
    index = flow.index
    has_freetype = any(re.search("freetype|ftfont", name) for name in (*index.imports, *index.words))
    yield from [ANY] if flow.calls.is_reflective else []
    for node in index.all(ast.Attribute):
        if node.attr not in (TEXT_METHODS if has_freetype else ("render", "size", "metrics")):
            continue
        if not (isinstance(call := index.parents[node], ast.Call) and call.func is node):
            is_value = isinstance(node.ctx, ast.Load) and not (node.attr == "size" and not is_passed(node, index))
            yield from [ANY] if is_value else []
            continue
        is_spread = any(isinstance(each, ast.Starred) for each in call.args) or any(not k.arg for k in call.keywords)
        if has_freetype or is_spread or node.attr != "render" or len(call.args) + len(call.keywords) >= 3:
            at = {"render_to": 2, "render_raw_to": 1}.get(node.attr, 0)
            if given := flow.argument(call, at, "text", None):
                yield from flow.value(given)


def is_passed(node: ast.Attribute, index: Index) -> bool:
    """A `size` is nearly always a number, but one that is given to `map` or as a key is the font's method."""
    outer = index.parents[node]
    is_key = isinstance(outer, ast.keyword) and outer.arg == "key"
    variables = [index.variables[each] for each in getattr(outer, "targets", ()) if each in index.variables]
    is_named = any(index.is_callee(each.node) for variable in variables for each in variable.mentions)
    return is_key or is_named or (isinstance(outer, ast.Call) and index.library(outer.func) == "map")


def of_numbers(index: Index) -> str:
    """A format may part thousands, a vector may pass for a number, and either may be put in capitals."""
    formats = [text for text in in_code(index) if PARTS_THOUSANDS.search(text)]
    found = OF_A_NUMBER + "".join(mark for mark in ",_" if any(mark in text for text in formats))
    found += "[], " if index.first_use(("Vector2", "Vector3", "numpy")) else ""
    return found + found.upper() if index.first_use(("upper", "title", "capitalize")) else found


def in_code(index: Index) -> Iterator[str]:
    for node in index.all(ast.Constant):
        if isinstance(node.value, str | bytes):
            yield from spellings(node.value) if isinstance(node.value, bytes) else unescaped(node.value)
    yield from (word for word in index.words if not word.isascii())


def in_files(folder: GameFolder) -> Iterator[str]:
    yield from (*folder.files, *folder.folders)
    for name, content in folder.files.items():
        if not MEDIA.search(name):
            yield from spellings(content)


def spellings(content: bytes) -> Iterable[str]:
    """`open` has no one default, so a file's text depends on the player's system."""
    text = content.decode(errors="ignore")
    return [*unescaped(text), *(bytes(set(content)).decode(page, "ignore") for page in ("latin-1", "cp1252"))]


def unescaped(text: str) -> Iterable[str]:
    """With what JSON's and XML's escapes stand for."""
    escaped = "".join(chr(int(each[2:], 16)) for each in ESCAPE.findall(text))
    entities = "".join(map(html.unescape, set(re.findall(r"&#?\w+;", text))))
    return text, entities, escaped.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
