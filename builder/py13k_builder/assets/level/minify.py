"""Minify each level as far as its readers allow."""

import ast
from collections.abc import Collection, Mapping

from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.level import Level, parsers_for
from py13k_builder.assets.readings import Reader, Reading
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_compressor.level.json import minify_json
from py13k_compressor.level.tiled import with_plain_layers
from py13k_compressor.level.xml import Sees, minify_xml
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.program import Program

SHOW_TEXT = named("", "text findtext")
SHOW_TAILS = named(
    "", "tail itertext tostring tostringlist ElementTree.dump ElementTree.ElementTree ElementTree.indent"
)
SEARCHES = named("", "getroot iter iter(...) find(...) findall(...) iterfind(...) findtext(...)")
SHOW_NODES = named(
    "",
    """childNodes firstChild lastChild nextSibling previousSibling hasChildNodes toxml toprettyxml writexml
    version encoding standalone""",
)


def minified(levels: Mapping[str, Level], folder: GameFolder, program: Program, project: Project) -> dict[str, bytes]:
    files, stages, words = {}, Stages(project.root), attributes_read(Index(program))
    for name, (content,) in levels.items():
        readings = folder.only_read_by(name, *parsers_for(content))
        readers = {each.reader for each in readings}
        if readers == {Reader.JSON}:
            files[name] = stages.run(minify_json, content)
        else:
            files[name] = stages.run(minify_xml, content, max(sight(each, words, content) for each in readings))
            files[name] = with_plain_layers(files[name]) if readers == {Reader.PYTMX} else files[name]
    return files


def attributes_read(index: Index) -> set[str]:
    """Also those that a string may name, and the last two words of what is taken from a library."""
    strings = (node.value for node in index.all(ast.Constant) if isinstance(node.value, str))
    paths = {path for _, path in index.library_reads}
    found = {node.attr for node in index.all(ast.Attribute) if isinstance(node.ctx, ast.Load)}
    found |= {part for path in paths for part in (path.rpartition(".")[2], ".".join(path.split(".")[-2:]))}
    found |= {name for node in index.all(ast.MatchClass) for name in node.kwd_attrs}
    return found.union(strings) if index.first_use(("getattr", "attrgetter", "methodcaller")) else found


def sight(reading: Reading, words: Collection[str], content: bytes) -> Sees:
    if reading.reader is Reader.PYTMX:  # it takes the text of a property, even of one that holds others
        return Sees.TEXT if b'type="class"' in content else Sees.ATTRIBUTES
    if reading.reader is Reader.DOM:
        return Sees.ATTRIBUTES if SHOW_NODES.isdisjoint(words) else Sees.NODES
    may_write = "write" in words and not (reading.methods is not None and reading.methods <= SEARCHES)
    if may_write or not SHOW_TAILS.isdisjoint(words):
        return Sees.TAILS
    return Sees.ATTRIBUTES if SHOW_TEXT.isdisjoint(words) else Sees.TEXT
