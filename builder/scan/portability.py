"""Notice what a game has beside its source, but would not have in or beside its zip."""

import ast
import importlib.util
import sys
from collections.abc import Iterator

from builder.scan.finder import Finder
from builder.scan.module import Module
from compressor.problems import Problem
from compressor.python.program import last_word, statements

FILE_READERS = {"open", "read_text", "read_bytes", "listdir", "scandir", "iterdir", "glob", "load_extended"}
IMPORTS_BY_STRING = {"__import__", "import_module", "run_module", "run_path", "spec_from_file_location"}
MEDIA_MODULES = {"image", "music"}


def data_file_warnings(module: Module) -> Iterator[Problem]:
    """The first line of the module that looks for a file."""
    readers = [node for node in ast.walk(module.tree) if isinstance(node, ast.expr) and looks_for_file(node)]
    if readers:
        advice = "Load models and shaders through py13k. Players need any other file that the game reads."
        first = min(readers, key=lambda node: node.lineno)
        yield module.problem(first, "this uses a file at run time, and data files are not packed", advice)


def looks_for_file(node: ast.expr) -> bool:
    match node:
        case ast.Name("__file__"):
            return True
        case ast.Call(ast.Attribute(owner, "load")):
            return last_word(owner) in MEDIA_MODULES
        case ast.Call(_, [ast.Constant(str()) | ast.JoinedStr(), *_]) if last_word(node) in ("Sound", "Font"):
            return True
        case ast.Call(function):
            return last_word(function) in FILE_READERS
    return False


def is_available(library: str) -> bool:
    """Whether Python has it or it is installed here. Finding a top-level module does not import it."""
    return library in sys.stdlib_module_names or library in sys.modules or bool(importlib.util.find_spec(library))


def changes_import_path(module: Module) -> bool:
    attributes = (node for node in ast.walk(module.tree) if isinstance(node, ast.Attribute))
    return any(node.attr == "path" and last_word(node.value) == "sys" for node in attributes)


def refuse_hidden_imports(module: Module, finder: Finder) -> None:
    """The scan cannot see a module that is named by a string, so the zip would lack it."""
    for node in ast.walk(module.tree):
        if isinstance(node, ast.Call) and last_word(node.func) in IMPORTS_BY_STRING:
            match node.args:
                case [ast.Constant(str(name)), *_] if name.isidentifier() and not finder.find(name):
                    continue
            cause = f"{last_word(node.func)} imports by name at run time, so the build cannot tell what to pack"
            raise module.error(node, cause, "Use an import statement.")


def is_optional(node: ast.stmt, module: Module) -> bool:
    """Whether an import is part of a `try`, which is how a game says that it can do without."""
    return any(isinstance(outer, ast.Try) and node in statements(outer) for outer in statements(module.tree))
