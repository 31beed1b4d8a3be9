"""What a program's log could show of its own code."""

import ast
import re

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.texts import literals

PLACE_FIELDS = named("", "filename lineno module pathname")
CODE_FIELDS = PLACE_FIELDS | {"funcName"}
FIELD = re.compile(r"(?:%\(|\{|\$\{?)(\w+)")
# Each of these makes a logger, or writes to one, and leaves the format alone.
PLAIN = named(
    "",
    """CRITICAL DEBUG ERROR FATAL INFO NOTSET WARN WARNING FileHandler Logger NullHandler StreamHandler addLevelName
    captureWarnings critical debug disable error exception fatal getLevelName getLogger handlers info log root shutdown
    warn warning""",
)
RECORD_READERS = ("addFilter", "findCaller", "makeRecord", "QueueHandler", "MemoryHandler", "BufferingHandler")


def logged_fields(index: Index) -> dict[str, ast.AST]:
    """The fields of a log record that describe the code and may be shown, each with a place that says so."""
    found: dict[str, ast.AST] = {}
    if "logging" not in index.libraries:
        return found
    for node, path in index.library_reads:
        member, parent = path.removeprefix("logging."), index.parents[node]
        is_base = path.startswith("logging.") and isinstance(parent, ast.ClassDef)
        if is_base or (path.startswith("logging.") and "." not in member and member not in PLAIN):
            for field in shown_by(parent, index) if member in ("basicConfig", "Formatter") else CODE_FIELDS:
                found.setdefault(field, node)
    reader = index.first_use(RECORD_READERS) or index.imports.get("logging.config")
    return dict.fromkeys(CODE_FIELDS, reader) | found if reader else found


def shown_by(call: ast.AST, index: Index) -> frozenset[str]:
    if not isinstance(call, ast.Call):
        return CODE_FIELDS
    formats = [*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg in (None, "format", "fmt"))]
    options = [literals(each, index.possible_values) for each in formats]
    if None in options:
        return CODE_FIELDS
    return CODE_FIELDS.intersection(field for texts in options for text in texts or () for field in FIELD.findall(text))
