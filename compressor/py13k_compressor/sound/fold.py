"""Fold away the variables that a game's sounds all leave at one value. No sample changes."""

import ast
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from py13k_compressor.python.specialise import drop_dead_stores

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Pow: operator.pow,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Gt: operator.gt,
}
NEUTRAL: dict[type, int] = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1}
FUNCTIONS: dict[str, Callable[..., Any]] = {"int": int, "abs": abs, "cos": math.cos}


def fold(tree: ast.Module, constants: Mapping[str, float], absent: frozenset[str] = frozenset()) -> ast.Module:
    """`constants` are parameters, or are unpacked from a tuple. Nothing is ever equal to a name in `absent`."""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    parameters = {function.name: [each.arg for each in function.args.args] for function in functions}
    for function in functions:
        drop_parameters(function, constants)
        Folder(dict(constants), absent, parameters).fold_body(function)
    return ast.fix_missing_locations(tree)


def reorder_parameters(function: ast.FunctionDef, order: Sequence[str]) -> None:
    """Each has a default."""
    signature = function.args
    pairs = {each.arg: (each, default) for each, default in zip(signature.args, signature.defaults, strict=True)}
    signature.args, signature.defaults = [pairs[name][0] for name in order], [pairs[name][1] for name in order]


def drop_parameters(function: ast.FunctionDef, constants: Mapping[str, float]) -> None:
    signature = function.args
    pairs = zip(reversed(signature.args), reversed(signature.defaults), strict=False)
    signature.defaults = [default for each, default in pairs if each.arg not in constants][::-1]
    signature.args = [each for each in signature.args if each.arg not in constants]


class Folder(ast.NodeTransformer):
    def __init__(self, known: dict[str, float], absent: frozenset[str], parameters: Mapping[str, list[str]]) -> None:
        self.known, self.absent, self.parameters = known, absent, parameters
        self.dropped = frozenset(known)

    def fold_body(self, function: ast.FunctionDef) -> None:
        """A constant that is only converted to other units is followed through that."""
        body: list[ast.stmt] = []
        for statement in function.body:
            match statement:
                case ast.AugAssign(ast.Name(name), ast.Mult()) if self.known.get(name) == 0:
                    pass
                case ast.AugAssign(ast.Name(name), op, value) if name in self.known:
                    changed = ast.BinOp(ast.Constant(self.known.pop(name)), op, self.visit(value))
                    body.append(ast.copy_location(ast.Assign([statement.target], changed), statement))
                case ast.Assign([ast.Name(name)], value) if name in self.known:
                    statement.value = self.visit(value)
                    del self.known[name]
                    if isinstance(statement.value, ast.Constant):
                        self.known[name] = statement.value.value  # type: ignore[assignment]
                    else:
                        body.append(statement)
                case _:
                    body += self.generic_visit(ast.Module([statement], [])).body  # type: ignore[attr-defined]
        function.body = body
        drop_dead_stores(function)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_known = node.id in self.known and isinstance(node.ctx, ast.Load)
        return ast.copy_location(ast.Constant(self.known[node.id]), node) if is_known else node

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        if isinstance(node.ctx, ast.Store):
            node.elts = [each for each in node.elts if getattr(each, "id", "") not in self.dropped]
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "id", getattr(node.func, "attr", ""))
        places = {at for at, each in enumerate(self.parameters.get(name, ())) if each in self.dropped}
        node.args = [each for at, each in enumerate(node.args) if at not in places or isinstance(each, ast.Starred)]
        self.generic_visit(node)
        match node.args:
            case [ast.Constant(0)] if name in FUNCTIONS:
                return ast.Constant(int(FUNCTIONS[name](0)))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        match node.left, node.op, node.right:
            case (ast.Constant(0), ast.Mult() | ast.Div(), _) | (_, ast.Mult(), ast.Constant(0)):
                return ast.Constant(0)
            case (_, ast.Mod(), ast.Constant(1)) if "at" in ast.unparse(node.left).strip("()").split():
                return ast.Constant(0)  # a sample's number is whole
            case ast.Constant(int(left)), ast.Add() | ast.Sub() | ast.Mult() | ast.Pow(), ast.Constant(int(right)):
                return ast.Constant(OPERATORS[type(node.op)](left, right))
            case (kept, ast.Add() | ast.Sub(), ast.Constant(0)) | (ast.Constant(0), ast.Add(), kept):
                return kept
            case (kept, ast.Mult(), ast.Constant(1)) | (ast.Constant(1), ast.Mult(), kept):
                return kept
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | None:
        self.generic_visit(node)
        is_idle = isinstance(node.value, ast.Constant) and node.value.value == NEUTRAL.get(type(node.op))
        return None if is_idle else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        match node:
            case ast.Compare(_, [ast.Eq()], [ast.Name(name)]) if name in self.absent:
                return ast.Constant(False)
        match self.generic_visit(node):
            case ast.Compare(ast.Constant(left), [op], [ast.Constant(right)]):
                return ast.Constant(OPERATORS[type(op)](left, right))
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        is_known = isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant)
        return ast.Constant(not ast.literal_eval(node.operand)) if is_known else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        """`0 or a` => `a`, `1 or a` => `1`, and `a or 0` => `a`, which holds for numbers. Likewise for `and`."""
        self.generic_visit(node)
        decides, values = isinstance(node.op, ast.Or), []
        for value in node.values:
            if not isinstance(value, ast.Constant):
                values.append(value)
            elif bool(value.value) == decides:
                values = [*values, value] if decides else [value]
                break
        node.values = values or node.values[-1:]
        return node if node.values[1:] else node.values[0]

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node.body if isinstance(node, ast.IfExp) and ast.dump(node.body) == ast.dump(node.orelse) else node

    visit_IfExp = visit_If
