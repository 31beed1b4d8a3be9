"""How much of the source a play reached. The harness's probes leave one mark for each statement that ran."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.ingame.harness.probes import REACHED, UNMEASURED, probed_statements
from py13k_builder.scan.module import Module

READ_BYTECODE = ("numba", "cloudpickle", "dill")
"""Libraries that take a function apart, and would trip over its probes."""


@dataclass(frozen=True)
class Function:
    """`lines` counts from its `def` to its end."""

    file: str
    line: int
    name: str
    lines: int


@dataclass(frozen=True)
class Coverage:
    """A line counts if a statement starts on it. `unreached` has the largest function first."""

    reached: int
    total: int
    unreached: tuple[Function, ...]


@dataclass(frozen=True)
class Outline:
    """One module: its tree, and the mark of each of its statements."""

    file: str
    tree: ast.Module
    statements: list[ast.stmt]
    marks: range


def bytecode_reader(modules: Iterable[Module]) -> str | None:
    for node in (node for module in modules for node in ast.walk(module.tree)):
        match node:
            case ast.Import([ast.alias(name)]) | ast.ImportFrom(str(name)):
                if (library := name.partition(".")[0]) in READ_BYTECODE:
                    return library
    return None


def outline(root: Path, modules: Iterable[Module]) -> tuple[Outline, ...]:
    """The files are parsed again, because the scan has rewritten its trees."""
    outlines, end = [], 0
    for file in sorted({module.file for module in modules if not module.is_kit and (root / module.file).is_file()}):
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse((root / file).read_bytes())
        statements = probed_statements(tree)
        outlines.append(Outline(file, tree, statements, range(end, end := end + len(statements))))
    return tuple(each for each in outlines if each.statements)


def measure(outlines: Iterable[Outline], marks: bytes) -> Coverage:
    reached = total = 0
    unreached: list[Function] = []
    for module in outlines:
        if marks[module.marks.start] != UNMEASURED:
            has_run = {each: marks[mark] == REACHED for each, mark in zip(module.statements, module.marks, strict=True)}
            reached += len({statement.lineno for statement in has_run if has_run[statement]})
            total += len({statement.lineno for statement in has_run})
            unreached += unreached_functions(module, has_run)
    return Coverage(reached, total, tuple(sorted(unreached, key=lambda each: (-each.lines, each.file, each.line))))


def unreached_functions(module: Outline, has_run: dict[ast.stmt, bool]) -> Iterator[Function]:
    """One that lies inside another is left out, as is one that is all docstring."""
    waiting: list[tuple[ast.AST, str]] = [(module.tree, "")]
    while waiting:
        node, prefix = waiting.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            body = [has_run[statement] for statement in node.body if statement in has_run]
            if body and not any(body):
                assert node.end_lineno
                yield Function(module.file, node.lineno, prefix + node.name, node.end_lineno - node.lineno + 1)
                continue
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            prefix += f"{node.name}."
        waiting += [(child, prefix) for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
