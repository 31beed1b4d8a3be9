"""The constraints that expressions give."""

import ast
import builtins
from collections.abc import Set
from dataclasses import replace

from py13k_compressor.python.analysis.classes import Classes
from py13k_compressor.python.analysis.points_to.containers import Mapping, Tuple, collection, compare, tuple_of
from py13k_compressor.python.analysis.points_to.functions import Function, Signature
from py13k_compressor.python.analysis.points_to.graph import FOREIGN, Call, Cell, Flag, Graph, Unfollowable, Value
from py13k_compressor.python.analysis.points_to.hierarchy import Hierarchy
from py13k_compressor.python.analysis.points_to.natives import NATIVES, Native
from py13k_compressor.python.analysis.points_to.objects import Class, Own, is_dunder
from py13k_compressor.python.analysis.points_to.operators import (
    ANY_SLICE,
    Place,
    get_item,
    operate,
    search,
    set_item,
    unpack,
)
from py13k_compressor.python.analysis.scopes import Variable, parameters
from py13k_compressor.python.program import children

Routine = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Expressions:
    """`values` has each expression's cell, and `receivers` what is before the dot of each attribute."""

    def __init__(self, classes: Classes, unreached: Set[str]) -> None:
        self.index = classes.index
        self.graph = Graph(unreached)
        self.hierarchy = Hierarchy(self.graph, classes)
        self.cells: dict[Variable, Cell] = {}
        self.values: dict[ast.AST, Cell] = {}
        self.flags: dict[ast.Constant, Flag] = {}
        self.receivers: dict[ast.Attribute, Cell] = {}
        self.signatures: dict[ast.AST, Signature] = {}
        self.yielded = Cell()  # by the generator that is being read

    def variable(self, node: ast.AST) -> Cell:
        variable, graph = self.index.variables[node], self.graph
        if variable not in self.cells:
            if isinstance(owner := variable.scope.node, ast.ClassDef):
                self.cells[variable] = Cell()
                self.hierarchy.of[owner].hold(graph, variable.name, self.cells[variable])
            elif all(isinstance(binding.node, ast.alias) for binding in variable.bindings):
                self.cells[variable] = graph.foreign
            else:
                is_builtin = variable.is_global and (hasattr(builtins, variable.name) or is_dunder(variable.name))
                self.cells[variable] = graph.cell(FOREIGN) if is_builtin else Cell()
        return self.cells[variable]

    def value(self, node: ast.expr) -> Cell:
        if node not in self.values:  # the target of `+=` is asked for twice
            self.values[node] = self.evaluate(node)
        return self.values[node]

    def evaluate(self, node: ast.expr) -> Cell:
        graph = self.graph
        match node:
            case ast.Name(name):
                if name in ("super", "__class__"):  # each leads to an object that the code does not mention
                    raise Unfollowable
                owner = self.index.variables[node].scope.node
                return (
                    self.hierarchy.of[owner].members[name] if isinstance(owner, ast.ClassDef) else self.variable(node)
                )
            case ast.Constant(bool()):
                return graph.cell(self.flags.setdefault(node, Flag()))
            case ast.Constant():
                return graph.scalar
            case ast.Attribute():
                return self.attribute(node)
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left, operator, right):
                return operate(graph, self.value(left), self.value(right), operator)
            case ast.UnaryOp(operator, operand):
                cell = self.value(operand)
                return graph.scalar if isinstance(operator, ast.Not) else operate(graph, cell, cell, operator)
            case ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
                return graph.cell(tuple_of(graph, map(self.value, items)))
            case ast.Tuple(items):
                return graph.cell(Tuple(graph.union(*map(self.value, items))))
            case ast.List(items) | ast.Set(items):
                return graph.cell(collection(graph, *map(self.value, items)))
            case ast.Starred(source):
                return graph.items(self.value(source))
            case ast.Subscript(container, key):
                return get_item(graph, self.value(container), self.value(key), place_of(key))
            case ast.Compare():
                return self.comparison(node)
            case ast.BoolOp(_, options):
                return graph.union(*map(self.value, options))
            case ast.IfExp(test, one, other):
                self.value(test)
                return graph.union(self.value(one), self.value(other))
            case ast.ListComp(item) | ast.SetComp(item) | ast.GeneratorExp(item):
                self.loops(node.generators)
                return graph.cell(collection(graph, self.value(item)))
            case ast.DictComp(key, item):
                self.loops(node.generators)
                (made := Mapping()).put(graph, self.value(key), self.value(item))
                return graph.cell(made)
            case ast.Dict(keys, items):
                return self.dictionary(keys, items)
            case ast.NamedExpr(target, source):
                self.assign(target, cell := self.value(source))
                return cell
            case ast.Lambda(_, body) if node not in self.index.resumable:
                signature = self.signature(node, Cell())
                graph.flow(self.value(body), signature.result)
                return graph.cell(Function(signature))
            case ast.Yield(source):
                graph.flow(self.value(source) if source else graph.scalar, self.yielded)
                return graph.foreign
            case ast.YieldFrom(source):
                graph.flow(graph.items(self.value(source)), self.yielded)
                return graph.foreign
            case ast.FormattedValue(shown, _, specification):
                for part in filter(None, [shown, specification]):
                    graph.flow(self.value(part), graph.shown)
                return graph.scalar
            case ast.JoinedStr(parts):
                return graph.union(graph.scalar, *map(self.value, parts))
            case ast.Slice() | ast.Await():
                self.hand_over(node)
                return graph.foreign
        raise Unfollowable

    def hand_over(self, node: ast.AST) -> None:
        """Let the expressions in a node escape."""
        self.graph.escape(*(self.value(child) for child in children(node) if isinstance(child, ast.expr)))

    def assign(self, target: ast.expr, cell: Cell) -> None:
        graph = self.graph
        match target:
            case ast.Name():
                graph.flow(cell, self.variable(target))
            case ast.Attribute(owner, name):
                self.receivers[target] = self.value(owner)
                graph.watch(self.receivers[target], lambda receiver: receiver.store(graph, name, cell))
            case ast.Subscript(container, key):
                set_item(graph, self.value(container), self.value(key), place_of(key), cell)
            case ast.Starred(inner):
                self.assign(inner, graph.cell(collection(graph, cell)))
            case ast.Tuple(targets) | ast.List(targets):
                star = next((at for at, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
                for each, part in zip(targets, unpack(graph, cell, len(targets), star), strict=True):
                    self.assign(each, part)

    def loops(self, loops: list[ast.comprehension]) -> None:
        for loop in loops:
            self.assign(loop.target, self.graph.items(self.value(loop.iter)))
            for test in loop.ifs:
                self.value(test)

    def dictionary(self, keys: list[ast.expr | None], items: list[ast.expr]) -> Cell:
        made = Mapping()
        for key, item in zip(keys, items, strict=True):
            if key:
                made.put(self.graph, self.value(key), self.value(item))
            else:
                made.extend(self.graph, self.value(item))
        return self.graph.cell(made)

    def comparison(self, node: ast.Compare) -> Cell:
        graph, cells = self.graph, list(map(self.value, [node.left, *node.comparators]))
        results = [graph.scalar]
        for operator, left, right in zip(node.ops, cells, cells[1:], strict=False):
            if isinstance(operator, ast.In | ast.NotIn):
                search(graph, left, right)
            elif not isinstance(operator, ast.Is | ast.IsNot):
                results.append(compare(graph, left, right))
            elif not is_test_for_none(node):
                graph.flow(graph.union(left, right), graph.shown)
        return graph.union(*results)

    def attribute(self, node: ast.Attribute) -> Cell:
        graph, name, result = self.graph, node.attr, Cell()
        match node.value:
            case ast.Call(ast.Name("super") as function) as call if self.index.library(function):
                after, self.receivers[node] = self.proxy(call)

                def load(value: Value) -> None:
                    if isinstance(value, Own):
                        value.load_from(value.kind.ancestry(name, after), graph, name, result)
                    else:
                        value.load(graph, name, result)

                graph.watch(self.receivers[node], load)
            case owner:
                cell = self.receivers[node] = self.value(owner)
                if cell is graph.foreign:
                    return graph.read_outside(name)
                graph.watch(cell, lambda value: value.load(graph, name, result))
        return result

    def proxy(self, call: ast.Call) -> tuple[Class, Cell]:
        """The class and the object that a `super(...)` stands for."""
        index = self.index
        method = next(outer for outer in index.ancestors(call) if outer in index.scope_of)
        match call.args, method, index.parents.get(method):
            case [], ast.FunctionDef() | ast.AsyncFunctionDef(), ast.ClassDef() as owner if method in self.signatures:
                return self.hierarchy.of[owner], self.signatures[method].first
            case [named, this], _, _:
                match index.definitions(named):
                    case [ast.ClassDef() as owner]:
                        return self.hierarchy.of[owner], self.value(this)
        raise Unfollowable

    def callee(self, node: ast.expr) -> Cell:
        cell = self.value(node)
        path = self.index.library(node) if cell is self.graph.foreign else ""
        is_patched = path in self.index.patched or ("." in path and path.rpartition(".")[2] in self.index.changing)
        return self.graph.cell(Native(path)) if path in NATIVES and not is_patched else cell

    def call(self, node: ast.Call) -> Cell:
        graph, callee = self.graph, self.callee(node.func)
        takes_factory = any(isinstance(one, Native) and one.path == "collections.defaultdict" for one in callee.values)
        stars = [at for at, each in enumerate(node.args) if isinstance(each, ast.Starred)]
        evaluate = self.callee if takes_factory else self.value
        given = [evaluate(each.value if isinstance(each, ast.Starred) else each) for each in node.args]
        call = Call(Cell(), given, None, {k.arg: self.value(k.value) for k in node.keywords if k.arg}, None, node)
        if spread := [keyword.value for keyword in node.keywords if not keyword.arg]:
            (merged := Mapping()).extend(graph, graph.union(*map(self.value, spread)))
            call.others = merged.values
        if callee is graph.foreign and not stars:
            FOREIGN.call(graph, call)
            return graph.foreign
        if not stars:
            return graph.call(callee, call)
        before, after = given[: stars[0]], given[stars[0] + 1 :]
        rest = graph.union(
            *(graph.items(cell) if at in stars else cell for at, cell in enumerate(given) if at > stars[0])
        )

        def call_with(value: Value) -> None:
            if isinstance(value, Tuple) and value.slots is not None and len(stars) == 1:
                graph.call(callee, replace(call, positional=[*before, *value.slots, *after]))
            else:
                graph.call(callee, replace(call, positional=before, rest=graph.union(value.items(graph), rest)))

        graph.watch(given[stars[0]], call_with)
        return call.result

    def signature(self, node: Routine, result: Cell) -> Signature:
        graph, arguments = self.graph, node.args
        listed = [*arguments.posonlyargs, *arguments.args]
        by_name = {each.arg: self.variable(each) for each in (*arguments.args, *arguments.kwonlyargs)}
        made = Signature(node, result, list(map(self.variable, listed)), by_name, len(listed) - len(arguments.defaults))
        optional = [*listed[made.required :], *arguments.kwonlyargs]
        for parameter, default in zip(optional, [*arguments.defaults, *arguments.kw_defaults], strict=True):
            graph.flow(self.value(default) if default else graph.nothing, self.variable(parameter))
        for parameter in parameters(arguments):
            self.hand_over(parameter)
        if arguments.vararg:
            made.rest = Cell()
            graph.add(self.variable(arguments.vararg), Tuple(made.rest))
        if arguments.kwarg:
            (others := Mapping()).put(graph, graph.scalar, graph.nothing)
            made.others = others.values
            graph.add(self.variable(arguments.kwarg), others)
        self.signatures[node] = made
        return made


def is_test_for_none(node: ast.Compare) -> bool:
    match node:
        case ast.Compare(left, _, [ast.Constant(None)]):
            return not isinstance(left, ast.Constant)
    return False


def place_of(key: ast.expr) -> Place:
    match key:
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
        case ast.Slice(lower, upper, step):
            ends = [place_of(end) for end in (lower, upper) if end]
            is_known = not step and all(isinstance(end, int) for end in ends)
            return slice(lower and place_of(lower), upper and place_of(upper)) if is_known else ANY_SLICE
    return None
