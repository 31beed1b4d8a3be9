"""Which characters a game could hand to a font.

Where each text can be followed to literals and numbers, those are all. Otherwise, if no text comes from outside, it is
ASCII and whatever the code and the data files hold.
"""

import ast
import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from py13k_builder.assets.files.paths.forward import Forward
from py13k_builder.assets.files.paths.patterns import ANY, NUMBER, WILDCARD
from py13k_builder.assets.files.paths.readers import TOOLKITS
from py13k_builder.assets.files.paths.uses import absolute
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.font.outside import Outside
from py13k_builder.assets.font.text_flow import TextFlow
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
FOR_PLAYERS_TO_EDIT = re.compile(
    r"\.(ini|cfg|conf|toml|ya?ml|env|properties)$"
    r"|(^|[/_ .-])(conf(ig\w*)?|settings?|options?|pref(s|erences)|profiles?"
    r"|(user|player|nick)_?names?|custom|mods?)[/_ .-]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Shown:
    """`written` is in literals that are seen to be drawn. If `characters` is None, `cause` may bring in any at all."""

    written: frozenset[str]
    characters: frozenset[str] | None
    cause: Origin | None = None


def characters_shown(index: Index, folder: GameFolder, project: Project) -> Shown:
    flow = TextFlow(index, absolute(project.root), absolute(project.entry.file))
    text = "".join(each if isinstance(each, str) else ANY for each in flow.drawn())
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
    coded = (Origin(name) for name, content in folder.files.items() if not (MEDIA.search(name) or is_utf_8(content)))
    edited = (Origin(name) for name in folder.files if FOR_PLAYERS_TO_EDIT.search(name) and not MEDIA.search(name))
    if cause := folder.reads_strangers or next(coded, None) or next(edited, None):
        return Shown(written, None, cause)
    found = set().union(ASCII, *in_code(index), *in_files(folder))
    return Shown(written, frozenset(found.union(*(recase(each) for each in found for recase in CASES))))


def of_numbers(index: Index) -> str:
    """A format may part thousands, a vector may pass for a number, and either may be put in capitals."""
    formats = [text for text in in_code(index) if PARTS_THOUSANDS.search(text)]
    found = OF_A_NUMBER + "".join(mark for mark in ",_" if any(mark in text for text in formats))
    found += "[], " if index.first_use(("Vector2", "Vector3", "numpy")) else ""
    return found + found.upper() if index.first_use(("upper", "title", "capitalize")) else found


def in_code(index: Index) -> Iterator[str]:
    """A song's notes are stored as text, which the game never sees."""
    for node in index.all(ast.Constant):
        if isinstance(node.value, str | bytes) and not MEDIA.search(index.program.origin(node).file):
            yield from spellings(node.value) if isinstance(node.value, bytes) else unescaped(node.value)
    yield from (word for word in index.words if not word.isascii())


def in_files(folder: GameFolder) -> Iterator[str]:
    yield from (*folder.files, *folder.folders)
    for name, content in folder.files.items():
        if not MEDIA.search(name):
            yield from spellings(content)


def is_utf_8(content: bytes) -> bool:
    """Any other file may hold any characters, in a code page or a format of its own."""
    return b"\0" not in content and content.decode(errors="ignore").encode() == content


def spellings(content: bytes) -> Iterable[str]:
    """`open` has no one default, so a file's text depends on the player's system."""
    text = content.decode(errors="ignore")
    return [*unescaped(text), *(bytes(set(content)).decode(page, "ignore") for page in ("latin-1", "cp1252"))]


def unescaped(text: str) -> Iterable[str]:
    """With what JSON's and XML's escapes stand for."""
    escaped = "".join(chr(int(each[2:], 16)) for each in ESCAPE.findall(text))
    entities = "".join(map(html.unescape, set(re.findall(r"&#?\w+;", text))))
    return text, entities, escaped.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
