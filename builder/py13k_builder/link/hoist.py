"""Scope hoisting: lay the modules out in the order that Python would run them."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace

from py13k_builder.link.closure import empty_packages
from py13k_builder.link.dead_code import traced_clone
from py13k_builder.link.deprecations import SILENCER, may_warn
from py13k_builder.link.descriptions import Descriptions
from py13k_builder.link.fallback import Unhoistable, imports_of
from py13k_builder.link.import_graph import ImportGraph
from py13k_builder.link.loader import loader, loader_name, own_code
from py13k_builder.link.rewrite import Context, ModuleRewriter, assign, load
from py13k_builder.link.stars import expand_stars
from py13k_builder.link.symbols import Symbols
from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.analysis.libraries import THREADERS
from py13k_compressor.python.analysis.scopes import Definition, Scopes
from py13k_compressor.python.program import (
    LINES_PER_FILE,
    Program,
    Rewriter,
    StatementRewriter,
    fill_lines,
    linked_name,
    run_at_once,
    statements,
    walk,
)
from py13k_compressor.python.rewrite.debug import drop_asserts

CALLS_BACK_IN_THREADS = ("pygame.threads", "pygame._sdl2")


@dataclass(frozen=True)
class Terms:
    """Without `has_folder`, each `__file__` is left as the zip's own. Descriptions are docstrings and annotations.

    If the linker `shakes`, it leaves out what nothing reaches, unless its name is `kept`.
    """

    has_folder: bool
    asserts: bool = True
    hoists: bool = True
    keeps_descriptions: bool = False
    shakes: bool = True
    kept: frozenset[str] = frozenset()


def release_first(entry: ast.Module) -> None:
    """At exit, let go of the objects that only the entry's top level names, ahead of other modules' objects.

    Python's own order depends on when it last collected garbage, and so would depend on the packer.
    """
    top = Scopes(entry).module
    own = [v for v in top.variables.values() if v.bindings and all(m.scope is top for m in v.mentions)]
    names = [v.name for v in own if all(isinstance(b.node, ast.Name) for b in v.bindings) and not v.name.endswith("__")]
    release = ast.parse(f"import atexit as _; _.register(globals().update, {dict.fromkeys(names)}); del _")
    for node in walk(release):
        node.lineno = entry.body[0].lineno  # type: ignore[attr-defined]
    entry.body[:0] = release.body if names else []


def declare_globals(tree: ast.Module) -> None:
    """`def mute(): settings.volume = 0` => `def mute(): global settings_volume; settings_volume = 0`.

    Two globals may have become one, so each scope's declarations are made anew, ahead of any use.
    """
    Undeclarer().visit(tree)
    for scope in Scopes(tree).all:
        if isinstance(scope.node, Definition) and (names := [name for name in scope.variables if ":" in name]):
            body = scope.node.body
            declaration = ast.copy_location(ast.Global(names), body[0])
            body.insert(ast.get_docstring(scope.node) is not None, declaration)


class Undeclarer(StatementRewriter):
    def visit_Global(self, node: ast.Global) -> ast.Global | None:
        node.names = [name for name in node.names if ":" not in name]
        return node if node.names else None


class Hoister:
    def __init__(
        self, sources: Sources, graph: ImportGraph, assets: Mapping[Slot, str | int], unhoisted: set[str], terms: Terms
    ) -> None:
        self.assets = assets
        self.entry = sources.modules[MAIN]
        files = [*(module.file for module in sources.modules.values()), *(slot.request.file for slot in assets)]
        self.first_lines = {file: at * LINES_PER_FILE for at, file in enumerate(dict.fromkeys(files))}
        # Once the modules in a folder are hoisted, nothing needs it on `sys.path`.
        idle = {(c.module.name, c.statement.lineno, c.statement.col_offset) for c in sources.path_changes if c.folders}
        copies = {
            name: self.copy(module, set() if unhoisted or sources.needs_path else idle)
            for name, module in sources.modules.items()
        }
        self.modules = {name: module for name, module in copies.items() if name not in unhoisted}
        self.unhoisted = {name: module for name, module in copies.items() if name in unhoisted}

        descriptions = Descriptions(graph, copies, keeps_all=terms.keeps_descriptions)
        imports = {name for m in copies.values() for node in statements(m.tree) for name in imports_of(node)}
        self.has_threads = not imports.isdisjoint({*THREADERS, *CALLS_BACK_IN_THREADS} - copies.keys())
        docstrings = {name: ast.get_docstring(module.tree, clean=False) for name, module in copies.items()}
        for name, module in copies.items():
            descriptions.strip(module, is_hoisted=name not in unhoisted)
            if not terms.asserts:
                drop_asserts(module.tree)
        optional_imports = expand_stars(self.modules, unhoisted)
        symbols = Symbols(self.modules, unhoisted, optional_imports)
        self.context = Context(
            symbols, optional_imports, docstrings, self.entry.file, terms.has_folder, self.store, self.run
        )
        self.data: dict[str | int, ast.Assign] = {}
        self.inlined: set[str] = set()
        self.running: list[Module] = []
        self.loaders: set[str] = set()
        self.loader_code: list[ast.stmt] = []

    def copy(self, module: Module, idle: set[tuple[str, int, int]]) -> Module:
        """Its nodes are given the line numbers that a Program has."""
        tree = traced_clone(module.tree)
        if places := {(line, column) for name, line, column in idle if name == module.name}:
            Remover(places).visit(tree)
        for node in walk(fill_lines(tree)):
            if hasattr(node, "lineno"):
                node.lineno += self.first_lines[module.file]
        return replace(module, tree=tree)

    def program(self) -> Program:
        code: list[ast.stmt] = []
        if MAIN in self.modules:
            trees = [module.tree for module in (*self.modules.values(), *self.unhoisted.values())]
            others = (module for name, module in self.modules.items() if name != MAIN and not module.is_kit)
            if warner := next((module for module in others if may_warn(module.tree, trees)), None):
                code = own_code(SILENCER, MAIN, self.first_lines[warner.file])
            package = self.entry.package
            start = [ast.Import([ast.alias(package)])] if package in self.unhoisted else self.run(package, True)
            code += [*start, *self.run(MAIN, True)]
        # Assets of a kind go side by side, where they compress best.
        kinds = {text: slot.role for slot, text in self.assets.items()}
        data = [self.data[text] for text in sorted(self.data, key=kinds.__getitem__)]
        tree = fill_lines(ast.Module([*data, *self.loader_code, *code], []))
        declare_globals(tree)
        unhoisted = {name: self.with_assets(module) for name, module in self.unhoisted.items()}
        unhoisted |= {name: ast.Module([], []) for name in empty_packages(self.unhoisted)}
        if MAIN in unhoisted:
            self.begin_entry(unhoisted[MAIN])
            names = (getattr(node, "name", "") for each in unhoisted.values() for node in statements(each))
            if len(unhoisted) > 1 and "__del__" in names:
                release_first(unhoisted[MAIN])
        return Program(tree, tuple(self.first_lines), unhoisted)

    def begin_entry(self, tree: ast.Module) -> None:
        """It runs after other code, in the zip's own `__main__`, and so must set what Python would have set for it."""
        docstring, package = ast.get_docstring(tree, clean=False), self.entry.package
        start: list[ast.stmt] = [assign("__doc__", ast.Constant(docstring))] if docstring is not None else []
        if package:
            start.append(assign("__package__", ast.Constant(package)))
            start.append(ast.Import([ast.alias(package, "_")]))
            start.append(ast.Delete([ast.Name("_", ast.Del())]))
        tree.body[: docstring is not None] = start
        fill_lines(tree)

    def asset(self, name: str, slot: Slot) -> ast.Assign:
        statement = assign(name, ast.Constant(self.assets[slot]))
        statement.lineno = self.first_lines[slot.request.file]
        return fill_lines(statement)

    def store(self, slot: Slot) -> str:
        """The global that holds an asset's text. Equal texts are stored once."""
        text, name = self.assets[slot], linked_name(slot.request.file.replace(":", "_"), slot.role)
        target = self.data.setdefault(text, self.asset(name, slot)).targets[0]
        assert isinstance(target, ast.Name)
        return target.id

    def with_assets(self, module: Module) -> ast.Module:
        """An unhoisted module has the text of its assets in globals of its own."""
        holders = [node for node in walk(module.tree) if isinstance(getattr(node, "value", None), Slot)]
        names = {holder: f"_py13k_{number}" for number, holder in enumerate(holders)}
        top = int(ast.get_docstring(module.tree) is not None)
        module.tree.body[top:top] = [self.asset(name, holder.value) for holder, name in names.items()]  # type: ignore[attr-defined]
        if names:
            Replacer(names).visit(module.tree)
        return fill_lines(module.tree)

    def run(self, name: str, certain: bool, needs_package: bool = True) -> list[ast.stmt]:
        """What `import name` does at this point: run the module here, call its loader, or nothing."""
        code: list[ast.stmt] = []
        for module in (self.modules[each] for each in lineage(name)):
            if module in self.running and self.has_threads and (needs_package or module.name == name):
                self.refuse_race(module, certain)
            if module.name not in self.inlined and module.name not in self.loaders:
                is_inlined = certain or not module.tree.body
                (self.inlined if is_inlined else self.loaders).add(module.name)
                self.running.append(module)
                body = ModuleRewriter(module, self.context, always_runs=certain).rewritten()
                self.running.pop()
                if is_inlined:
                    code += body
                else:
                    line = self.first_lines[module.file]
                    self.loader_code += loader(module.name, body, line, is_locked=self.has_threads)
            if module.name in self.loaders:
                code.append(ast.Expr(ast.Call(load(loader_name(module.name)), [], [])))
        return code

    def refuse_race(self, module: Module, certain: bool) -> None:
        """In a circle of imports, Python makes a thread wait for the module, unless two would wait for each other."""
        circle = self.running[self.running.index(module) :]
        may_start = any(isinstance(node, ast.Call) for each in circle for node in run_at_once(each.tree))
        is_locked = module.name in self.loaders
        if (is_locked and len(circle) > 1) or (may_start and not certain and not is_locked):
            raise Unhoistable(module, module.tree.body[0], "a thread may import this module while it is still running")


class Remover(StatementRewriter):
    def __init__(self, places: set[tuple[int, int]]) -> None:
        self.places = places

    def statement(self, node: ast.stmt) -> ast.stmt | None:
        return None if (node.lineno, node.col_offset) in self.places else node

    visit_Expr = visit_AugAssign = statement


class Replacer(Rewriter):
    def __init__(self, names: dict[ast.AST, str]) -> None:
        self.names = names

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.copy_location(load(self.names[node]), node) if node in self.names else node
