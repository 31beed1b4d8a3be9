"""Leave out the code that nothing can reach, before it is asked what must stay unhoisted.

Only code that runs can make other code run. So whatever dead code would do to modules and names does not count.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace

from py13k_builder.link.decided import Decided
from py13k_builder.link.definitions import Definitions, acts, names_defined
from py13k_builder.link.descriptions import reads_annotations
from py13k_builder.link.fallback import imports_of
from py13k_builder.link.import_graph import Global, ImportGraph
from py13k_builder.scan.module import MAIN, Module, lineage, listed_names
from py13k_compressor.python.analysis.libraries import INERT_MODULES
from py13k_compressor.python.analysis.scopes import Binding, Function, parameters
from py13k_compressor.python.analysis.special import is_special
from py13k_compressor.python.program import Rewriter, Tree, clone, inherit, provenance, walk

Spot = tuple[int, int]
"""A line and a column."""


@dataclass(frozen=True)
class Live:
    """`modules` are those that can be imported, with what is left of them. `gaps` is where the rest was, in each.

    `trees` still have every definition, but no branch that is never taken.
    """

    modules: dict[str, Module]
    gaps: Mapping[str, list[tuple[Spot, Spot]]]
    trees: Mapping[str, ast.Module]

    def has(self, module: Module, node: ast.AST) -> bool:
        spot = getattr(node, "lineno", 0), getattr(node, "col_offset", 0)
        return module.name in self.modules and not any(a <= spot < b for a, b in self.gaps.get(module.name, ()))


def live_code(graph: ImportGraph, exposed: Set[str], kept: Set[str]) -> Live:
    """The globals of the `exposed` modules can be reached by name, and so can those with a name in `kept`."""
    marker = Marker(graph, Decided(graph, exposed, kept), kept)
    marker.mark(exposed)
    if marker.exposed != exposed:  # a flag in one of the others may have been trusted
        return live_code(graph, marker.exposed, kept)
    modules = {
        name: marker.remainder(module) if name in marker.bodies else module
        for name, module in graph.modules.items()
        if name in marker.bodies or module.is_kit
    }
    gaps = {name: list(map(span, dead)) for name, dead in marker.dead.items()}
    return Live(modules, gaps, {name: ast.Module(body, []) for name, body in marker.bodies.items()})


def span(statement: ast.stmt) -> tuple[Spot, Spot]:
    first = min([statement, *getattr(statement, "decorator_list", ())], key=lambda node: node.lineno)
    return (first.lineno, first.col_offset), (statement.end_lineno or 0, statement.end_col_offset or 0)


def traced_clone(tree: Tree) -> Tree:
    """A copy whose nodes know which of the source's they stand for."""
    copy = clone(tree)
    for twin, node in zip(walk(copy), walk(tree), strict=True):
        vars(twin)["written"] = provenance(node) or node
    return copy


class Marker:
    """A definition is `waiting` until live code reads one of its names. `bodies` has the modules that may run."""

    def __init__(self, graph: ImportGraph, decided: Decided, kept: Set[str]) -> None:
        self.graph = graph
        self.decided = decided
        self.kept = kept
        self.definitions = Definitions(graph)
        self.reads_annotations = reads_annotations({word for index in graph.indexes.values() for word in index.words})
        self.bodies: dict[str, list[ast.stmt]] = {}
        self.dead: dict[str, dict[ast.stmt, None]] = defaultdict(dict)
        self.waiting: dict[Global, list[ast.stmt]] = defaultdict(list)
        self.read: set[Global] = set()
        self.imported: set[Global] = set()
        self.exposed: set[str] = set()
        self.pending: list[tuple[str, ast.stmt]] = []
        self.unchecked: list[tuple[str, ast.stmt]] = []

    def mark(self, exposed: Iterable[str]) -> None:
        self.start([*lineage(self.graph.modules[MAIN].package), MAIN])
        for name in exposed:
            self.expose(name)
        while self.pending or self.unchecked:
            if self.pending:
                self.scan(*self.pending.pop())
                continue
            module, statement = self.unchecked.pop()  # last, because most definitions turn out to be read
            if statement in self.dead[module] and not self.can_go(statement, module):
                self.revive(module, statement)

    def can_go(self, definition: ast.stmt, module: str) -> bool:
        """One that sets a global decides whether that exists, and can be merged. Tree shaking takes it later."""
        for node in walk(definition):
            is_store = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
            if isinstance(node, ast.Global) or (is_store and self.graph.meanings(node, module)):
                return False
        return self.definitions.is_inert(definition, module)

    def start(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.graph.indexes and name not in self.bodies:
                self.bodies[name] = self.flattened(self.graph.modules[name].tree.body, name)
                for statement in self.bodies[name]:
                    places = [(name, each) for each in names_defined(statement)]
                    if not places or any(place in self.read or place[1] in self.kept for place in places):
                        self.pending.append((name, statement))
                        continue
                    self.dead[name][statement] = None
                    self.unchecked.append((name, statement))
                    for place in places:
                        self.waiting[place].append(statement)

    def flattened(self, body: list[ast.stmt], module: str) -> list[ast.stmt]:
        """`if PY2: text = unicode; else: text = str` => `text = str`."""
        result: list[ast.stmt] = []
        for statement in body:
            branches = self.decided.taken(statement, module)
            if branches and not self.alone_defines(branches[1], module):
                self.dead[module].update(dict.fromkeys(branches[1]))
                result += self.flattened(branches[0], module)
            else:
                result.append(statement)
        return result

    def alone_defines(self, branch: list[ast.stmt], module: str) -> bool:
        """Whether another module names a global that only this sets, and would take it to be missing."""
        index, nodes = self.graph.indexes[module], set(walk(*branch))
        variables = {index.variables[node] for node in nodes if node in index.variables}
        names = {v.name for v in variables if v.is_global and v.bindings and all(b.node in nodes for b in v.bindings)}
        return any(
            (module, name) in self.graph.meanings(node, other) or isinstance(node, ast.alias)
            for other, each in self.graph.indexes.items()
            for name in names
            for node in each.words.get(name, ())
            if other != module and not (isinstance(node, ast.alias) and not self.graph.source(node, each))
        ) or any(node.value in names for node in index.all(ast.Constant) if isinstance(node.value, str))

    def scan(self, module: str, statement: ast.stmt) -> None:
        graph, index = self.graph, self.graph.indexes[module]
        nodes = walk(statement)
        unread = set() if self.reads_annotations else set(walk(*dropped_annotations(nodes)))
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute) and node not in unread:
                parent = index.parents[node]
                is_looked_into = isinstance(parent, ast.Attribute) and not shows_globals(parent.attr)
                self.use(graph.meanings(node, module), is_value=not is_looked_into)
                if isinstance(node, ast.Attribute):
                    for owner in (home for home, name in graph.meanings(node.value, module) if not name):
                        self.ask(owner, node.attr)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self.start(imports_of(node))
                self.follow(node.names[0], module)

    def follow(self, alias: ast.alias, module: str) -> None:
        graph, index = self.graph, self.graph.indexes[module]
        if alias.name != "*":
            places = [each for start in graph.copied_by(alias, module) for each in graph.behind(start)]
            self.imported.update(places)
            if source := graph.source(alias, index):
                self.ask(source, alias.name)
            variable = index.variables[alias]
            if variable.scope.is_class or is_special(variable.name):
                self.use(places, is_value=True)
        elif source := graph.source(alias, index):
            self.use(graph.behind((source, "__all__")), is_value=True)
            self.start(self.submodules(source))
            self.use([(source, "__getattr__")], is_value=True)
            if "__all__" in graph.indexes[source].words:
                texts = [node.value for node in graph.indexes[source].all(ast.Constant) if isinstance(node.value, str)]
                self.imported.update(p for text in texts if text.isidentifier() for p in graph.behind((source, text)))
                if is_computed(graph.modules[source]):
                    self.expose(source)

    def ask(self, module: str, name: str) -> None:
        """A module's `__getattr__` is called for a name that the module may lack."""
        if self.graph.setters(module, "__getattr__") and f"{module}.{name}" not in self.graph.modules:
            index, setters = self.graph.indexes[module], self.graph.setters(module, name)
            holders = [node if isinstance(node, ast.stmt) else index.parents[node] for node in setters]
            is_plain = all(isinstance(each, Binding) and getattr(each, "value", True) for each in holders)
            if not (holders and is_plain and all(index.parents[each] is index.program.tree for each in holders)):
                self.expose(module)

    def submodules(self, package: str) -> list[str]:
        return [name for name in self.graph.indexes if name.rpartition(".")[0] == package]

    def use(self, places: Iterable[Global], *, is_value: bool) -> None:
        for place in places:
            module, name = place
            if not name and is_value:
                self.expose(module)
            elif name and place not in self.read:
                self.read.add(place)
                for statement in self.waiting.pop(place, ()):
                    self.revive(module, statement)

    def revive(self, module: str, statement: ast.stmt) -> None:
        if statement in self.dead[module]:
            del self.dead[module][statement]
            self.pending.append((module, statement))

    def expose(self, module: str) -> None:
        if module in self.graph.indexes and module not in self.exposed:
            self.exposed.add(module)
            self.start(lineage(module))
            for name in self.graph.indexes[module].hoisted.variables:
                self.use(self.graph.behind((module, name)), is_value=True)
            for other in (*self.graph.stars[module], *self.submodules(module)):
                self.expose(other)

    def is_unused_import(self, statement: ast.stmt, module: str) -> bool:
        """One from a library whose import does nothing. Tree shaking leaves these in an unhoisted module."""
        match statement:
            case ast.Import([ast.alias(library) as alias]) | ast.ImportFrom(str(library), [alias]):
                place = module, alias.asname or alias.name.partition(".")[0]
                is_unused = place not in self.read and place not in self.imported and place[1] not in self.kept
                is_sure = (
                    isinstance(statement, ast.Import) or library == "typing" or self.decided.cannot_fail(statement)
                )
                is_inert = library in INERT_MODULES and library.partition(".")[0] not in self.graph.modules
                return is_unused and is_inert and is_sure and alias.name != "*"
        return False

    def remainder(self, module: Module) -> Module:
        """A dead definition that is still imported leaves its name: `def unused(): ...` => `unused = 0`."""
        name, body = module.name, list[ast.stmt]()
        index = self.graph.indexes[name]
        has_tests = index.first_use(("hexversion", "version_info"))
        for statement in self.bodies[name]:
            if self.is_unused_import(statement, name):
                continue
            if statement not in self.dead[name]:
                body.append(VersionTests(self.decided, name).visit(traced_clone(statement)) if has_tests else statement)
            elif any((name, each) in self.imported for each in names_defined(statement)):
                body.append(stub(statement))
        return replace(module, tree=ast.Module(body, []))


def dropped_annotations(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    for node in nodes:
        if isinstance(node, Function):
            annotations = list(filter(None, [node.returns, *(each.annotation for each in parameters(node.args))]))
            yield from () if acts(*annotations) else annotations


def shows_globals(attribute: str) -> bool:
    return is_special(attribute) and attribute not in ("__all__", "__doc__", "__file__", "__name__", "__version__")


def is_computed(module: Module) -> bool:
    return isinstance(listed_names(module), ast.AST)


def stub(definition: ast.stmt) -> ast.stmt:
    written = getattr(definition, "targets", [getattr(definition, "target", definition)])
    targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names_defined(definition)]
    for target, node in zip(targets, written, strict=True):
        vars(target).update(written=node, is_stub=True)
    return ast.fix_missing_locations(ast.copy_location(ast.Assign(targets, ast.Constant(0), lineno=0), definition))


class VersionTests(Rewriter):
    """`sys.version_info >= (3,)` => `True`, wherever it is. Folding does the rest."""

    def __init__(self, decided: Decided, module: str) -> None:
        self.decided = decided
        self.module = module

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        found = self.decided.version_test(provenance(node) or node, self.module)
        return (
            self.generic_visit(node) if found is None else ast.copy_location(inherit(ast.Constant(found), node), node)
        )
