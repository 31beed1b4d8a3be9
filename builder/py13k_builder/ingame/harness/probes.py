"""Note which of the source's statements run, by compiling a probe in front of each.

    x += 1   =>   MARKS[17] = 1; x += 1

MARKS is a constant of the code, and not a name, so the game's namespaces stay as they are. It is a file mapped into
memory, so no ending of the game can lose it. `sys.settrace` would slow a game several times over on Python 3.11, which
has no `sys.monitoring`, and would take the place of a game's own profiler or debugger.
"""

import ast
import mmap
import os
import runpy
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

REACHED, UNMEASURED = 1, 2
PLACEHOLDER = "\0py13k's marks\0"


def blocks(tree: ast.AST) -> Iterator[tuple[list[ast.stmt], int]]:
    """Each list of statements, and how many must stay at its head: a docstring, and imports from `__future__`."""
    for node in ast.walk(tree):
        for _, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                yield block, has_docstring(node) + sum(map(is_future_import, block))


def has_docstring(node: ast.AST) -> bool:
    kinds = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef
    return isinstance(node, kinds) and ast.get_docstring(node, clean=False) is not None


def is_future_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__" and not statement.level


def probed_statements(tree: ast.Module) -> list[ast.stmt]:
    """In the order of their marks."""
    return [statement for block, head in blocks(tree) for statement in block[head:]]


def add_probes(tree: ast.Module, mark: int) -> None:
    for block, head in list(blocks(tree)):
        statements, block[head:] = block[head:], []
        for statement in statements:
            target = ast.Subscript(ast.Constant(PLACEHOLDER), ast.Constant(mark), ast.Store())
            probe = ast.copy_location(ast.Assign([target], ast.Constant(REACHED)), statement)
            block += ast.fix_missing_locations(probe), statement
            mark += 1


def with_marks(code: CodeType, marks: mmap.mmap) -> CodeType:
    def filled(constant: object) -> object:
        if isinstance(constant, CodeType):
            return with_marks(constant, marks)
        return marks if isinstance(constant, str) and constant == PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(filled, code.co_consts)))


class Probes:
    def __init__(self, marks_file: str, modules: dict[str, list[int]]) -> None:
        """`modules` has the first mark of each file, and the one after its last."""
        with open(marks_file, "r+b") as file:
            self.marks = mmap.mmap(file.fileno(), 0)
        self.modules = {real_name(path): range(*span) for path, span in modules.items()}

    def install(self) -> None:
        get_code = SourceFileLoader.get_code

        def get_probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            """Probed code is never cached, since a process that the game starts has no marks."""
            return self.probed(loader.path) or get_code(loader, name)

        def compile_script(text: bytes, path: str, *args: Any, **kwargs: Any) -> Any:
            return self.probed(path) or compile(text, path, *args, **kwargs)

        SourceFileLoader.get_code = get_probed_code  # type: ignore[method-assign,assignment]
        vars(runpy).update(compile=compile_script)

    def probed(self, path: str) -> CodeType | None:
        if not (span := self.modules.get(real_name(path))):
            return None
        try:
            with open(path, "rb") as file:
                tree = ast.parse(file.read(), path)
            if len(probed_statements(tree)) == len(span):  # or else the game has rewritten it
                add_probes(tree, span.start)
                return with_marks(compile(tree, path, "exec", dont_inherit=True), self.marks)
        except (OSError, SyntaxError, RecursionError):  # a tree may not be as deep as a text
            pass
        self.marks[span.start : span.stop] = bytes([UNMEASURED]) * len(span)
        return None


def real_name(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))
