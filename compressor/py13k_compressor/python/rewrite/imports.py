"""Tidy the imports of a linked program."""

import ast

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.effects import Effects
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import INERT_MODULES, STEADY
from py13k_compressor.python.program import blocks, refill


def drop_unread_imports(index: Index) -> None:
    """`from pygame import Rect` goes if nothing reads `Rect`, and pygame is imported already."""
    loaded: set[str] = set()
    body: list[ast.stmt] = []
    attributes = {node.attr for node in index.all(ast.Attribute)}  # `from pygame import gfxdraw` sets `pygame.gfxdraw`
    for statement in index.program.tree.body:
        match statement:
            case ast.ImportFrom(str(module), [alias]) | ast.Import([ast.alias(module) as alias]) if alias.name != "*":
                variable = index.variables[alias]
                is_unread = len(variable.mentions) == len(variable.bindings)
                is_steady = isinstance(statement, ast.Import) or module.partition(".")[0] in STEADY
                if is_unread and is_steady and module in loaded and alias.name not in attributes:
                    continue
                loaded.update(module[:at] for at, letter in enumerate(f"{module}.") if letter == ".")
        body.append(statement)
    index.program.tree.body = body


def gather_imports(index: Index) -> None:
    """Move each import up to one that it can be joined with, past whatever cannot tell the difference."""
    effects = Effects(index, Classes(index))
    body: list[ast.stmt] = []
    for statement in index.program.tree.body:
        place = len(body)
        if isinstance(statement, ast.Import | ast.ImportFrom) and all(a in index.variables for a in statement.names):
            module = source(statement)
            variables = [index.variables[alias] for alias in statement.names]
            reads = [m.node for variable in variables for m in variable.mentions if isinstance(m.node, ast.Name)]
            is_settled = all(map(index.imported, variables)) and all(map(effects.is_set, reads))
            if isinstance(statement, ast.ImportFrom):  # which copies a value, and that must not be one that changes
                is_settled &= module.partition(".")[0] in STEADY and statement.names[0].name not in index.changing
            is_inert = module in INERT_MODULES
            while is_settled and place and not can_join(above := body[place - 1], statement):
                if isinstance(above, ast.Import | ast.ImportFrom):
                    can_pass = is_inert or source(above) in INERT_MODULES
                else:
                    can_pass = not isinstance(above, ast.Expr) or not isinstance(above.value, ast.Constant)
                    can_pass &= is_inert or effects.is_inert(above)
                if not can_pass:
                    break
                place -= 1
        body.insert(place, statement)
    index.program.tree.body = body


def source(statement: ast.Import | ast.ImportFrom) -> str:
    return str(statement.module) if isinstance(statement, ast.ImportFrom) else statement.names[0].name


def can_join(one: ast.stmt, other: ast.stmt) -> bool:
    if isinstance(one, ast.ImportFrom) and isinstance(other, ast.ImportFrom):
        return one.module == other.module and "*" not in (one.names[0].name, other.names[0].name)
    return isinstance(one, ast.Import) and isinstance(other, ast.Import)


def join_imports(tree: ast.Module) -> None:
    """`import a as a; import b` => `import a, b`. This is for the very end, once names are final."""
    for owner, block in blocks(tree):
        merged: list[ast.stmt] = []
        for statement in block:
            for alias in statement.names if isinstance(statement, ast.Import | ast.ImportFrom) else ():
                alias.asname = None if alias.asname == alias.name else alias.asname
            if merged and can_join(merged[-1], statement):
                add(merged[-1].names, statement.names)  # type: ignore[attr-defined]
            else:
                merged.append(statement)
        refill(owner, block, merged)


def add(names: list[ast.alias], more: list[ast.alias]) -> None:
    """`import os.path` sets `os` too."""
    for alias in more:
        last = names[-1]
        if alias.asname or last.asname or not f"{last.name}.".startswith(f"{alias.name}."):
            names.append(alias)
