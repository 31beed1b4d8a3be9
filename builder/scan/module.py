"""Read one Python file."""

import ast
import warnings
from dataclasses import dataclass
from importlib.util import decode_source

from compressor.problems import InputError, Origin, Problem
from compressor.python.guards import drop_guarded
from compressor.python.program import OLDEST_PYTHON, Rewriter

MAIN = "__main__"


@dataclass(frozen=True, eq=False)
class Module:
    """In `tree`, every import is absolute and imports one name. `package` is what it was relative to."""

    name: str
    package: str
    file: str
    lines: tuple[str, ...]
    tree: ast.Module
    source_bytes: int = 0
    is_kit: bool = False

    def problem(self, node: ast.AST, cause: str, advice: str) -> Problem:
        number = getattr(node, "lineno", 0)
        return Problem(Origin(self.file, number), cause, advice, "".join(self.lines[number - 1 : number]))

    def error(self, node: ast.AST, cause: str, advice: str) -> InputError:
        problem = self.problem(node, cause, advice)
        return InputError(problem.origin, cause, advice, problem.quote)


def parse_module(data: bytes, name: str, package: str, file: str, *, is_kit: bool = False) -> Module:
    text = decode(data, file)
    lines = tuple(text.split("\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, feature_version=OLDEST_PYTHON)
            compile(tree, "", "exec", dont_inherit=True)  # finds what parsing does not, such as a stray `return`
    except SyntaxError as error:
        number = error.lineno or 0
        advice = "Correct this line. Packed games are written in Python 3.11 syntax."
        raise InputError(Origin(file, number), error.msg, advice, "".join(lines[number - 1 : number])) from None
    except (RecursionError, MemoryError):
        raise InputError(Origin(file), "the code nests too deeply to parse", "Split its longest expression.") from None
    module = Module(name, package, file, lines, tree, len(data), is_kit)
    drop_guarded(tree, is_main=name == MAIN)
    ImportSplitter(module).visit(tree)
    return module


def decode(data: bytes, file: str) -> str:
    """By Python's own rules, so that what cannot run from source is not packed."""
    advice = "Save it as UTF-8, or declare its encoding on the first line."
    if b"\0" in data:
        raise InputError(Origin(file), "Python cannot read this file: it is binary, or UTF-16", advice)
    try:
        return decode_source(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(Origin(file, line), f"this line is not valid {error.encoding}", advice) from None
    except (SyntaxError, LookupError) as error:
        raise InputError(Origin(file, 1), f"Python cannot read this file: {error}", advice) from None


class ImportSplitter(Rewriter):
    """`from . import hud, sky` => `from game import hud; from game import sky`."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = node.module
        if node.level:
            packages = self.module.package.split(".") if self.module.package else []
            if node.level > len(packages):
                advice = "Import by the full name, or give the entry as a module, such as `game` for game/__main__.py."
                raise self.module.error(node, "this relative import reaches above the top package", advice)
            source = ".".join([*packages[: len(packages) - node.level + 1], *filter(None, [node.module])])
        return [ast.copy_location(ast.ImportFrom(source, [alias], 0), node) for alias in node.names]
