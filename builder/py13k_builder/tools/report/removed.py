"""What is in the source and not in the zip, and why."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from py13k_builder.bundle.pipeline import Prepared
from py13k_builder.tools.report.listing import Listing
from py13k_builder.tools.report.outline import first_line, parsed
from py13k_compressor.problems import Origin
from py13k_compressor.python.analysis.scopes import Definition
from py13k_compressor.python.program import children, last_word, walk

UNUSED = "Nothing that ships uses it"
GUARDS = {
    "TYPE_CHECKING": "It is only for a type checker",
    "__debug__": "`asserts` is off",
    "__name__": "It runs only when this file is the entry",
}


@dataclass(frozen=True)
class Remark:
    file: str
    line: int
    what: str
    why: str


def removals(prepared: Prepared, listings: Sequence[Listing]) -> list[Remark]:
    """The outermost things only, and nothing of the kit."""
    program = prepared.program
    survivors = {program.origin(node) for node in walk(*program.trees)}
    trees = {each.file: parsed(each.text) for each in listings if each.kind == "python"}
    uses = [(file, node) for file, tree in trees.items() for node in walk(tree) if is_read(node)]
    still_read = {last_word(node) for file, node in uses if Origin(file, node.lineno) in survivors}  # type: ignore[arg-type,attr-defined]
    read = {last_word(node) for _, node in uses}  # type: ignore[arg-type]

    def gone(node: ast.AST, file: str, prefix: str, in_function: bool) -> Iterator[Remark]:
        for child in children(node):
            if isinstance(child, ast.expr):
                continue
            if isinstance(child, ast.stmt) and not survives(child, file):
                if found := explained(child, prefix, in_function):
                    yield Remark(file, child.lineno, *found)
            else:
                inner = f"{prefix}{child.name}." if isinstance(child, Definition) else prefix
                is_function = isinstance(child, Definition) and not isinstance(child, ast.ClassDef)
                yield from gone(child, file, inner, in_function or is_function)

    def survives(node: ast.stmt, file: str) -> bool:
        return any(Origin(file, line) in survivors for line in range(first_line(node), (node.end_lineno or 0) + 1))

    def explained(node: ast.stmt, prefix: str, in_function: bool) -> tuple[str, str] | None:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                return f"{prefix}{name}()", UNUSED
            case ast.ClassDef(name):
                return f"class {prefix}{name}", UNUSED
            case ast.Assert():
                return "assert", "`asserts` is off"
            case ast.If(test):
                guard = next((word for each in walk(test) if (word := name_in(each)) in GUARDS), "")
                return f"if {ast.unparse(test)}", GUARDS.get(guard, "Its condition is always false")
            case ast.Assign(targets) if not in_function:
                return assignment(targets, prefix)
            case ast.AnnAssign(target, _, value) if value and not in_function:
                return assignment([target], prefix)
        return None

    def assignment(targets: list[ast.expr], prefix: str) -> tuple[str, str]:
        names = [node.id for node in walk(*targets) if isinstance(node, ast.Name)]
        why = "Its value is written where it is used" if still_read.intersection(names) else UNUSED
        if why == UNUSED and read.intersection(names):
            why = "It is used only by code that was removed or worked out"
        return ", ".join(prefix + name for name in names), why

    remarks = [remark for file, tree in trees.items() for remark in gone(tree, file, "", False)]
    return remarks + list(idle_assets(prepared, listings))


def idle_assets(prepared: Prepared, listings: Sequence[Listing]) -> Iterator[Remark]:
    for listing in listings:
        for span in listing.functions if listing.language != "python" else ():
            if not listing.cost_of(span):
                yield Remark(listing.file, span.first, f"{span.name}()", "Nothing that reaches the picture calls it")
    for batch in prepared.assets:
        for file in (file for file in batch.loaded if file not in batch.in_use):
            yield Remark(file, 0, f"The {batch.kind.name}", "Only unused code loads it")


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)


def name_in(node: ast.AST) -> str:
    return last_word(node) if isinstance(node, ast.Name | ast.Attribute) else ""
