"""Tell a misspelt name from one that a call gives to several programs, of which only some declare it.

The program that declares it may not have been made yet, so this reads the project's files.
"""

import ast
import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from py13k_builder.project.tool_folders import is_tools_folder
from py13k_compressor.glsl.interface import ATTRIBUTES, UNIFORMS, loosely_declared
from py13k_compressor.glsl.tokens import blank_comments
from py13k_compressor.problems import InputError
from py13k_compressor.text import decode_text

MOST_FILES, LARGEST_FILE = 10_000, 2_000_000  # a script's project may be a whole home folder
PROSE = ".md", ".rst", ".html", ".log", ".bak", ".orig", "~"


def is_declared_in(root: Path, name: str, *, is_attribute: bool) -> bool:
    """By any shader of the project, in a file or in a string."""
    for path, text in texts_with(root, name):
        codes = strings_in(text) if path.suffix == ".py" else [text]
        pattern = ATTRIBUTES if is_attribute else UNIFORMS
        if any(name in loosely_declared(blank_comments(code), pattern) for code in codes):
            return True
    return False


def is_for_one_program(root: Path, file: str, line: int, name: str) -> bool:
    """Whether the call on this line writes the name out, and its variable is set just once, to a new program."""
    calls = (node for _, text in texts_of([Path(file)]) for node in nodes_in(text) if isinstance(node, ast.Call))
    owners = {
        word_of(call.func.value)
        for call in calls
        if isinstance(call.func, ast.Attribute) and call.lineno <= line <= (call.end_lineno or 0) and spells(call, name)
    }
    if len(owners) != 1 or not (owner := owners.pop()):
        return False
    nodes = [node for path, text in texts_with(root, owner) if path.suffix == ".py" for node in nodes_in(text)]
    bindings = [node for node in nodes if binds(node, owner)]
    assignments = (node for node in nodes if isinstance(node, ast.Assign) and node.targets == bindings)
    return any(makes_program(node.value) for node in assignments)


def spells(call: ast.Call, name: str) -> bool:
    second_buffer = (item for each in call.keywords if each.arg == "instances" for item in ast.walk(each.value))
    strings = [each.value for each in (*call.args, *second_buffer) if isinstance(each, ast.Constant)]
    return name in (*strings, *(each.arg for each in call.keywords))


def binds(node: ast.AST, word: str) -> bool:
    """As a variable, an attribute, a parameter, a keyword or a definition. A string may be for `setattr`."""
    match node:
        case ast.Name() | ast.Attribute():
            return word_of(node) == word and not isinstance(node.ctx, ast.Load)
        case ast.alias():
            return node.asname == word
        case ast.Call(function, [_, ast.Constant(text), _]):
            return word_of(function) == "setattr" and text == word
    return word in (getattr(node, "arg", None), getattr(node, "name", None))


def makes_program(node: ast.expr) -> bool:
    match node:
        case ast.Call(function, [first, *_]) if word_of(function) == "Particles":
            return makes_program(first)
        case ast.Call(function, [ast.Constant(), ast.Constant()]):
            return word_of(function) in ("program", "Program")
    return False


def word_of(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def nodes_in(python: str) -> list[ast.AST]:
    with suppress(SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
        return list(ast.walk(ast.parse(python)))
    return []


def strings_in(python: str) -> list[str]:
    return [node.value for node in nodes_in(python) if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def texts_with(root: Path, word: str) -> Iterator[tuple[Path, str]]:
    return ((path, text) for path, text in texts_of(list(islice(files_in(root), MOST_FILES))) if word in text)


def texts_of(paths: list[Path]) -> Iterator[tuple[Path, str]]:
    for path in paths:
        with suppress(OSError, InputError):
            if path.is_file() and path.stat().st_size <= LARGEST_FILE:
                yield path, decode_text(path.read_bytes(), path.name)


def files_in(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(each for each in folders if each[0] != "." and not is_tools_folder(Path(folder, each)))
        yield from (Path(folder, name) for name in sorted(names) if name[0] != "." and not name.endswith(PROSE))
