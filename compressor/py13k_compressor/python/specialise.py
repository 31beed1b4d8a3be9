"""Partial evaluation of py13k's own shipped code: put values in, and take out the code that they leave unused."""

import ast
from collections.abc import Collection, Mapping
from typing import Any

from py13k_compressor.python.program import statements, walk


def specialise(tree: ast.Module, values: Mapping[str, object]) -> ast.Module:
    """Each value, a constant or an expression, replaces what `tree` assigns to its name. This changes `tree`.

    A bool is a switch. Its name goes, and so does the code that it turns off.
    """
    switches = {name: ast.Constant(value) for name, value in values.items() if isinstance(value, bool)}
    Specialiser(values, switches).visit(tree)
    return ast.fix_missing_locations(tree)


def inline(tree: ast.AST, names: Collection[str]) -> None:
    """`a = b + 1; f(a)` => `f(b + 1)`, for constants, or variables that are assigned just before their only use."""
    stores = (node for node in statements(tree) if isinstance(node, ast.Assign))
    values = {name: node.value for node in stores if (name := assigned(node)) in names}
    ast.fix_missing_locations(Specialiser({}, values).visit(tree))


def assigned(node: ast.Assign | ast.AnnAssign) -> str:
    return getattr(node.targets[0] if isinstance(node, ast.Assign) else node.target, "id", "")


class Specialiser(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, object], inlined: Mapping[str, ast.expr]) -> None:
        self.values = values
        self.inlined = inlined

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.inlined.get(node.id, node)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> ast.AST | None:
        if (name := assigned(node)) in self.inlined:
            return None
        if name not in self.values:
            return self.generic_visit(node)
        value = self.values[name]
        node.value = value if isinstance(value, ast.expr) else ast.parse(ascii(value), mode="eval").body
        for each in ast.walk(node.value):
            ast.copy_location(each, node)
        return node

    visit_AnnAssign = visit_Assign

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        """`a if True else b` => `a`, and `if True and c: a` => `if c: a`."""
        self.generic_visit(node)
        match node.test:
            case ast.Constant(is_on) | ast.BoolOp(ast.And(), [ast.Constant(False as is_on), _]):
                return node.body if is_on else node.orelse
            case ast.UnaryOp(ast.Not(), ast.Constant(is_on)):
                return node.orelse if is_on else node.body
            case ast.BoolOp(ast.And(), [ast.Constant(True), rest]):
                node.test = rest
        return node

    visit_IfExp = visit_If

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """`a * 1` and `a + b * 0` => `a`."""
        self.generic_visit(node)
        match node:
            case ast.BinOp(kept, ast.Mult(), ast.Constant(1)):
                return kept
            case ast.BinOp(kept, ast.Add(), ast.BinOp(_, ast.Mult(), ast.Constant(0))):
                return kept
        return node


def names(node: ast.AST) -> set[str]:
    return {each.id for each in walk(node) if isinstance(each, ast.Name)}


def drop_dead_stores(function: ast.FunctionDef) -> None:
    """Keep only the variables that the result depends on."""
    live: set[str] = set()
    while needed := set().union(*map(names, without_dead_stores(function.body, live))) - live:
        live |= needed
    function.body = without_dead_stores(function.body, live)


def without_dead_stores(block: list[ast.stmt], live: set[str]) -> list[ast.stmt]:
    """`a = b = 0; a += 1; return b` => `b = 0; return b`. A store into a list or a dict always stays."""
    kept: list[ast.stmt] = []
    for statement in block:
        match statement:
            case ast.Assign(targets, value):
                if targets := [each for each in targets if not isinstance(each, ast.Name) or each.id in live]:
                    kept.append(ast.Assign(targets, value, lineno=statement.lineno))
            case ast.AugAssign(ast.Name(name)) if name not in live:
                pass
            case ast.If(test, body, orelse):
                body, orelse = without_dead_stores(body, live), without_dead_stores(orelse, live)
                if body or orelse:
                    kept.append(ast.If(test, body or [ast.Pass()], orelse))
            case ast.For(target, iterable, body):
                if body := without_dead_stores(body, live):
                    kept.append(ast.For(target, iterable, body, [], lineno=statement.lineno))
            case ast.While(test, body):
                kept.append(ast.While(test, without_dead_stores(body, live) or [ast.Pass()], []))
            case _:
                kept.append(statement)
    return kept
