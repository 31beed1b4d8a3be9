"""Notice what a game has beside its source, but would not have in or beside its zip."""

import ast
import importlib.util
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from builder.scan.finder import Finder
from builder.scan.module import Module
from compressor.problems import Problem
from compressor.python.program import last_word, statements, vocabulary

FILE_READERS = {"read_text", "read_bytes", "listdir", "scandir", "iterdir", "glob", "loadtxt"}
LOADING_MODULES = {"image", "music", "np", "numpy"}
IMPORTS_BY_STRING = {"__import__", "import_module", "run_module", "run_path", "spec_from_file_location"}
TOOLCHAIN_PACKAGES = {"builder", "compressor"}  # installed here, but not for players


def portability_warnings(module: Module, root: Path) -> Iterator[Problem]:
    """For each kind of trouble, the first line of the module that has it."""
    nodes = [] if module.is_kit else sorted(filter(line_of, ast.walk(module.tree)), key=line_of)
    if reader := next((node for node in nodes if looks_for_file(node, root)), None):
        advice = "Load models and shaders through py13k. Players need any other file that the game reads."
        yield module.problem(reader, "this uses a file at run time, and data files are not packed", advice)
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    if spawner := next(
        (node for node in imports if vocabulary(node) & {"multiprocessing", "ProcessPoolExecutor"}), None
    ):
        cause = "on Windows and macOS, a new process cannot find the functions of a game in a zip"
        yield module.problem(spawner, cause, "Use threads instead.")


def line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def looks_for_file(node: ast.AST, root: Path) -> bool:
    match node:
        case ast.Name("__file__") | ast.Call(ast.Name("open")) | ast.ImportFrom("pygame.image", [ast.alias("load")]):
            return True
        case ast.Constant(str(text)):
            return "." in text and not os.path.isabs(text) and os.path.isfile(root / text)
        case ast.Call(ast.Attribute(owner, "load")):
            return last_word(owner) in LOADING_MODULES
        case ast.Call(function, [source, *_]) if last_word(function) in ("Sound", "Font"):
            return not (isinstance(source, ast.Constant) and source.value is None)
        case ast.Call(function):
            return last_word(function) in FILE_READERS
    return False


def is_available(library: str) -> bool:
    """Whether Python has it or it is installed here. Finding a top-level module does not import it."""
    if library in TOOLCHAIN_PACKAGES:
        return False
    return library in (*sys.stdlib_module_names, "__main__") or bool(importlib.util.find_spec(library))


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


def lies_within(library: str, root: Path) -> bool:
    """Whether some folder of the project, once on `sys.path`, would supply this module."""
    return any(root.rglob(f"{library}.py")) or any(root.rglob(f"{library}/*.py"))
