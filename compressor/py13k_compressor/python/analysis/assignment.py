"""Definite assignment: which reads of a variable are sure to find it set."""

import ast
import builtins
from collections.abc import Set
from functools import cached_property

from py13k_compressor.python.analysis.classes import Classes, is_watched
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import CLASS_HOOKS
from py13k_compressor.python.analysis.scopes import Binding, Comprehension, Definition, Function, Variable, unbinds
from py13k_compressor.python.program import blocks, run_at_once, walk

Spot = tuple[int, int]
"""A block's identity, and a place in it."""


class Assignment:
    def __init__(self, index: Index, unsure: Set[ast.stmt] = frozenset()) -> None:
        """The statements that are `unsure` may leave their names unset."""
        self.index = index
        self.unsure = unsure
        self.setters: dict[Variable, dict[int, int] | None] = {}

    @cached_property
    def spots(self) -> dict[ast.AST, Spot]:
        found = (block for tree in self.index.program.trees for _, block in blocks(tree))
        return {statement: (id(block), at) for block in found for at, statement in enumerate(block)}

    def is_set(self, read: ast.Name) -> bool:
        """It must come after an assignment in a block around it, or be in a function that cannot run before one."""
        variable = self.index.variables[read]
        if not variable.bindings:
            return hasattr(builtins, variable.name) or variable.name == "__file__"
        if variable not in self.setters:
            self.setters[variable] = self.first_setters(variable)
        if (setters := self.setters[variable]) is None:
            return False
        if isinstance(variable.scope.node, Comprehension) or isinstance(variable.bindings[0].node, ast.arg):
            return True
        is_delayed = False
        inner: ast.AST = read
        for outer in self.index.ancestors(read):
            is_delayed |= isinstance(outer, Function) and isinstance(inner, ast.stmt)
            if outer in self.spots:
                block, place = self.spots[outer]
                if is_delayed and self.index.parents[outer] is self.index.program.tree:
                    place = self.first_runs[place]
                if setters.get(block, place) < place:
                    return True
            inner = outer
        return False

    def first_setters(self, variable: Variable) -> dict[int, int] | None:
        """For each block, the first place that is sure to set a variable. None if something can delete it."""
        found: dict[int, int] = {}
        for binding in variable.bindings:
            if unbinds(binding.node):
                return None
            holder = binding.node
            while isinstance(self.index.parents[holder], ast.Tuple | ast.List | ast.Starred | ast.withitem):
                holder = self.index.parents[holder]
            statement = holder if isinstance(holder, Definition) else self.index.parents[holder]
            if isinstance(statement, ast.For | ast.With):
                found[id(statement.body)] = -1
            elif isinstance(statement, Binding) and getattr(statement, "value", True) and statement not in self.unsure:
                self.add_setter(statement, found)
        return found

    def add_setter(self, statement: ast.AST, found: dict[int, int]) -> None:
        """An `if` or a `try` sets a variable if each way through it does."""
        while statement in self.spots:
            block, place = self.spots[statement]
            found[block] = min(found.get(block, place), place)
            statement = self.index.parents[statement]
            statement = self.index.parents[statement] if isinstance(statement, ast.ExceptHandler) else statement
            match statement:
                case ast.If(_, body, orelse):
                    ways = [body, orelse]
                case ast.Try(body, handlers, orelse):
                    ways = [orelse if id(orelse) in found else body, *(handler.body for handler in handlers)]
                case _:
                    return
            if not all(id(way) in found or (way and isinstance(way[-1], ast.Raise)) for way in ways):
                return

    @cached_property
    def first_runs(self) -> list[int]:
        """For each top-level statement, the earliest one during which its functions could run."""
        body = self.index.program.tree.body
        classes = Classes(self.index)
        # Making one of these may run its methods, as an Enum runs its `__init__`.
        eager = set(classes.all) if any(each.name in CLASS_HOOKS for each in self.index.functions) else classes.open
        waiting: dict[Variable, list[int]] = {}
        for place, statement in enumerate(body):
            if isinstance(statement, Definition) and self.only_defines(statement, eager):
                waiting.setdefault(self.index.variables[statement], []).append(place)
        idle = {place for places in waiting.values() for place in places}
        first = [len(body)] * len(body)
        for place in (place for place in range(len(body)) if place not in idle):
            woken = [place]
            for each in woken:
                first[each] = max(place, each)
                for node in walk(body[each]) if waiting else ():
                    if isinstance(node, ast.Name) and node in self.index.variables:
                        woken += waiting.pop(self.index.variables[node], ())
        return first

    def only_defines(self, statement: Definition, eager: Set[ast.ClassDef]) -> bool:
        nodes = list(run_at_once(statement))
        decorators = {each for node in nodes if isinstance(node, Definition) for each in node.decorator_list}
        return not any(
            (isinstance(node, ast.Call) and node not in decorators)
            or (isinstance(node, Definition) and is_watched(node, self.index))
            or node in eager
            for node in nodes
        )
