"""Tree shaking: remove the functions, classes, methods and variables that nothing uses."""

import ast
from collections import defaultdict

from py13k_compressor.python.analysis.effects import Effects
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import CLASS_HOOKS, INERT_MODULES
from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.analysis.scopes import Function, Variable
from py13k_compressor.python.program import blocks, children, refill, run_at_once

CLASS_METHODS = ("__new__", *CLASS_HOOKS)  # with no decorator to say so
Thing = Variable | str
"""A variable, or the name of an attribute."""


def shake(safety: MangleSafety) -> bool:
    """True if anything went."""
    index = safety.index
    marker = Marker(safety)
    for tree in index.program.trees:
        marker.mark(tree)
    unused = {statement for waiting in marker.waiting.values() for statement in waiting} - marker.live | marker.idle
    for declaration, variables in index.declarations.items():
        assert isinstance(declaration, ast.Global | ast.Nonlocal)
        declaration.names = [
            v.name for v in variables if marker.is_wanted(v) and is_declared_for_use(v, declaration, index)
        ]
        if not declaration.names:
            unused.add(declaration)
    for owner, block in (found for tree in index.program.trees for found in blocks(tree)):
        refill(owner, block, [statement for statement in block if statement not in unused])
    return any(not isinstance(statement, ast.Pass) for statement in unused)


def is_declared_for_use(variable: Variable, declaration: ast.AST, index: Index) -> bool:
    """`global score` means nothing in a top-level function that only reads it."""
    scope = next(mention.scope for mention in variable.mentions if mention.node is declaration)
    is_top_level = scope.parent is index.hoisted and not scope.is_class
    return not is_top_level or any(binding.scope is scope for binding in variable.bindings)


class Marker:
    """A statement that only defines things is `waiting` until running code mentions one of them, and is then `live`."""

    def __init__(self, safety: MangleSafety) -> None:
        self.safety = safety
        self.index = safety.index
        self.effects = Effects(self.index, safety.classes)
        self.attributes = safety.unreached
        self.in_classes = {name for each in safety.classes.all for name in safety.classes.names(each)}
        self.undecided = {mention.name for scopes in self.index.scopes for mention in scopes.undecided}
        self.waiting: dict[Thing, list[ast.stmt]] = defaultdict(list)
        self.used: set[Thing] = set()
        self.live: set[ast.stmt] = set()
        self.idle: set[ast.stmt] = set()

    def is_wanted(self, variable: Variable) -> bool:
        return (
            variable in self.used
            or any(statement in self.live for statement in self.waiting.get(variable, ()))
            or (not self.can_lose(variable))
        )

    def mark(self, root: ast.AST) -> None:
        pending = [root]
        while pending:
            node = pending.pop()
            for thing in self.mentioned(node):
                if thing not in self.used:
                    self.used.add(thing)
                    woken = [each for each in self.waiting.get(thing, ()) if each not in self.live]
                    self.live.update(woken)
                    pending += woken
            pending += [child for child in children(node) if not isinstance(child, ast.stmt) or self.runs(child)]

    def runs(self, statement: ast.stmt) -> bool:
        defined = self.defined_by(statement)
        if defined is None or not self.used.isdisjoint(defined):
            return True
        if not defined:
            self.idle.add(statement)
        for thing in defined:
            self.waiting[thing].append(statement)
        return False

    def mentioned(self, node: ast.AST) -> list[Thing]:
        if isinstance(node, ast.Attribute):
            return [node.attr]
        if isinstance(node, ast.MatchClass):
            return [*node.kwd_attrs]
        variable = self.index.variables.get(node)
        return [variable.name if variable.scope.is_class else variable] if variable else []

    def defined_by(self, statement: ast.stmt) -> list[Thing] | None:
        """None if the statement must stay, whatever is used."""
        match statement:
            case ast.Assign([ast.Attribute(ast.Name() as owner, name)], value):
                is_unread = name in self.attributes and name not in self.in_classes and self.effects.is_plain(value)
                is_unread = is_unread and self.takes_any_attribute(owner) and not self.may_be_a_test(statement)
                return [name] if is_unread and not self.index.is_tried(statement) else None
            case ast.Assign(targets, value):
                # A variable may be there to keep an object alive.
                is_top = isinstance(self.index.parents[statement], ast.Module | ast.ClassDef) and self.is_held(value)
                nodes: list[ast.AST] = [*targets] if is_top or self.effects.is_plain(value) else [statement]
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if not self.safety.is_abstract(statement):
                given = (
                    [*statement.args.defaults, *statement.args.kw_defaults] if isinstance(statement, Function) else []
                )
                if not all(map(self.is_held, filter(None, given))):
                    return None
                nodes = [statement]
            case ast.Import([ast.alias(module) as alias]) | ast.ImportFrom(str(module), [alias]):
                if module not in INERT_MODULES or module.partition(".")[0] in self.index.program.unhoisted:
                    return None
                nodes = [alias]
            case ast.Pass():
                return []
            case ast.Expr(ast.Name() as name) if self.effects.is_set(name):
                return []
            case _:
                return None
        variables = [self.index.variables.get(node) for node in nodes]
        if not all(variable and self.can_lose(variable) for variable in variables) or self.index.is_tried(statement):
            return None
        if not isinstance(statement, ast.Import | ast.ImportFrom) and not self.effects.is_inert(statement):
            return None
        if not isinstance(statement, ast.Import) and self.may_be_a_test(statement):
            return None
        if isinstance(statement, ast.ClassDef) and self.safety.keeps_everything:  # a pickle may name it
            return None
        return [thing for node in nodes for thing in self.mentioned(node)]

    def may_be_a_test(self, statement: ast.stmt) -> bool:
        """What fails at the top level stops the game from starting at all. In a function, a caller may expect it."""
        is_in_function = any(isinstance(outer, Function) for outer in self.index.ancestors(statement))
        return is_in_function and not self.effects.cannot_fail(statement)

    def is_held(self, value: ast.expr) -> bool:
        """Whether the variables in an expression hold their objects for good, so that no other has to."""
        names = [self.index.variables[node] for node in run_at_once(value) if isinstance(node, ast.Name)]
        return all(len(variable.bindings) <= 1 for variable in names)

    def takes_any_attribute(self, name: ast.Name) -> bool:
        """Whether this is a method's `self`, and no store on it can fail, as one can with slots or a frozen class."""
        owner, method = self.index.owner_of_self(name), self.index.variables[name].scope.node
        if not owner or not isinstance(method, Function) or method.decorator_list or method.name in CLASS_METHODS:
            return False
        classes = self.safety.classes
        return not any(
            each in classes.open
            or "__slots__" in classes.names(each)
            or any(isinstance(decorator, ast.Call) for decorator in each.decorator_list)
            for each in classes.family(owner)
        )

    def can_lose(self, variable: Variable) -> bool:
        name = variable.name
        if variable.scope.is_class:
            return name in self.attributes
        if self.safety.is_kept(name) or name in self.undecided or name in ("__name__", "__file__", "__doc__"):
            return False
        return self.index.is_private(variable) and (variable.is_global or not self.safety.escapes.reaches(variable))
