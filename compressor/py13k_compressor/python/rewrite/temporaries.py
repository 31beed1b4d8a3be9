"""Put a value where it is used, if it was given a name only to be read once, in the next statement."""

import ast
from collections.abc import Iterator

from py13k_compressor.python.analysis.libraries import PURE_FUNCTIONS, STEADY
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Comprehension, Function
from py13k_compressor.python.program import blocks, children, walk
from py13k_compressor.python.rewrite.fold import is_identity_test, stays_as_written

MAKES_NO_RESOURCE = ast.BinOp | ast.UnaryOp | ast.Compare | ast.Constant | ast.JoinedStr
CONSUMERS = ("math.fsum", "math.prod", "math.dist", "math.sumprod")
MOST_NODES = 100  # which keeps the result well within the depth that Python can parse
HARMLESS_METHODS = {"__init__", "__post_init__", "__repr__", "__call__", "__enter__", "__exit__"}


def inline_temporaries(safety: MangleSafety) -> None:
    """`gap = a - b; return gap.length()` => `return (a - b).length()`."""
    inliner = Inliner(safety)
    for _, block in (found for tree in safety.index.program.trees for found in blocks(tree)):
        for at in reversed(range(len(block) - 1)):
            if inliner.inline(block[at], block[at + 1]):
                del block[at]


class Inliner:
    """The value moves past whatever the next statement evaluates before it, so neither may affect the other."""

    def __init__(self, safety: MangleSafety) -> None:
        self.safety = safety
        self.index = index = safety.index
        in_classes = [v for each in safety.classes.all for v in index.scope_of[each].variables.values()]
        self.properties = {
            variable.name
            for variable in in_classes
            for binding in variable.bindings
            if getattr(binding.node, "decorator_list", None)
            or isinstance(index.assigned(binding.node), ast.Call | ast.Name | ast.Attribute)
        }
        methods = {variable.name for variable in in_classes if variable.name.startswith("__")}
        methods.update(name for name in index.changing if name.startswith("__"))
        makes_properties = any(not isinstance(index.parents[n], Function) for n in index.words.get("property", ()))
        self.overloads = bool(methods - HARMLESS_METHODS - {"__slots__"}) or makes_properties
        self.overloads |= bool(safety.keeps_everything or safety.escapes.reflects or index.patched)
        self.sees_lifetimes = "__del__" in methods or "weakref" in index.libraries or "weakref" in index.words
        errors = safety.escapes.errors
        self.guarded = errors.guarded(errors.catches)

    def inline(self, first: ast.stmt, second: ast.stmt) -> bool:
        match first:
            case ast.Assign([ast.Name() as target], value):
                variable = self.index.variables[target]
            case _:
                return False
        if not isinstance(variable.scope.node, Function) or len(variable.mentions) != 2 or len(variable.bindings) != 1:
            return False
        use = variable.mentions[1].node
        is_wanted = self.safety.is_kept(variable.name) or self.safety.escapes.reaches(variable)
        if is_wanted or not isinstance(use, ast.Name) or self.index.is_callee(use):
            return False
        inside = walk(value)
        if (
            len(inside) + len(list(self.index.ancestors(use))) > MOST_NODES
            or self.sees_lifetimes
            or not self.may_stand(value, use)
        ):
            return False
        if any(isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await) for node in inside):
            return False
        is_handed_on = isinstance(second, ast.Return) and second.value is use
        if isinstance(value, ast.Constant) or not (is_handed_on or self.needs_no_owner(value)):
            return False
        # Two reads can change places unless both may fail, and something looks at which did.
        only_reads = all(map(self.only_reads, inside)) and first not in self.guarded
        for node in evaluated(second):
            if node is use:
                self.index.replace(use, value)
                return True
            if not (self.is_steady(node) or (only_reads and self.only_reads(node))):
                break
        return False

    def may_stand(self, value: ast.expr, use: ast.Name) -> bool:
        """Python warns of `(1, 2) is x`, and of `[a]["b"]`."""
        parent = self.index.parents[use]
        is_literal = not isinstance(value, ast.Call | ast.BinOp) or not any(
            isinstance(n, ast.Name) for n in walk(value)
        )
        is_odd = isinstance(parent, ast.Subscript) or is_identity_test(parent) or stays_as_written(use, self.index)
        return not (is_literal and is_odd)

    def needs_no_owner(self, value: ast.expr) -> bool:
        """A variable keeps its value alive, which matters to a sound, a texture or a temporary file."""
        match value:
            case ast.Call(function):
                path = self.index.library(function)
                return path in PURE_FUNCTIONS or path.startswith(("numpy.", "math.", "random."))
            case ast.Tuple(items) | ast.List(items):
                return all(map(self.needs_no_owner, items))
            case ast.IfExp(_, one, other):
                return self.needs_no_owner(one) and self.needs_no_owner(other)
            case ast.ListComp(item):
                return self.needs_no_owner(item)
        return isinstance(value, MAKES_NO_RESOURCE)

    def is_steady(self, node: ast.AST) -> bool:
        """Whether this step gives the same, and does nothing, whatever has run before it."""
        match node:
            case ast.Constant() | ast.Tuple() | ast.List() | ast.Slice() | ast.keyword(str()):
                return True
            case ast.Name():
                variable = self.index.variables[node]
                if not self.safety.assignment.is_set(node) and node in self.guarded:
                    return False
                if variable.is_global:
                    is_set_once = len(variable.bindings) == 1 and variable.bindings[0].runs_once
                    return bool(self.index.library(node)) or (self.index.is_private(variable) and is_set_once)
                return all(binding.scope is variable.scope for binding in variable.bindings)
            case ast.Attribute(attr=name):
                return self.index.library(node).partition(".")[0] in STEADY and name not in self.index.changing
        return False

    def only_reads(self, node: ast.AST) -> bool:
        match node:
            case ast.Attribute(attr=name):
                return name not in self.properties and not self.overloads
            case ast.Call(function, arguments):
                path = self.index.library(function)
                is_scalar = path in ("abs", "float", "int", "len") or (path in ("min", "max") and len(arguments) > 1)
                return (is_scalar or path.startswith("math.")) and path not in CONSUMERS and not self.overloads
            case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.IfExp():
                return not self.overloads
            case ast.Compare(_, ops):  # `in` may use up an iterator, as a subscript may add to a defaultdict
                return not self.overloads and not any(isinstance(op, ast.In | ast.NotIn) for op in ops)
        return isinstance(node, ast.Name | ast.Constant | ast.Tuple | ast.List)


def evaluated(node: ast.AST) -> Iterator[ast.AST]:
    """The steps of a statement in Python's order, up to the first that may run never or more than once."""
    match node:
        case ast.Assign(_, first) | ast.Expr(first) | ast.Return(ast.expr() as first) | ast.If(first):
            parts: list[ast.AST] = [first]
        case ast.For(iter=first) | ast.IfExp(first) | ast.BoolOp(_, [first, *_]):
            parts = [first]
        case ast.Compare(left, _, [first, *_]):
            parts = [left, first]
        case ast.AugAssign(ast.Name() as target, _, value):
            parts = [target, value]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            assert isinstance(node, Comprehension)
            parts = [node.generators[0].iter]
        case ast.Call(function, arguments, keywords):
            parts = [function, *arguments, *keywords]
        case ast.BinOp() | ast.UnaryOp() | ast.Attribute() | ast.Subscript() | ast.Slice() | ast.Starred():
            parts = children(node)
        case ast.Tuple() | ast.List() | ast.keyword():
            parts = children(node)
        case _:
            parts = []
    for part in parts:
        yield from evaluated(part)
    yield ast.Pass() if isinstance(node, ast.IfExp | ast.BoolOp | ast.Compare) else node
