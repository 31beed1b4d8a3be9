"""Tell which parser gets the content of a file that a call opens.

with open(path) as file:
    level = json.loads(file.read())     JSON
    digest = sha256(file.read())        and anything at all
"""

import ast
import sys

from py13k_builder.assets.files.paths import sinks
from py13k_builder.assets.files.paths.forward import Forward
from py13k_builder.assets.readings import Reader, Reading
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.program import last_word

PARSERS = {name: row[0].reader for name, row in sinks.FUNCTIONS.items() if row[0].action is sinks.Action.LOAD}
PARSERS |= {"xml.etree.ElementTree.parse": Reader.ELEMENT_TREE}
PARSERS |= dict.fromkeys(named("json", "load loads"), Reader.JSON)
PARSERS |= dict.fromkeys(named("pickle", "load loads"), Reader.PICKLE)
PARSERS |= dict.fromkeys(named("xml.etree.ElementTree", "fromstring XML"), Reader.ELEMENT_TREE)
PARSERS |= dict.fromkeys(named("xml.dom.minidom", "parse parseString"), Reader.DOM)
WRAPPERS = named("io", "BytesIO StringIO")
KEEPS_CONTENT = named("", "read strip")  # with no argument
BLIND = named("", "close closed name write writelines flush")
TOOLKITS = named("", "pygame_gui pygame_menu pygame_widgets")  # they leave images and fonts to pygame
UTF_8 = named("", "utf8 utf-8 utf_8 utf-8-sig utf_8_sig ascii")


def strangers_readings(module: str, index: Index) -> frozenset[Reading]:
    """What a library that may open any file does with it. Python's own does nothing unless it is called."""
    library = module.partition(".")[0]
    if library in TOOLKITS:
        return frozenset(map(Reading, (Reader.IMAGE, Reader.FONT, Reader.TEXT)))
    paths = [
        *(path for _, path in index.library_reads),
        *(index.path_of(a) for a in index.all(ast.alias) if a.name == "*"),
    ]
    is_used = any(path.partition(".")[0] == library for path in paths)
    return frozenset([Reading(Reader.BYTES)] if is_used or library not in sys.stdlib_module_names else [])


class Readers:
    def __init__(self, forward: Forward) -> None:
        self.forward, self.index, self.calls = forward, forward.index, forward.calls

    def readings(self, call: ast.Call, reader: Reader, modes: frozenset[str]) -> frozenset[Reading]:
        if reader is not Reader.STREAM:
            return frozenset([self.parsed(call, reader)])
        if any("+" in mode for mode in modes):  # what it leaves of the file depends on where things were
            return frozenset([Reading(Reader.BYTES)])
        unknown = Reading(Reader.TEXT if is_strict_text(call, modes) else Reader.BYTES)
        found = set()
        for end in self.forward.ends(call, self.same_content):
            outer = self.index.parents[end]
            names = self.functions(outer) if isinstance(outer, ast.Call) and outer.args[:1] == [end] else ()
            if isinstance(outer, ast.Call) and names and PARSERS.keys() >= set(names):
                found |= {self.parsed(outer, PARSERS[name] or Reader.BYTES) for name in names}
            elif not (isinstance(outer, ast.Attribute) and outer.attr in BLIND):
                found.add(unknown)
        return frozenset(found)

    def parsed(self, call: ast.Call, reader: Reader) -> Reading:
        """A decoder or a parser of the game's own is handed the text."""
        is_own = any(each.arg in ("cls", "parser", "image_loader", None) for each in call.keywords)
        is_own |= reader in (Reader.ELEMENT_TREE, Reader.DOM, Reader.PYTMX) and len(call.args) > 1
        return Reading(Reader.BYTES) if is_own else Reading(reader, self.forward.methods(call))

    def functions(self, call: ast.Call) -> frozenset[str]:
        return frozenset() if self.calls.callees(call.func) else self.calls.libraries(call.func)

    def same_content(self, node: ast.expr) -> list[ast.expr] | None:
        match outer := self.index.parents[node]:
            case ast.Attribute(attr=name) if isinstance(call := self.index.parents[outer], ast.Call):
                is_same = name == "decode" or (name in KEEPS_CONTENT and not call.args and not call.keywords)
                return [call] if call.func is outer and is_same else None
            case ast.Call(_, [only]) if only is node and WRAPPERS >= self.functions(outer) != frozenset():
                return [outer]
        return None


def is_strict_text(call: ast.Call, modes: frozenset[str]) -> bool:
    """Whether reading fails at once on a file that is not text."""
    name = last_word(call)
    most = 0 if name == "read_text" else 2 if isinstance(call.func, ast.Name) else 1
    options = {each.arg: str(getattr(each.value, "value", "")).lower() for each in call.keywords}
    is_plain = len(call.args) <= most and options.keys() <= {"file", "mode", "encoding", "newline"}
    return (
        name in ("open", "read_text") and modes <= {"r", "rt"} and is_plain and options.get("encoding", "utf8") in UTF_8
    )
