"""Fit a self-extractor to one payload: put values in, and take out the code that they leave unused."""

import ast
from collections.abc import Mapping
from importlib.resources import files

Value = ast.expr | str | float


def specialise(name: str, values: Mapping[str, Value]) -> ast.FunctionDef:
    """The function of `shipped/NAME.py`, without annotations, and with its module's constants written into it.

    A value that is given for a constant or a local replaces what the template assigns to it.
    """
    module = ast.parse((files("py13k_compressor.pack.shipped") / f"{name}.py").read_bytes())
    given = {name: value if isinstance(value, ast.expr) else ast.Constant(value) for name, value in values.items()}
    constants = {ast.unparse(node.targets[0]): node.value for node in module.body if isinstance(node, ast.Assign)}
    (function,) = (node for node in module.body if isinstance(node, ast.FunctionDef))
    function.returns = None
    function.body = function.body[ast.get_docstring(function) is not None :]
    Filler({name: given.get(name, value) for name, value in constants.items()}, given).visit(function)
    function.body = without_dead_stores(function.body, live_names(function))
    return ast.fix_missing_locations(function)


class Filler(ast.NodeTransformer):
    def __init__(self, constants: Mapping[str, ast.expr], given: Mapping[str, ast.expr]) -> None:
        self.constants = constants
        self.given = given

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.constants.get(node.id, node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        assert node.value
        return self.visit_Assign(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        node.value = self.given.get(ast.unparse(node.targets[0]), node.value)
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        """`if True: a` => `a`."""
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        """`a if True else b` => `a`."""
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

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
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def live_names(function: ast.FunctionDef) -> set[str]:
    """The variables that the result depends on."""
    live: set[str] = set()
    while True:
        needed = set().union(*map(names, without_dead_stores(function.body, live)))
        if needed <= live:
            return live
        live |= needed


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


def inline(function: ast.FunctionDef, name: str) -> None:
    """`a = b + 1; f(a)` => `f(b + 1)`, for a variable that is assigned once, just before its only use."""
    for node in ast.walk(function):
        if isinstance(node, ast.FunctionDef | ast.While):
            for statement in node.body:
                if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name:
                    node.body.remove(statement)
                    ast.fix_missing_locations(Filler({name: statement.value}, {}).visit(function))
                    return
    raise KeyError(name)
