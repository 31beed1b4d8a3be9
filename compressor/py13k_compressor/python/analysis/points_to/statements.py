"""The constraints that statements give."""

import ast
from functools import cached_property

from py13k_compressor.python.analysis.classes import decorator_path, is_watched
from py13k_compressor.python.analysis.points_to.containers import Container
from py13k_compressor.python.analysis.points_to.descriptors import NeverDescriptor
from py13k_compressor.python.analysis.points_to.expressions import Expressions
from py13k_compressor.python.analysis.points_to.functions import Function, Wrapped
from py13k_compressor.python.analysis.points_to.graph import FOREIGN, Call, Cell, Unfollowable
from py13k_compressor.python.analysis.points_to.natives import cached
from py13k_compressor.python.analysis.points_to.objects import Class, is_dunder
from py13k_compressor.python.analysis.points_to.operators import operate
from py13k_compressor.python.program import children

Routine = ast.FunctionDef | ast.AsyncFunctionDef
PROPERTIES = ("property", "functools.cached_property")
CACHES = ("functools.cache", "functools.lru_cache")


class Statements(Expressions):
    def run(self, block: list[ast.stmt], returned: Cell) -> None:
        for statement in block:
            self.statement(statement, returned)

    def statement(self, node: ast.AST, returned: Cell) -> None:
        graph = self.graph
        match node:
            case ast.Assign(targets, source):
                cell = self.value(source)
                for target in targets:
                    if not self.hold_plainly(target, source):
                        self.assign(target, cell)
            case ast.Expr(source):
                self.value(source)
            case ast.AugAssign(target, operator, source):
                self.assign(target, operate(graph, self.value(target), self.value(source), operator, in_place=True))
            case ast.AnnAssign():
                self.annotated(node)
            case ast.Return(result):
                graph.flow(self.value(result) if result else graph.scalar, returned)
            case ast.If(test, body, orelse) | ast.While(test, body, orelse):
                self.value(test)
                self.run(body + orelse, returned)
            case ast.For(target, source, body, orelse) | ast.AsyncFor(target, source, body, orelse):
                self.assign(target, graph.items(self.value(source)))
                self.run(body + orelse, returned)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.function(node)
            case ast.ClassDef():
                self.class_definition(node)
            case ast.Delete(targets):
                for target in targets:
                    self.assign(target, graph.nothing)
            case ast.withitem(manager, bound):
                graph.escape(self.value(manager))
                if bound:
                    self.assign(bound, graph.foreign)
            case ast.Assert(test, message):
                self.value(test)
                graph.escape(self.value(message) if message else graph.nothing)
            case _:
                self.other(node, returned)

    def hold_plainly(self, target: ast.expr, source: ast.expr) -> bool:
        """`Ship.image = pygame.image.load(...)` hands no ship to pygame. False for any other assignment."""
        index, graph = self.index, self.graph
        match target:
            case ast.Name(name):
                owners: list[ast.AST | None] = [index.variables[target].scope.node]
            case ast.Attribute(ast.Name() as owner, name) if not is_dunder(name):
                owners = [None if is_watched(each, index) else each for each in index.definitions(owner)]
            case _:
                return False
        match owners:
            case [ast.ClassDef() as definition] if self.never_descriptors.is_true_of(source):
                made, cell = self.hierarchy.of[definition], self.value(source)
                graph.flow(cell, made.members[name])
                if isinstance(target, ast.Attribute):  # a class that has escaped is foreign too
                    self.assign(target, graph.nothing)
                    graph.if_foreign(self.receivers[target], lambda: FOREIGN.store(graph, name, cell))
                return True
        return False

    @cached_property
    def never_descriptors(self) -> NeverDescriptor:
        return NeverDescriptor(self.index, lambda name: False)

    def other(self, node: ast.AST, returned: Cell) -> None:
        """Imports, `raise`, `try`, `with` and `match`: what they are given escapes, and what they bind is foreign."""
        graph = self.graph
        if node in self.index.variables:
            graph.add(self.variable(node), FOREIGN)
        for name in node.kwd_attrs if isinstance(node, ast.MatchClass) else ():
            graph.escape(graph.read_outside(name))
        self.hand_over(node)
        for child in children(node):
            if not isinstance(child, ast.expr):
                self.statement(child, returned)

    def annotated(self, node: ast.AnnAssign) -> None:
        graph = self.graph
        graph.escape(self.value(node.annotation))
        call, owner = self.hierarchy.field_call(node), self.index.parents[node]
        if not (call and isinstance(owner, ast.ClassDef) and isinstance(node.target, ast.Name)):
            self.assign(node.target, self.value(node.value) if node.value else graph.nothing)
            return
        for keyword in call.keywords:
            if keyword.arg == "default":
                self.assign(node.target, self.value(keyword.value))
            elif keyword.arg == "default_factory":
                family, factory = self.hierarchy.of[owner].family, self.callee(keyword.value)
                graph.call(factory, Call(family.fields[node.target.id], []))
                graph.flow(factory, family.behind)
            else:
                graph.escape(self.value(keyword.value))

    def class_definition(self, node: ast.ClassDef) -> None:
        graph, made = self.graph, self.hierarchy.of[node]
        for base in node.bases:
            cell = self.value(base)
            if self.hierarchy.classes.foreign[node] or self.hierarchy.classes.is_customised(node):
                graph.escape(cell)
        for keyword in node.keywords:
            self.hand_over(keyword)
        self.run(node.body, Cell())
        cell = made.itself
        for decorator in reversed(node.decorator_list):
            if decorator_path(decorator, self.index) != "dataclasses.dataclass":
                cell = graph.call(self.value(decorator), Call(Cell(), [cell]))
            else:  # which only tests its options
                for option in getattr(decorator, "keywords", ()):
                    self.value(option.value)
        graph.flow(cell, self.variable(node))

    def function(self, node: Routine) -> None:
        graph, index = self.graph, self.index
        signature = self.signature(node, Cell())
        function, outer = Function(signature), self.yielded
        graph.escape(self.value(node.returns) if node.returns else graph.nothing)
        if isinstance(node, ast.AsyncFunctionDef):
            self.yielded = graph.world
            graph.add(signature.result, FOREIGN)
        elif node in index.resumable:
            self.yielded = (generator := Container()).contents
            graph.add(signature.result, generator)
        elif not isinstance(node.body[-1], ast.Return | ast.Raise):
            graph.flow(graph.scalar, signature.result)
        self.run(node.body, graph.world if node in index.resumable else signature.result)
        self.yielded = outer

        owner = index.variables[node].scope.node
        paths = [decorator_path(each, index) for each in node.decorator_list]
        paths = [path for path in paths if path != "abc.abstractmethod"]
        if not isinstance(owner, ast.ClassDef):
            graph.flow(self.decorated(node, function), self.variable(node))
        elif paths in (["staticmethod"], ["classmethod"]):
            graph.add(self.variable(node), Wrapped(function, takes_class=paths == ["classmethod"]))
        elif len(paths) == 1 and paths[0] in PROPERTIES:
            self.accessor(node, function, self.hierarchy.of[owner])
        else:
            graph.flow(self.decorated(node, function), self.variable(node))
            if not paths:  # so that a method agrees with its class on names, even if nothing calls it
                function.bind(graph, self.hierarchy.of[owner].instances)

    def decorated(self, node: Routine, function: Function) -> Cell:
        graph, cell = self.graph, self.graph.cell(function)
        for decorator in reversed(node.decorator_list):
            path, callee = decorator_path(decorator, self.index), self.value(decorator)
            if path in CACHES:
                cell = cached(graph, cell)
            elif path != "abc.abstractmethod":
                cell = graph.call(callee, Call(Cell(), [cell]))
        return cell

    def accessor(self, node: Routine, function: Function, owner: Class) -> None:
        """A property is a field that has what its getter returns, and whose setter is given all that it has."""
        graph, family, variable = self.graph, owner.family, self.index.variables[node]
        family.properties.add(node.name)
        graph.add(family.behind, function)
        for each in family.classes:
            if owner in each.lineage:
                function.bind(graph, each.instances)
        graph.flow(function.signature.result, family.fields[node.name])
        function.bound.call(graph, Call(Cell(), [family.fields[node.name]]))
        uses = [self.index.parents[mention.node] for mention in variable.mentions if not mention.binds]
        if not all(isinstance(self.index.parents.get(use), ast.FunctionDef) and hasattr(use, "attr") for use in uses):
            raise Unfollowable
