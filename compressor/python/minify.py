"""Print a program as the shortest text that python-minifier can, and keep track of where each byte came from."""

import ast
from dataclasses import dataclass
from itertools import accumulate

import python_minifier
from python_minifier.module_printer import ModulePrinter

from compressor.problems import InputError, Origin
from compressor.python.f_strings import portable_f_string
from compressor.python.program import OLDEST_PYTHON, Program, statements
from compressor.python.scopes import Definition


@dataclass(frozen=True)
class Code:
    """UTF-8 source, with the offset at which each statement starts and where that statement was written."""

    text: bytes
    starts: tuple[tuple[int, Origin], ...]


def minify(program: Program) -> Code:
    """Everything that would add or remove a statement is off, so that statements can be paired with their origins."""
    folded = python_minifier.minify(
        ast.unparse(program.tree),
        combine_imports=False,
        convert_posargs_to_args=False,  # wrong beside **kwargs
        hoist_literals=False,
        preserve_shebang=False,
        remove_annotations=False,
        remove_builtin_exception_brackets=False,
        remove_dead_branches=False,
        remove_explicit_return_none=False,
        remove_object_base=False,
        remove_pass=False,
        rename_locals=False,
    )
    tree = ast.parse(folded)
    printer = PortablePrinter(Program(tree, program.origins))
    printer(tree)
    text: bytes = printer.code.encode()
    printed = ast.parse(text, feature_version=OLDEST_PYTHON)
    if ast.dump(printed) != ast.dump(tree):
        raise RuntimeError("the minified program does not parse back to itself")

    line_starts = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]
    offsets = []
    for statement in statements(printed):
        first = (
            statement.decorator_list[0] if isinstance(statement, Definition) and statement.decorator_list else statement
        )
        offsets.append(line_starts[first.lineno - 1] + first.col_offset - (first is not statement))
    return Code(text, tuple(zip(offsets, program.origins, strict=True)))


class PortablePrinter(ModulePrinter):
    """On Python 3.12 and later, python-minifier would reuse quotes inside f-strings, which 3.11 cannot read."""

    def __init__(self, program: Program) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.program = program

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        text = portable_f_string(node)
        if text is None:
            pairs = zip(statements(self.program.tree), self.program.origins, strict=True)
            *_, innermost = (origin for statement, origin in pairs if node in ast.walk(statement))
            cause = "this f-string cannot be written for Python 3.11, which packed games must run on"
            raise InputError(innermost, cause, "Compute what is in its braces on a line before.")
        self.printer.fstring(text)
