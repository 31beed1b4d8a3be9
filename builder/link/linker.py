"""Lay the modules out in the order that Python would run them."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, replace

from builder.link.fallback import Unjoinable, closure, files_read, reflections
from builder.link.rewrite import Context, ModuleRewriter, assign, load
from builder.link.stars import expand_stars
from builder.link.symbols import Symbols
from builder.scan.asset_calls import Slot
from builder.scan.module import MAIN, Module, lineage
from builder.scan.scanner import Fallback
from builder.scan.sources import Sources
from compressor.problems import Problem
from compressor.python.analysis.scopes import Scopes
from compressor.python.program import (
    LINES_PER_FILE,
    Program,
    Rewriter,
    StatementRewriter,
    clone,
    fill_lines,
    linked_name,
    vocabulary,
    walk,
)
from compressor.python.rewrite.strip import strip

# A module whose first import may never happen becomes a function. As in Python, one that fails can be tried again.
LOADER = """
def load():
    global done
    if not done:
        done = 1
        try:
            ...
        except:
            done = 0
            raise
done = 0
"""
MOST_NAMED = 4


@dataclass(frozen=True)
class Linked:
    """`notes` says which lines kept modules whole. Those must be real files if `on_disk`."""

    program: Program
    notes: tuple[Problem, ...]
    on_disk: bool


def link(sources: Sources, assets: Mapping[Slot, str | int], *, has_folder: bool) -> Linked:
    """`assets` has the value for every slot. Without `has_folder`, each `__file__` is left as the zip's own."""
    modules = sources.modules
    fallbacks = [*sources.fallbacks, *reflections(modules), *files_read(sources)]
    whole: set[str] = set()
    notes: list[Problem] = []

    def fall_back(fallback: Fallback) -> None:
        names = modules.keys() & (modules if fallback.modules is None else fallback.modules)
        if names - whole:
            added = closure(names, modules) - whole
            whole.update(added)
            notes.append(note(fallback, [module for name, module in modules.items() if name in added]))

    for fallback in fallbacks:
        fall_back(fallback)
    while True:
        try:
            program = Linker(sources, assets, whole, has_folder).program()
        except Unjoinable as error:
            fall_back(error.fallback)
        else:
            return Linked(program, tuple(notes), any(fallback.on_disk for fallback in fallbacks))


def note(fallback: Fallback, modules: list[Module]) -> Problem:
    files = list(dict.fromkeys(module.file for module in modules if module.source_bytes)) or [modules[0].file]
    listed = ", ".join(files[:MOST_NAMED]) + (f" and {len(files) - MOST_NAMED} more" if files[MOST_NAMED:] else "")
    outcome = f"So these stay whole modules, which works but packs larger: {listed}."
    return fallback.module.problem(fallback.node, fallback.cause, outcome)


class Linker:
    def __init__(self, sources: Sources, assets: Mapping[Slot, str | int], whole: set[str], has_folder: bool) -> None:
        self.assets = assets
        self.entry = sources.modules[MAIN]
        files = [*(module.file for module in sources.modules.values()), *(slot.request.file for slot in assets)]
        self.first_lines = {file: at * LINES_PER_FILE for at, file in enumerate(dict.fromkeys(files))}
        # Once the modules in a folder are joined, nothing needs it on `sys.path`.
        idle = {(c.module.name, c.statement.lineno, c.statement.col_offset) for c in sources.path_changes if c.folders}
        copies = {
            name: self.copy(module, set() if whole or sources.needs_path else idle)
            for name, module in sources.modules.items()
        }
        self.modules = {name: module for name, module in copies.items() if name not in whole}
        self.whole = {name: module for name, module in copies.items() if name in whole}

        words = vocabulary(*(module.tree for module in copies.values()))
        docstrings = {name: ast.get_docstring(module.tree, clean=False) for name, module in copies.items()}
        for module in copies.values():
            strip(module.tree, words)
        optional_imports = expand_stars(self.modules, whole)
        symbols = Symbols(self.modules, whole, optional_imports)
        self.context = Context(symbols, optional_imports, docstrings, self.entry.file, has_folder, self.store, self.run)
        self.data: dict[str | int, ast.Assign] = {}
        self.inlined: set[str] = set()
        self.loaders: dict[str, str] = {}
        self.loader_code: list[ast.stmt] = []

    def copy(self, module: Module, idle: set[tuple[str, int, int]]) -> Module:
        """Its nodes are given the line numbers that a Program has."""
        tree = clone(module.tree)
        if places := {(line, column) for name, line, column in idle if name == module.name}:
            Remover(places).visit(tree)
        for node in walk(fill_lines(tree)):
            if hasattr(node, "lineno"):
                node.lineno += self.first_lines[module.file]
        return replace(module, tree=tree)

    def program(self) -> Program:
        code: list[ast.stmt] = []
        if MAIN in self.modules:
            package = self.entry.package
            start = [ast.Import([ast.alias(package)])] if package in self.whole else self.run(package, True)
            code = [*start, *self.run(MAIN, True)]
        # Assets of a kind go side by side, where they compress best.
        kinds = {text: slot.kind for slot, text in self.assets.items()}
        data = [self.data[text] for text in sorted(self.data, key=kinds.__getitem__)]
        tree = fill_lines(ast.Module([*data, *self.loader_code, *code], []))
        whole = {name: self.with_assets(module) for name, module in self.whole.items()}
        if MAIN in whole:
            self.begin_entry(whole[MAIN])
        return Program(tree, tuple(self.first_lines), whole)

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
        text, name = self.assets[slot], linked_name(slot.request.file.replace(":", "_"), slot.kind)
        target = self.data.setdefault(text, self.asset(name, slot)).targets[0]
        assert isinstance(target, ast.Name)
        return target.id

    def with_assets(self, module: Module) -> ast.Module:
        """A whole module has the text of its assets in globals of its own."""
        holders = [node for node in walk(module.tree) if isinstance(getattr(node, "value", None), Slot)]
        names = {holder: f"_py13k_{number}" for number, holder in enumerate(holders)}
        top = int(ast.get_docstring(module.tree) is not None)
        module.tree.body[top:top] = [self.asset(name, holder.value) for holder, name in names.items()]  # type: ignore[attr-defined]
        if names:
            Replacer(names).visit(module.tree)
        return fill_lines(module.tree)

    def run(self, name: str, certain: bool) -> list[ast.stmt]:
        """What `import name` does at this point: run the module here, call its loader, or nothing."""
        code: list[ast.stmt] = []
        for module in (self.modules[each] for each in lineage(name)):
            if module.name not in self.inlined and module.name not in self.loaders:
                if certain or not module.tree.body:
                    self.inlined.add(module.name)
                    code += ModuleRewriter(module, self.context, always_runs=certain).rewritten()
                else:
                    self.add_loader(module)
            if module.name in self.loaders:
                code.append(ast.Expr(ast.Call(load(self.loaders[module.name]), [], [])))
        return code

    def add_loader(self, module: Module) -> None:
        names = {word: linked_name(f"{module.name}.<loader>", word) for word in ("load", "done")}
        self.loaders[module.name] = names["load"]
        body = ModuleRewriter(module, self.context, always_runs=False).rewritten()
        loader = ast.parse(LOADER)
        for node in walk(loader):
            node.lineno = self.first_lines[module.file]  # type: ignore[attr-defined]
            match node:
                case ast.Name(word):
                    node.id = names[word]
                case ast.FunctionDef(word):
                    node.name = names[word]
                case ast.Global():
                    own = Scopes(ast.Module(body, [])).module.variables.values()
                    node.names = [names["done"], *(variable.name for variable in own if variable.bindings)]
                case ast.Try():
                    node.body = body or node.body
        self.loader_code += loader.body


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
