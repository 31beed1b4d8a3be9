"""Read one Python file."""

import ast
import re
import sys
import warnings
from dataclasses import dataclass
from importlib.util import decode_source

from py13k_builder.scan.profiled import spell_out_profiled
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.python.analysis.scopes import Scopes
from py13k_compressor.python.program import LINES_PER_FILE, OLDEST_PYTHON, StatementRewriter, statements, walk
from py13k_compressor.python.rewrite.guards import drop_guarded

MAIN = "__main__"
KEEP_COMMENT = re.compile(r"#\s*py13k:\s*keep\b([\w, ]*)")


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
        number = getattr(node, "lineno", 0) % LINES_PER_FILE
        return Problem(Origin(self.file, number), cause, advice, "".join(self.lines[number - 1 : number]))

    def error(self, node: ast.AST, cause: str, advice: str) -> InputError:
        problem = self.problem(node, cause, advice)
        return InputError(problem.origin, cause, advice, problem.quote)

    def is_optional(self, node: ast.stmt) -> bool:
        """Whether a statement is part of a `try`, which is how a game says that it can do without."""
        return any(isinstance(outer, ast.Try) and node in statements(outer) for outer in statements(self.tree))

    def kept_names(self) -> set[str]:
        """`# py13k: keep` keeps the names that its line defines, and `# py13k: keep a, b` those that it lists."""
        marks = {at: mark for at, line in enumerate(self.lines, 1) if (mark := KEEP_COMMENT.search(line))}
        names = {name for mark in marks.values() for name in re.findall(r"\w+", mark[1])}
        for node in walk(self.tree) if marks else ():
            if (mark := marks.get(getattr(node, "lineno", 0))) and not mark[1].strip():
                match node:
                    case ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()) | ast.arg(name):
                        names.add(name)
                    case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                        names.add(name)
        return names - {"self", "cls"}


class AboveTopError(Exception):
    """What to do about it depends on how the game is started, which one module cannot tell."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def lineage(name: str) -> list[str]:
    """`a.b.c` => `a`, `a.b`, `a.b.c`: what importing it runs, in order."""
    words = name.split(".") if name else []
    return [".".join(words[: length + 1]) for length in range(len(words))]


def listed_names(module: Module) -> list[str] | ast.AST | None:
    """The module's `__all__`, or None if it has none. If that is not one plain list, a place where it is computed."""
    if not any("__all__" in line for line in module.lines):
        return None
    mentions = Scopes(module.tree).global_variable("__all__").mentions
    for node in module.tree.body:
        match node:
            case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)) | ast.AnnAssign(
                ast.Name("__all__"), _, ast.List(items) | ast.Tuple(items)
            ) if len(mentions) == 1:
                names = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
                if len(names) == len(items):
                    return names
    return mentions[-1].node if mentions else None


def parse_module(
    data: bytes, name: str, package: str, file: str, *, is_kit: bool = False, may_be_run: bool = False
) -> Module:
    """One that `may_be_run` as a script keeps its `if __name__ == "__main__":`."""
    text = decode(data, file)
    lines = tuple(text.split("\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, feature_version=OLDEST_PYTHON)
            compile(tree, "", "exec", dont_inherit=True)  # finds what parsing does not, such as a stray `return`
    except SyntaxError as error:
        number = error.lineno or 0
        advice = "Correct this line. Packed games are written in Python 3.11 syntax."
        if error.msg.startswith("f-string") and sys.version_info < (3, 12):
            advice = (
                "If it runs on Python 3.12, which allows an f-string's own quotes inside its braces, "
                "run py13k on that Python, or use the other kind of quotes there."
            )
        raise InputError(Origin(file, number), error.msg, advice, "".join(lines[number - 1 : number])) from None
    except (RecursionError, MemoryError):
        raise InputError(Origin(file), "the code nests too deeply to parse", "Split its longest expression.") from None
    module = Module(name, package, file, lines, tree, len(data), is_kit)
    if "TYPE_CHECKING" in text or (MAIN in text and name != MAIN):
        drop_guarded(tree, is_main=name == MAIN or may_be_run)
    if name == MAIN and "rofile.run" in text:
        spell_out_profiled(tree)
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


def failure(place: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(ast.Raise(ast.Name("ImportError", ast.Load()), None), place))


class ImportFailure(StatementRewriter):
    """Puts `raise ImportError` in the place of an import that finds nothing."""

    def __init__(self, statement: ast.stmt) -> None:
        self.statement = statement

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.stmt:
        return failure(node) if node is self.statement else node

    visit_ImportFrom = visit_Import


class ImportSplitter(StatementRewriter):
    """`from . import hud, sky` => `from game import hud; from game import sky`."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = node.module
        if node.level:
            packages = self.module.package.split(".") if self.module.package else []
            if node.level > len(packages) and self.module.is_optional(node):  # to be tried again by its full name
                return [failure(node)]
            if node.level > len(packages):
                cause = "this relative import reaches above the top package"
                raise AboveTopError(self.module.problem(node, cause, ""))
            source = ".".join([*packages[: len(packages) - node.level + 1], *filter(None, [node.module])])
        return [ast.copy_location(ast.ImportFrom(source, [alias], 0), node) for alias in node.names]
