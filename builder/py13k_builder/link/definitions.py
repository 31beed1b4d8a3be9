"""The top-level statements that do nothing but define names, and cannot fail in some plays only."""

import ast
from functools import cache

from py13k_builder.link.import_graph import ImportGraph
from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.classes import decorator_path, is_exception
from py13k_compressor.python.analysis.libraries import BLIND_DECORATORS, CLASS_HOOKS, PLAIN_BASES, named
from py13k_compressor.python.analysis.scopes import Definition, parameters
from py13k_compressor.python.analysis.special import is_special
from py13k_compressor.python.program import walk

# Python looks for these only when the program asks it to.
ASKED_FOR = ("__all__", "__dir__", "__getattr__", "__version__")
GENERICS = ("typing.", "collections.abc.", "dict", "frozenset", "list", "set", "tuple", "type")
SEES_CLASSES = (*CLASS_HOOKS, "__subclasses__", "__subclasshook__")
# These only hold what they are given.
HOLDERS = named("", "object property staticmethod classmethod dataclasses.field typing.TypeVar")
KNOWN = PLAIN_BASES | BLIND_DECORATORS | HOLDERS
TYPING_BASES = named("typing", "NamedTuple Protocol TypedDict")


def names_defined(statement: ast.stmt) -> list[str]:
    """Empty unless the statement is a definition, of names that Python itself does not look for."""
    targets: list[ast.expr] = []
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            targets = [ast.Name(name)]
        case ast.Assign(targets):
            pass
        case ast.AnnAssign(target, _, ast.expr()):
            targets = [target]
    names = [each.id for each in targets if isinstance(each, ast.Name)]
    is_looked_for = any(is_special(name) and name not in ASKED_FOR for name in names)
    return [] if is_looked_for or len(names) < len(targets) else names


class Definitions:
    def __init__(self, graph: ImportGraph) -> None:
        self.graph = graph
        self.assignment = cache(lambda module: Assignment(graph.indexes[module]))
        self.classes_are_seen = any(
            index.first_use(SEES_CLASSES) or any(each.name in SEES_CLASSES for each in index.functions)
            for index in graph.indexes.values()
        )
        self.plain_classes: dict[ast.AST, bool] = {}

    def is_inert(self, node: ast.AST | None, module: str) -> bool:
        def are_inert(*nodes: ast.AST | None) -> bool:
            return all(self.is_inert(each, module) for each in nodes)

        match node:
            case None | ast.Pass() | ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
                return True
            case ast.Name():  # a variable that is set again may leave this as all that keeps its object alive
                variable = self.graph.indexes[module].variables[node]
                is_held = len(variable.bindings) <= 1 and node.id not in self.graph.changing
                return is_held and self.assignment(module).is_set(node)
            case ast.Attribute():
                return self.graph.library(node, module) in KNOWN
            case ast.Subscript(generic, given) if self.graph.library(generic, module).startswith(GENERICS):
                return are_inert(given)
            case ast.Tuple(items) | ast.List(items):
                return are_inert(*items)
            case ast.Dict(keys, values):
                return all(isinstance(key, ast.Constant) for key in keys) and are_inert(*values)
            case ast.Lambda(arguments):
                return are_inert(*arguments.defaults, *arguments.kw_defaults)
            case ast.Call(function) if self.graph.library(function, module) in HOLDERS:
                return self.are_given_inert(node, module)
            case ast.Expr(value):
                return are_inert(value)
            case ast.Assign(targets, value):
                return all(isinstance(target, ast.Name) for target in targets) and are_inert(value)
            case ast.AnnAssign(ast.Name(), annotation, value):
                return not acts(annotation) and are_inert(value)
            case ast.FunctionDef(_, arguments) | ast.AsyncFunctionDef(_, arguments):
                is_annotated = acts(node.returns, *(each.annotation for each in parameters(arguments)))
                is_blind = self.has_blind_decorators(node, module)
                return is_blind and not is_annotated and are_inert(*arguments.defaults, *arguments.kw_defaults)
            case ast.ClassDef():
                return not self.classes_are_seen and self.is_plain_class(node, module) and are_inert(*node.body)
        return False

    def are_given_inert(self, call: ast.Call, module: str) -> bool:
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        return all(keyword.arg for keyword in call.keywords) and all(self.is_inert(each, module) for each in given)

    def has_blind_decorators(self, node: Definition, module: str) -> bool:
        for each in node.decorator_list:
            function = each.func if isinstance(each, ast.Call) else each
            path = decorator_path(each, self.graph.indexes[module])
            is_accessor = isinstance(each, ast.Attribute) and path == "property"
            if not (is_accessor or self.graph.library(function, module) in BLIND_DECORATORS):
                return False
            if isinstance(each, ast.Call) and not self.are_given_inert(each, module):
                return False
        return True

    def is_plain_class(self, node: ast.ClassDef, module: str) -> bool:
        """Whether no code of the game's runs as this class, or one that derives from it, is made."""
        if node not in self.plain_classes:
            self.plain_classes[node] = False  # in case it derives from itself
            self.plain_classes[node] = (
                all(self.graph.library(keyword.value, module) == "abc.ABCMeta" for keyword in node.keywords)
                and self.has_blind_decorators(node, module)
                and all(self.is_plain_base(base, module) for base in node.bases)
            )
        return self.plain_classes[node]

    def is_plain_base(self, base: ast.expr, module: str) -> bool:
        if isinstance(base, ast.Subscript) and not acts(base):
            base = base.value
        if path := self.graph.library(base, module):
            return path in PLAIN_BASES or is_exception(path) or path in TYPING_BASES
        home, found = self.graph.definition(base, module) or (module, None)
        is_set = isinstance(base, ast.Name) and self.assignment(module).is_set(base)
        return is_set and isinstance(found, ast.ClassDef) and self.is_plain_class(found, home)


def acts(*annotations: ast.expr | None) -> bool:
    return any(isinstance(node, ast.Call | ast.NamedExpr) for node in walk(*filter(None, annotations)))
