"""Work out which folders a module adds to `sys.path`, without running it."""

import ast
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.project import Project
from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import Program

UNCHANGED = {"str", "os.fspath", "os.path.normpath"}
MADE_ABSOLUTE = {"os.path.abspath", "os.path.realpath"}
JOINERS = {"os.path.join", "pathlib.Path", "pathlib.PurePath"}
LONGEST_CHAIN = 50


@dataclass(frozen=True)
class PathChange:
    """A use of `sys.path`. `folders` is None unless the statement is known to do nothing but add those."""

    module: Module
    statement: ast.stmt
    folders: tuple[Path, ...] | None
    is_change: bool


def path_changes(module: Module, project: Project) -> Iterator[PathChange]:
    if not any("path" in line or "addsitedir" in line for line in module.lines) or module.is_kit:
        return
    index = Index(Program(module.tree))
    for node in (*index.all(ast.Name), *index.all(ast.Attribute)):
        if index.library(node).removeprefix("os.") not in ("sys.path", "site.addsitedir"):
            continue
        statement = next(outer for outer in index.ancestors(node) if isinstance(outer, ast.stmt))
        parent = index.parents[node]
        if isinstance(parent, ast.Compare):
            continue
        paths = Paths(index, project.start, project.root / module.file)
        texts = [paths.evaluate(each) for each in added(statement, node)]
        folders = tuple(Path(os.path.abspath(project.start / text)) for text in texts if text is not None)
        is_read = isinstance(parent, ast.Subscript) and isinstance(parent.ctx, ast.Load)
        yield PathChange(module, statement, folders if texts and None not in texts else None, not is_read)


def added(statement: ast.stmt, path: ast.expr) -> list[ast.expr]:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "insert" | "append"), [*_, folder])) if owner is path:
            return [folder]
        case ast.Expr(
            ast.Call(ast.Attribute(owner, "extend"), [ast.List(folders) | ast.Tuple(folders)])
        ) | ast.AugAssign(owner, ast.Add(), ast.List(folders) | ast.Tuple(folders)) if owner is path:
            return folders
    return []


class Paths:
    """Evaluates an expression for a path, as if the game had been started in the folder `start`."""

    def __init__(self, index: Index, start: Path, file: Path) -> None:
        self.index = index
        self.start = start
        self.file = file
        self.steps = 0

    def evaluate(self, node: ast.expr | None) -> str | None:
        self.steps += 1
        match node:
            case ast.Constant(str(text)) if "\0" not in text:
                return text
            case ast.Name("__file__"):
                return str(self.file)
            case ast.Name() | ast.Attribute() if self.index.library(node) in ("os.pardir", "os.path.pardir"):
                return os.pardir
            case ast.Name() if self.steps < LONGEST_CHAIN:
                return self.evaluate(self.index.only_value(node))
            case ast.Attribute(path, "parent"):
                return self.above(path, 1)
            case ast.Subscript(ast.Attribute(path, "parents"), ast.Constant(int(levels))):
                return self.above(path, levels + 1)
            case ast.BinOp(left, ast.Div(), right):
                return self.hoisted([left, right], os.sep)
            case ast.BinOp(left, ast.Add(), right):
                return self.hoisted([left, right], "")
            case ast.Call(function, arguments, []):
                return self.called(function, arguments)
        return None

    def called(self, function: ast.expr, arguments: list[ast.expr]) -> str | None:
        name = self.index.library(function)
        match function, arguments:
            case _, [_, *_] if name in JOINERS:
                return self.hoisted(arguments, os.sep)
            case _, [path] if name in UNCHANGED:
                return self.evaluate(path)
            case _, [path] if name == "os.path.dirname":
                return self.above(path, 1)
            case _, [] if name in ("os.getcwd", "pathlib.Path.cwd"):
                return str(self.start)
            case _, [path] if name in MADE_ABSOLUTE:
                return self.absolute(path)
            case ast.Attribute(path, "resolve" | "absolute"), []:
                return self.absolute(path)
        return None

    def absolute(self, node: ast.expr) -> str | None:
        text = self.evaluate(node)
        return None if text is None else os.path.abspath(self.start / text)

    def above(self, node: ast.expr, levels: int) -> str | None:
        text = self.evaluate(node)
        for _ in range(min(levels, LONGEST_CHAIN)):
            text = text and os.path.dirname(text)
        return text

    def hoisted(self, nodes: list[ast.expr], separator: str) -> str | None:
        parts = [text for node in nodes if (text := self.evaluate(node)) is not None]
        return None if len(parts) < len(nodes) else os.path.join(*parts) if separator else "".join(parts)
