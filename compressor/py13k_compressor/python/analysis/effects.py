"""Which code can be left out, or moved, because running it changes nothing."""

import ast

from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.classes import Classes, is_exception, is_watched
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import (
    BLIND_DECORATORS,
    CLASS_HOOKS,
    PLAIN_BASES,
    PURE_FUNCTIONS,
    RECORD_BASES,
    STEADY,
)
from py13k_compressor.python.analysis.scopes import Function, parameters
from py13k_compressor.python.program import children, run_at_once

OPERATIONS = ast.UnaryOp | ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Subscript | ast.Slice
DISPLAYS = ast.Tuple | ast.List | ast.Set | ast.Dict | ast.JoinedStr | ast.FormattedValue
# These only hold what they are given.
WRAPPERS = {"property", "staticmethod", "classmethod", "dataclasses.field", "functools.partial"}
# What these give can change as the program runs.
UNSTEADY = ("os.environ", "time.", "pygame.mixer.", "pygame.font.", "pygame.display.")
MUTABLE = ast.List | ast.Set | ast.Dict
IMMUTABLE_RESULTS = ("abs", "bool", "bytes", "chr", "divmod", "float", "int", "len", "ord", "range", "round", "str")
IMMUTABLE_LIBRARIES = ("math.", "os.path.", "re.", "typing.", "collections.namedtuple")
SURE = ast.Name | ast.Constant | ast.Tuple | ast.List | ast.Lambda | ast.arguments | ast.Assign | ast.Pass | Function
ALWAYS_THERE = PLAIN_BASES | BLIND_DECORATORS
MEMBER_MAKERS = ("__init__", "__new__", "_generate_next_value_")  # which an Enum runs as it is defined
GENERICS = ("typing.", "collections.abc.")


class Effects:
    def __init__(self, index: Index, classes: Classes) -> None:
        self.index = index
        self.classes = classes
        self.assignment = Assignment(index)
        hooked = any(name in CLASS_HOOKS for each in classes.all for name in classes.names(each))
        hooked = hooked or bool(index.first_use(CLASS_HOOKS))
        self.classes_are_seen = hooked or "__subclasses__" in index.words
        self.plain: dict[ast.AST, bool] = {}

    def is_plain(self, node: ast.AST) -> bool:
        """Whether an expression is inert, and its value is such that no operator on it runs the program's code."""
        if node not in self.plain:
            self.plain[node] = False  # in case it is defined by itself
            self.plain[node] = self.judge(node)
        return self.plain[node]

    def judge(self, node: ast.AST) -> bool:
        match node:
            case ast.Constant() | ast.Name("__file__"):
                return True
            case ast.Name() | ast.Attribute():
                if not self.is_there(node):
                    return False
                if path := self.index.library(node):
                    return (
                        path.partition(".")[0] in STEADY and not path.startswith(UNSTEADY)
                    ) or path in PURE_FUNCTIONS
                value = self.index.only_value(node)
                return value is not None and self.is_plain(value) and self.is_immutable(value)
            case ast.Call(function, arguments, keywords):
                values = [function, *arguments, *(keyword.value for keyword in keywords)]
                is_pure = self.index.library(function) in PURE_FUNCTIONS and all(k.arg != "key" for k in keywords)
                return is_pure and all(map(self.is_plain, values))
        return isinstance(node, OPERATIONS | DISPLAYS) and all(map(self.is_plain, children(node)))

    def is_there(self, node: ast.expr) -> bool:
        """Whether a name is set, and a library's is still the library's own."""
        if self.index.library(node) in self.index.patched:
            return False
        return self.is_there(node.value) if isinstance(node, ast.Attribute) else self.is_set(node)

    def is_set(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.assignment.is_set(node)

    def is_immutable(self, value: ast.expr) -> bool:
        """A list that was plain when it was made may hold anything by now."""
        for node in run_at_once(value):
            path = self.index.library(node.func) if isinstance(node, ast.Call) else "int"
            if isinstance(node, MUTABLE) or not (path in IMMUTABLE_RESULTS or path.startswith(IMMUTABLE_LIBRARIES)):
                return False
        return True

    def cannot_fail(self, statement: ast.stmt) -> bool:
        """For an inert statement. `Color(name)` does nothing, but may be there to raise an error for a caller."""
        for node in run_at_once(statement):
            match node:
                case ast.ClassDef(bases=[] | [_], decorator_list=[]) | ast.UnaryOp(
                    ast.USub(), ast.Constant(int() | float())
                ):
                    pass
                case ast.Dict(keys) if all(isinstance(key, ast.Constant) for key in keys):
                    pass
                case ast.Attribute(ctx=ast.Store()):
                    pass
                case ast.Attribute() if any(p.startswith(self.index.library(node) or " ") for p in ALWAYS_THERE):
                    pass
                case _ if not isinstance(node, SURE):
                    return False
        return True

    def is_inert(self, node: ast.AST | None) -> bool:
        """For an expression or a statement: apart from binding names, running it does nothing."""
        match node:
            case None | ast.Pass():
                return True
            case ast.Name():
                return self.is_set(node)
            case ast.Tuple(items) | ast.List(items):
                return all(map(self.is_inert, items))
            case ast.Dict(keys, values):
                return all(key and self.is_plain(key) for key in keys) and all(map(self.is_inert, values))
            case ast.Lambda(arguments):
                return all(map(self.is_inert, (*arguments.defaults, *arguments.kw_defaults)))
            case ast.Call(function, arguments, keywords) if self.index.library(function) in WRAPPERS:
                return all(map(self.is_inert, (*arguments, *(keyword.value for keyword in keywords))))
            case ast.Subscript(generic, arguments) if self.index.library(generic).startswith(GENERICS):
                return self.is_inert(arguments)
            case ast.Expr(value):
                return self.is_inert(value)
            case ast.Assign(targets, value):
                return all(isinstance(target, ast.Name) for target in targets) and self.is_inert(value)
            case ast.AnnAssign(ast.Name(), annotation, value):
                return self.is_inert(annotation) and self.is_inert(value)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                return self.is_inert_function(node)
            case ast.ClassDef():
                return self.is_inert_class(node)
        return self.is_plain(node)

    def is_inert_function(self, node: Function) -> bool:
        annotations = [node.returns, *(each.annotation for each in parameters(node.args))]
        return self.has_inert_decorators(node) and all(
            map(self.is_inert, (*node.args.defaults, *node.args.kw_defaults, *annotations))
        )

    def is_inert_class(self, node: ast.ClassDef) -> bool:
        if self.classes_are_seen or self.classes.is_customised(node) or not self.has_inert_decorators(node):
            return False
        is_enum = any(base.startswith("enum.") for base in self.classes.foreign[node])
        if is_enum and any(
            name in MEMBER_MAKERS for each in self.classes.lineage[node] for name in self.classes.names(each)
        ):
            return False
        bases_are_known = all(b in PLAIN_BASES | RECORD_BASES or is_exception(b) for b in self.classes.foreign[node])
        return (
            bases_are_known
            and all(map(self.is_inert, node.body))
            and all(self.is_there(origin_of(b)) for b in node.bases)
        )

    def has_inert_decorators(self, node: Function | ast.ClassDef) -> bool:
        calls = [decorator for decorator in node.decorator_list if isinstance(decorator, ast.Call)]
        arguments = [value for call in calls for value in (*call.args, *(keyword.value for keyword in call.keywords))]
        return not is_watched(node, self.index) and all(map(self.is_inert, arguments))


def origin_of(base: ast.expr) -> ast.expr:
    """`Pool[Ship]` => `Pool`."""
    return base.value if isinstance(base, ast.Subscript) else base
