"""Reaching definitions: which of a variable's assignments a read could see.

path = "a.png"
path = join(ART, path)      reads only the first
load(path)                  reads only the second
"""

import ast
from bisect import bisect_left
from functools import cache

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.scopes import Variable
from py13k_compressor.python.program import statements

Loop = ast.For | ast.AsyncFor | ast.While


class Reaching:
    def __init__(self, index: Index) -> None:
        self.index = index
        ordered = (statement for tree in index.program.trees for statement in statements(tree))
        self.order: dict[ast.AST, int] = {statement: at for at, statement in enumerate(ordered)}
        self.ordered = cache(self.in_order)
        self.end = cache(self.last_within)

    def statement(self, node: ast.AST) -> ast.AST:
        return (
            next(each for each in self.index.ancestors(node) if each in self.order) if node not in self.order else node
        )

    def last_within(self, statement: ast.AST) -> int:
        return max((self.order[each] for each in statements(statement)), default=self.order[statement])

    def in_order(self, variable: Variable) -> tuple[list[int], list[ast.AST]]:
        nodes = sorted((each.node for each in variable.bindings), key=lambda node: self.order[self.statement(node)])
        return [self.order[self.statement(node)] for node in nodes], nodes

    def bindings(self, read: ast.Name) -> list[ast.AST]:
        variable = self.index.variables[read]
        places, nodes = self.ordered(variable)
        if len(nodes) < 2 or any(each.scope is not variable.scope for each in variable.bindings):
            return nodes
        outer = [read, *self.index.ancestors(read)]
        if next(each for each in outer if each in self.index.scope_of) is not variable.scope.node:
            return nodes
        if not isinstance(variable.scope.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Module):
            return nodes

        here = self.statement(read)
        before = bisect_left(places, self.order[here])
        first = next((at for at in reversed(range(before)) if self.dominates(nodes[at], outer)), 0)
        is_settled = before and self.dominates(nodes[first], outer)
        since = set(self.index.ancestors(nodes[first])) if is_settled else set()
        inside = outer[: outer.index(variable.scope.node)]
        loops = [each for each in inside if isinstance(each, Loop) and each not in since]
        loops = [loop for loop in loops if getattr(loop, "iter", None) not in inside]
        if loops:
            before = bisect_left(places, self.end(loops[-1]) + 1)
        elif isinstance(here, ast.With | ast.Match) or any(is_walrus(node, self.index) for node in nodes):
            before = bisect_left(places, self.order[here] + 1)  # one statement may set it, and then read it
        return nodes[first:before]

    def dominates(self, target: ast.AST, outer: list[ast.AST]) -> bool:
        """Whether an earlier assignment has run whenever the read, whose ancestors are `outer`, is reached."""
        match statement := self.statement(target):
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign(value=ast.expr()):
                owner = self.index.parents[statement]
            case ast.For() | ast.With():
                return not is_walrus(target, self.index) and any(each in statement.body for each in outer)
            case _:
                return False
        if owner not in outer or is_walrus(target, self.index):
            return False
        inner = outer[outer.index(owner) - 1]
        blocks = (getattr(owner, name, ()) for name in ("body", "orelse", "finalbody"))
        return any(statement in block and inner in block for block in blocks)


def is_walrus(target: ast.AST, index: Index) -> bool:
    return isinstance(index.parents[target], ast.NamedExpr)
