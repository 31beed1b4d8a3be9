"""Which variable each name in a module means, by Python's own rules."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from py13k_compressor.python.program import children

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Binding = Definition | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
Declaration = ast.Global | ast.Nonlocal
PLAIN = {ast.Call, ast.BinOp, ast.Assign, ast.Expr, ast.Tuple, ast.Subscript, ast.Compare, ast.If, ast.Return}
PLAIN |= {ast.UnaryOp, ast.BoolOp, ast.IfExp, ast.List, ast.Starred, ast.keyword, ast.Slice, ast.AnnAssign}


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    variables: dict[str, "Variable"] = field(default_factory=dict)
    declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)


@dataclass(eq=False)
class Variable:
    """A global with no bindings is a builtin, or is not defined in this module."""

    name: str
    scope: Scope
    mentions: list["Mention"] = field(default_factory=list)
    bindings: list["Mention"] = field(default_factory=list)

    @property
    def is_global(self) -> bool:
        return self.scope.parent is None


@dataclass(eq=False, slots=True)
class Mention:
    """One place where a name is written. Deleting counts as binding."""

    name: str
    node: ast.AST
    scope: Scope
    binds: bool
    in_loop: bool
    statement: int  # in a class, which statement of its body holds the mention

    @property
    def runs_once(self) -> bool:
        return self.scope.parent is None and not self.in_loop


class Scopes:
    """`variables` maps each node that holds a name to its variable, and `all` lists scopes, outer before inner.

    A class body falls back on the globals for a name that it has not bound yet. `undecided` lists the mentions where
    only running the class can tell which it will be; they count as the class's own.
    """

    def __init__(self, tree: ast.Module) -> None:
        self.module = Scope(tree, None)
        collector = Collector(self.module)
        collector.visit_all(tree.body)
        self.all = collector.scopes
        self.variables: dict[ast.AST, Variable] = {}
        self.declarations: dict[ast.AST, list[Variable]] = defaultdict(list)
        self.undecided: list[Mention] = []
        self.updated = collector.updated

        own: dict[tuple[Scope, str], list[Mention]] = defaultdict(list)
        for mention in collector.mentions:
            if mention.binds and mention.name not in mention.scope.declared:
                if mention.name not in mention.scope.variables:
                    mention.scope.variables[mention.name] = Variable(mention.name, mention.scope)
                own[mention.scope, mention.name].append(mention)
        for mention in collector.mentions:
            variable = self.look_up(mention.name, mention.scope)
            if variable.scope is mention.scope and mention.scope.is_class:
                variable = self.decide(mention, variable, own[mention.scope, mention.name])
            variable.mentions.append(mention)
            if mention.binds:
                variable.bindings.append(mention)
            if isinstance(mention.node, Declaration):
                self.declarations[mention.node].append(variable)
            else:
                self.variables[mention.node] = variable

    def global_variable(self, name: str) -> Variable:
        return self.module.variables.get(name) or self.module.variables.setdefault(name, Variable(name, self.module))

    def look_up(self, name: str, start: Scope) -> Variable:
        scope = start
        while scope.parent:
            if scope is start or not scope.is_class:
                if scope.declared and isinstance(scope.declared.get(name), ast.Global):
                    break
                if name in scope.variables:
                    return scope.variables[name]
            scope = scope.parent
        return self.global_variable(name)

    def decide(self, use: Mention, attribute: Variable, bindings: list[Mention]) -> Variable:
        """In `class Ship: speed = speed`, the right-hand `speed` is the global."""
        assert isinstance(use.scope.node, ast.ClassDef)
        body = use.scope.node.body
        if use.binds and use.node not in self.updated:
            return attribute
        bindings = [b for b in bindings if not is_bare_annotation(body[b.statement])]
        if not any(unbinds(b.node) for b in bindings):
            earlier = [b for b in bindings if b.statement < use.statement]
            if any(always_binds(body[b.statement]) for b in earlier):
                return attribute
            alongside = any(b.statement == use.statement for b in bindings)
            if not earlier and (not alongside or always_binds(body[use.statement])):
                return self.global_variable(use.name)
        self.undecided.append(use)
        return attribute


def is_bare_annotation(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.AnnAssign) and statement.value is None


def always_binds(statement: ast.stmt) -> bool:
    """Whether the statement binds its names for certain, and only after it has read the others."""
    return isinstance(statement, Binding) and (
        isinstance(statement, Definition) or not any(isinstance(n, ast.NamedExpr) for n in ast.walk(statement))
    )


def unbinds(node: ast.AST) -> bool:
    return isinstance(node, ast.ExceptHandler) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del))


def name_field(node: ast.AST) -> str:
    """The field in which a node holds its variable's name."""
    return {ast.Name: "id", ast.arg: "arg", ast.alias: "asname", ast.MatchMapping: "rest"}.get(type(node), "name")


def parameters(arguments: ast.arguments) -> list[ast.arg]:
    listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [parameter for parameter in listed if parameter]


class Collector:
    """Lists every mention of a name, with the scope in which it is evaluated."""

    def __init__(self, module: Scope) -> None:
        self.scope = module
        self.scopes = [module]
        self.mentions: list[Mention] = []
        self.updated: set[ast.AST] = set()  # the targets of `+=` and its like
        self.in_loop = False
        self.statement = 0

    def visit_all(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in nodes:
            if node:
                self.visit(node)

    def mention(self, name: str, node: ast.AST, *, binds: bool) -> None:
        self.mentions.append(Mention(name, node, self.scope, binds, self.in_loop, self.statement))

    def enter(self, node: ast.AST, contents: Iterable[ast.AST | None]) -> None:
        outer, statement = self.scope, self.statement
        self.scope = Scope(node, outer)
        self.scopes.append(self.scope)
        for self.statement, child in enumerate(contents):
            self.visit_all([child])
        self.scope, self.statement = outer, statement

    def visit(self, node: ast.AST) -> None:
        """The commonest nodes are told without a `match`, which is several times slower."""
        while type(node) is ast.Attribute:
            node = node.value
        if type(node) is ast.Name:
            binds = type(node.ctx) is not ast.Load
            self.mentions.append(Mention(node.id, node, self.scope, binds, self.in_loop, self.statement))
        elif type(node) in PLAIN:
            for child in children(node):
                self.visit(child)
        elif type(node) is not ast.Constant:
            self.visit_other(node)

    def visit_other(self, node: ast.AST) -> None:
        match node:
            case ast.AugAssign(target):
                self.updated.add(target)
                self.visit_all(children(node))
            case ast.arg(name):
                self.mention(name, node, binds=True)
            case ast.alias(name, asname):
                if name != "*":
                    self.mention(asname or name.partition(".")[0], node, binds=True)
            case ast.Global(names) | ast.Nonlocal(names):
                for name in names:
                    if self.scope.parent:
                        self.scope.declared[name] = node
                    self.mention(name, node, binds=False)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.visit_all([*node.decorator_list, node.returns])
                self.function(node, node.body)
                self.mention(node.name, node, binds=True)
            case ast.Lambda():
                self.function(node, [node.body])
            case ast.ClassDef():
                self.visit_all([*node.decorator_list, *node.bases, *node.keywords])
                self.enter(node, node.body)
                self.mention(node.name, node, binds=True)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                self.comprehension(node, [node.elt])
            case ast.DictComp():
                self.comprehension(node, [node.key, node.value])
            case ast.NamedExpr():
                self.walrus(node)
            case ast.For() | ast.AsyncFor() | ast.While():
                was_in_loop, self.in_loop = self.in_loop, True
                self.visit_all(children(node))
                self.in_loop = was_in_loop
            case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar() | ast.MatchMapping():
                if bound := getattr(node, name_field(node)):
                    self.mention(bound, node, binds=True)
                self.visit_all(children(node))
            case _:
                self.visit_all(children(node))

    def function(self, node: Function | ast.Lambda, body: Iterable[ast.AST]) -> None:
        listed = parameters(node.args)
        self.visit_all([*node.args.defaults, *node.args.kw_defaults, *(each.annotation for each in listed)])
        self.enter(node, [*listed, *body])

    def comprehension(self, node: Comprehension, results: list[ast.expr]) -> None:
        first, *others = node.generators
        self.visit(first.iter)  # the only piece that is evaluated outside
        self.enter(node, [first.target, *first.ifs, *others, *results])

    def walrus(self, node: ast.NamedExpr) -> None:
        """`:=` in a comprehension binds outside it, once for each item."""
        self.visit(node.value)
        inner, was_in_loop = self.scope, self.in_loop
        while isinstance(self.scope.node, Comprehension) and self.scope.parent:
            self.scope, self.in_loop = self.scope.parent, True
        self.visit(node.target)
        self.scope, self.in_loop = inner, was_in_loop
