"""Which expressions give only numbers and text, and so can show nothing of the program's own."""

import ast
from collections import defaultdict
from collections.abc import Callable

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import named
from py13k_compressor.python.analysis.scopes import Variable
from py13k_compressor.python.program import walk

NUMBER_FUNCTIONS = named("", "bool float hash id int len ord") | named("pygame.time", "get_ticks")
NUMBER_LIBRARIES = ("math.", "random.rand", "random.uniform", "random.gauss")
TEXT_FUNCTIONS = named("", "ascii bin chr format hex input oct repr str")
TEXT_LIBRARIES = ("time.", "os.path.")
PASSING_FUNCTIONS = named("", "abs max min pow round")
SCALAR_METHODS = named("", "format join lower upper strip title zfill ljust rjust get_fps get_width get_height")


class Flow:
    """Something is true of a variable or an attribute if it is true of all that is ever put in it.

    `is_closed` says whether the program's own `x.name = ...` are the only way for an attribute to be set.
    """

    def __init__(self, index: Index, is_closed: Callable[[str], bool]) -> None:
        self.index = index
        self.is_closed = is_closed
        self.assumed: dict[Variable | str, None] = {}
        self.stores: dict[str, list[ast.AST]] = defaultdict(list)
        for node in index.all(ast.Attribute):
            if isinstance(node.ctx, ast.Store):
                self.stores[node.attr].append(node)
        for definition in index.all(ast.ClassDef):
            for name, variable in index.scope_of[definition].variables.items():
                self.stores[name] += [binding.node for binding in variable.bindings]

    def is_true_of(self, node: ast.expr) -> bool:
        """What was assumed on the way to a yes is true. After a no, it is forgotten."""
        known = len(self.assumed)
        if not (answer := self.holds(node)):
            while len(self.assumed) > known:
                self.assumed.popitem()
        return answer

    def holds(self, node: ast.expr | None) -> bool:
        match node:
            case ast.Name() | ast.Attribute() if path := self.index.library(node):
                return path.startswith("math.")
            case ast.Name():
                variable = self.index.variables[node]
                return self.index.is_private(variable) and self.all_hold(variable, [b.node for b in variable.bindings])
            case ast.Attribute(attr=name):
                return self.is_closed(name) and self.all_hold(name, self.stores.get(name, []))
        return False

    def all_hold(self, place: Variable | str, targets: list[ast.AST]) -> bool:
        if place in self.assumed:
            return True
        self.assumed[place] = None
        return bool(targets) and all(map(self.receives, targets))

    def results(self, function: ast.expr) -> list[ast.AST]:
        """The `return` statements of the plain function that a name means. Empty if it may be anything else."""
        match self.index.definitions(function):
            case [ast.FunctionDef(decorator_list=[]) as definition]:
                nodes = walk(definition)
                if not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
                    return [node for node in nodes if isinstance(node, ast.Return)]
        return []

    def receives(self, target: ast.AST) -> bool:
        if isinstance(target, ast.Return):
            return not target.value or self.holds(target.value)
        match holder := self.index.parents[target]:
            case ast.AugAssign(updated, operator, value):
                return self.holds(ast.BinOp(updated, operator, value))
            case ast.For(iter=ast.Call(function)) | ast.comprehension(iter=ast.Call(function)):
                return self.index.library(function) == "range"
            case ast.Tuple([first, _]) if isinstance(loop := self.index.parents[holder], ast.For | ast.comprehension):
                is_counted = isinstance(loop.iter, ast.Call) and self.index.library(loop.iter.func) == "enumerate"
                return is_counted and first is target
            case ast.AnnAssign() if isinstance(self.index.parents[holder], ast.ClassDef):
                return False  # a dataclass's field is also set by whoever makes one
        return self.holds(self.index.assigned(target))


class Scalars(Flow):
    """Numbers and text."""

    def holds(self, node: ast.expr | None) -> bool:
        match node:
            case ast.Constant() | ast.JoinedStr() | ast.UnaryOp(ast.Not()) | ast.BinOp(ast.Constant(str()), ast.Mod()):
                return True
            case ast.UnaryOp(_, operand):
                return self.holds(operand)
            case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
                return self.holds(one) and self.holds(other)
            case ast.BoolOp(_, items) | ast.Tuple(items):
                return all(map(self.holds, items))
            case ast.Compare(first, _, others):
                return all(map(self.holds, (first, *others)))
            case ast.Call(function, arguments, keywords):
                path = self.index.library(function)
                if path in PASSING_FUNCTIONS:
                    return not keywords and all(map(self.holds, arguments))
                if isinstance(function, ast.Attribute) and function.attr in SCALAR_METHODS:
                    return function.attr not in self.stores
                if results := self.results(function):
                    return self.all_hold(self.index.variables[function], results)
                return path in NUMBER_FUNCTIONS | TEXT_FUNCTIONS or path.startswith(NUMBER_LIBRARIES + TEXT_LIBRARIES)
        return super().holds(node)


class NeverText(Flow):
    """Text cannot be negated, subtracted, divided or added to a number, so `(a - b) % c` is no template."""

    def holds(self, node: ast.expr | None) -> bool:
        match node:
            case ast.Constant(value):
                return not isinstance(value, str | bytes)
            case ast.BinOp(left, ast.Add(), right):
                return self.is_true_of(left) or self.is_true_of(right)
            case ast.BinOp(left, ast.Mult(), right):
                is_fraction = any(isinstance(getattr(each, "value", None), float) for each in (left, right))
                return is_fraction or (self.holds(left) and self.holds(right))
            case ast.BinOp(left, ast.Mod()):
                return self.holds(left)
            case ast.BinOp() | ast.UnaryOp() | ast.Compare():
                return True
            case ast.Call(function):
                path = self.index.library(function)
                return path in NUMBER_FUNCTIONS or path in ("abs", "round") or path.startswith(NUMBER_LIBRARIES)
        return super().holds(node)

    def is_used_as_number(self, node: ast.expr) -> bool:
        """`a % b - 1` would fail if `a` were text, whatever `b` had been written as."""
        match parent := self.index.parents[node]:
            case ast.BinOp(left, ast.Add(), right) | ast.Compare(
                left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]
            ):
                return self.is_true_of(right if left is node else left)
            case ast.BinOp(_, ast.Mult()):
                return self.is_used_as_number(parent)
            case ast.BinOp(_, ast.Sub() | ast.FloorDiv() | ast.Pow()) | ast.UnaryOp(ast.USub()):
                return True
            case ast.BinOp(left, ast.Div()):  # a path can be divided by text
                return left is node
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant(int() | float())]):
                return True
        return False
