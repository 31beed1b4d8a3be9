"""Tell how surely a play comes to each import of a library, by following names from the entry."""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_builder.scan.pygame_ce import is_only_in_pygame_ce
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.program import children, last_word, walk

# A test that has one of these words asks what kind of machine this is, or what it has.
PROBES = frozenset(
    """IS_CE TYPE_CHECKING find_spec getwindowsversion hasattr implementation machine platform system uname
    version_info""".split()  # noqa: SIM905
)
CATCHES_IMPORT_ERROR = ("ImportError", "ModuleNotFoundError", "Exception", "BaseException")
EXITS = ("exit", "_exit", "quit")
IMPORTERS = ("import_module", "__import__")
USES_NUMPY = ("surfarray", "sndarray")
PYGAME_CE = "pygame-ce"


class Reach(IntEnum):
    OPTIONAL = 0  # the game is ready to do without it
    POSSIBLE = 1
    CERTAIN = 2


Function = ast.FunctionDef | ast.AsyncFunctionDef
Use = tuple[str, str]
"""A kind, which is `library`, `module` or `name`, and which one."""
Uses = dict[Use, Reach]


def library_reach(sources: Sources) -> dict[str, Reach]:
    """By top-level module, in the order first met. `PYGAME_CE` stands for the features that only it has."""
    graph = Graph(sources)
    reached: Uses = {}
    pending = [(("module", name), Reach.CERTAIN) for name in (*lineage(sources.modules[MAIN].package), MAIN)]
    for use, reach in pending:
        if reach > reached.get(use, -1):
            reached[use] = reach
            pending += capped(graph.uses_of(use), reach).items()
            if use[0] == "library" and all(reached.get(each) is Reach.CERTAIN for each in graph.libraries):
                break  # as it is for most games, before a single function has been followed
    return {name: reach for (kind, name), reach in reached.items() if kind == "library"}


def merged(parts: Iterable[Uses]) -> Uses:
    uses: Uses = {}
    for part in parts:
        for use, reach in part.items():
            uses[use] = max(reach, uses.get(use, reach))
    return uses


def capped(uses: Uses, most: Reach) -> Uses:
    return uses if most is Reach.CERTAIN else {use: min(reach, most) for use, reach in uses.items()}


class Graph:
    """What running each module, or using each name, leads to. One name stands for all that are spelt alike."""

    def __init__(self, sources: Sources) -> None:
        self.modules: dict[str, Module] = sources.modules
        self.by_string = {each.node: each.modules for each in sources.fallbacks if each.modules}
        nodes = walk(*(module.tree for module in self.modules.values()))
        self.definitions: dict[str, list[Function | ast.ClassDef]] = defaultdict(list)
        for node in nodes:
            if isinstance(node, Function | ast.ClassDef):
                self.definitions[node.name].append(node)
        self.mentioned = {last_word(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}
        self.assigned = {
            node.arg if isinstance(node, ast.arg) else node.id
            for node in nodes
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        }
        self.libraries = {use for node in nodes for use in self.direct_uses(node) if use[0] == "library"}
        self.probes = set(PROBES)
        setters = [node for node in nodes if isinstance(node, ast.stmt)]
        while flags := {name for node in setters for name in self.flags_set_by(node)} - self.probes:
            self.probes |= flags

    def direct_uses(self, node: ast.AST) -> Uses:
        if isinstance(node, ast.Import | ast.ImportFrom):
            return self.statement(node)
        if isinstance(node, ast.Call) and last_word(node.func) in IMPORTERS and node.args:
            return self.imported(str(getattr(node.args[0], "value", "")))
        return self.features(node) if isinstance(node, ast.Attribute) else {}

    def flags_set_by(self, node: ast.AST) -> list[str]:
        """`IS_WINDOWS = os.name == "nt"`, or `HAS_SOUND = False` where an import has failed."""
        match node:
            case ast.Assign(targets, value) if self.is_probe(value):
                return [last_word(target) for target in targets if isinstance(target, ast.Name)]
            case ast.AnnAssign(ast.Name(name), _, ast.expr() as value) if self.is_probe(value):
                return [name]
            case ast.FunctionDef(name, _, [*_, ast.Return(ast.expr() as value)]) if self.is_probe(value):
                return [name]
            case ast.Try([ast.Import() | ast.ImportFrom(), *_], handlers):
                assignments = [each for each in walk(*handlers) if isinstance(each, ast.Assign)]
                return [last_word(target) for each in assignments for target in each.targets if last_word(target)]
        return []

    def is_probe(self, test: ast.expr) -> bool:
        for node in walk(test):
            match node:
                case ast.Attribute(ast.Name("os"), "name"):
                    return True
                case ast.Attribute(ast.Name("sys" | "os" | "platform" | "typing" | "pygame" | "pg"), word):
                    if word in self.probes:
                        return True
                case ast.Name(word) | ast.Attribute(attr=word) if word in self.probes:
                    if word not in ("platform", "system", "machine"):  # which a platformer has too
                        return True
                case ast.Compare(ast.Name("platform"), _, [ast.Constant(str())]):
                    return True
        return False

    def uses_of(self, use: Use) -> Uses:
        kind, name = use
        if kind == "module":
            return self.block(self.modules[name].tree.body)
        definitions = self.definitions.get(name, []) if kind == "name" else []
        uses = merged(map(self.called, definitions))
        return uses if len(definitions) == 1 and name not in self.assigned else capped(uses, Reach.POSSIBLE)

    def called(self, definition: Function | ast.ClassDef) -> Uses:
        if isinstance(definition, ast.ClassDef):
            # A method that the game never names, such as `__init__` or `run`, is for Python or a library to call.
            methods = [each for each in definition.body if isinstance(each, Function)]
            hooks = [each for each in methods if each.name not in self.mentioned or each.name.startswith("__")]
            inherited = capped(merged(map(self.expression, definition.bases)), Reach.POSSIBLE)
            parts = (capped(self.called(h), Reach.CERTAIN if h.name == "__init__" else Reach.POSSIBLE) for h in hooks)
            return merged([*parts, inherited])
        uses = self.block(definition.body)
        is_put_off = isinstance(definition, ast.AsyncFunctionDef) or any(
            isinstance(node, ast.Yield | ast.YieldFrom) for node in walk(definition)
        )
        return capped(uses, Reach.POSSIBLE) if is_put_off or definition.decorator_list else uses

    def block(self, statements: list[ast.stmt]) -> Uses:
        parts, most = [], Reach.CERTAIN
        for statement in statements:
            parts.append(capped(self.statement(statement), most))
            match statement:
                case ast.If(test, [*_, ast.Return()]) if self.is_probe(test):
                    most = Reach.OPTIONAL
                case _ if not isinstance(statement, Function | ast.ClassDef) and may_leave(statement):
                    most = min(most, Reach.POSSIBLE)
        return merged(parts)

    def statement(self, node: ast.stmt) -> Uses:
        match node:
            case ast.Import([alias]):
                return self.imported(alias.name) | self.features(alias)
            case ast.ImportFrom(str(source), [alias]):
                renamed = {("name", alias.name): Reach.POSSIBLE} if alias.asname else {}
                return self.imported(f"{source}.{alias.name}") | self.features(node) | renamed
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                registered = {("name", node.name): Reach.POSSIBLE} if node.decorator_list else {}
                return merged([registered, *map(self.expression, [*node.decorator_list, node.args])])
            case ast.ClassDef():
                return merged([self.block(node.body), *map(self.expression, node.decorator_list)])
            case ast.If():
                return self.branches(node)
            case ast.Match(subject, cases):
                most = Reach.OPTIONAL if self.is_probe(subject) else Reach.POSSIBLE
                return merged([self.expression(subject), *(capped(self.block(case.body), most) for case in cases)])
            case ast.Try() | ast.TryStar():
                return self.attempt(node)
            case ast.With(items, body):
                managers = [item.context_expr for item in items]
                is_tried = any(last_word(each) == "suppress" and catches_import_error(each) for each in managers)
                most = Reach.OPTIONAL if is_tried else Reach.CERTAIN
                return merged([*map(self.expression, managers), capped(self.block(body), most)])
            case ast.For() | ast.AsyncFor() | ast.While() | ast.AsyncWith():
                heads = [self.expression(child) for child in children(node) if not isinstance(child, ast.stmt)]
                bodies = merged(map(self.block, (node.body, getattr(node, "orelse", []))))
                return merged([*heads, capped(bodies, Reach.POSSIBLE)])
        return self.expression(node)

    def branches(self, node: ast.If) -> Uses:
        one, other = self.block(node.body), self.block(node.orelse)
        match node.test:
            case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
                return one
        either = capped(merged([one, other]), Reach.OPTIONAL if self.is_probe(node.test) else Reach.POSSIBLE)
        both = {use: min(reach, other[use]) for use, reach in one.items() if use in other}
        return merged([self.expression(node.test), either, both])

    def attempt(self, node: ast.Try | ast.TryStar) -> Uses:
        catchers = [handler for handler in node.handlers if not handler.type or catches_import_error(handler.type)]
        most = Reach.CERTAIN
        if catchers:  # one that only says why the game ends cannot do without
            most = Reach.POSSIBLE if is_exit(catchers[0].body[-1]) else Reach.OPTIONAL
        tried = capped(self.block(node.body + node.orelse), most)
        handlers = merged(self.block(handler.body) for handler in node.handlers)
        return merged([tried, capped(handlers, Reach.OPTIONAL), self.block(node.finalbody)])

    def expression(self, root: ast.AST) -> Uses:
        parts: list[Uses] = []
        pending = [(root, Reach.CERTAIN)]
        for node, most in pending:
            match node:
                case ast.Call(function, [ast.Constant(str(name)), *_]) if last_word(function) in IMPORTERS:
                    parts.append(capped(self.imported(name), most))
                case ast.Call(ast.Name(name)) if name in self.definitions:
                    parts.append({("name", name): most})
                case ast.Name(name) | ast.Attribute(attr=name):
                    if name in self.definitions:
                        parts.append({("name", name): min(most, Reach.POSSIBLE)})
                    elif found := self.features(node):
                        parts.append(capped(found, most))
                case ast.IfExp(test) | ast.BoolOp(_, [test, *_]):
                    most = min(most, Reach.OPTIONAL if self.is_probe(test) else Reach.POSSIBLE)
                case ast.Lambda() | ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp():
                    most = min(most, Reach.POSSIBLE)
            if node in self.by_string:
                names = sorted(self.by_string[node] & self.modules.keys())
                parts.append({("module", name): min(most, Reach.POSSIBLE) for name in names})
            pending += [(child, most) for child in children(node)]
        return merged(parts)

    def imported(self, name: str) -> Uses:
        top = name.partition(".")[0]
        if top in self.modules:
            return {("module", each): Reach.CERTAIN for each in lineage(name) if each in self.modules}
        is_library = top.isidentifier() and top not in sys.stdlib_module_names
        return {("library", top): Reach.CERTAIN} if is_library else {}

    def features(self, node: ast.AST) -> Uses:
        """What a part of pygame needs that the game does not import. pygame's own import passes without it."""
        if isinstance(node, ast.Name):
            return {}
        path = ""
        match node:
            case ast.Attribute(owner, name):
                path = f"{last_word(owner)}.{name}"
            case ast.alias(name):
                path = name
            case ast.ImportFrom(str(source), [alias]):
                path = f"{source}.{alias.name}"
        if set(USES_NUMPY) & set(path.split(".")):
            return {("library", "numpy"): Reach.CERTAIN}
        return {("library", PYGAME_CE): Reach.POSSIBLE} if is_only_in_pygame_ce(path) else {}


def catches_import_error(kinds: ast.expr) -> bool:
    return any(last_word(node) in CATCHES_IMPORT_ERROR for node in walk(kinds) if isinstance(node, ast.expr))


def is_exit(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name("sys" | "os"), name))):
            return name in EXITS
    return isinstance(node, ast.Raise)


def may_leave(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Return) or is_exit(node) for node in walk(statement))
