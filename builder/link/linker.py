"""Lay the modules out in the order that Python would run them."""

import ast
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from builder.link.reflection import reflections, refuse_ambiguous_pickles
from builder.link.rewrite import Context, ModuleRewriter, assign, load
from builder.link.stars import expand_stars
from builder.link.symbols import Symbols
from builder.scan.asset_calls import Slot
from builder.scan.module import MAIN, Module
from builder.scan.sources import Sources, lineage
from compressor.problems import Origin
from compressor.python.imports import tidy_imports
from compressor.python.program import Program, statements, vocabulary
from compressor.python.rename import PICKLERS, shows_function_names
from compressor.python.scopes import Scopes
from compressor.python.strip import strip

# A module whose first import may never happen becomes a function. As in Python, one that fails can be tried again.
LOADER = """
def {name}():
    global {name}_done
    if not {name}_done:
        {name}_done = 1
        try:
            ...
        except:
            {name}_done = 0
            raise
{name}_done = 0
"""


def link(sources: Sources, assets: Mapping[Slot, str]) -> Program:
    """`assets` has the packed text for every slot."""
    main = sources.modules[MAIN]
    for module in sources.modules.values():
        for node, what in reflections(module):
            if len(sources.modules) == 1 and not assets:  # with nothing to link, it can stay as it is
                return Program(main.tree, tuple(Origin(main.file, s.lineno) for s in statements(main.tree)), True)
            cause = f"{what} needs modules and their globals as they were written, and linking changes both"
            raise module.error(node, cause, "Use a dictionary or an object of your own instead.")
    return Linker({name: replace(m, tree=deepcopy(m.tree)) for name, m in sources.modules.items()}, assets).program()


class Linker:
    def __init__(self, modules: dict[str, Module], assets: Mapping[Slot, str]) -> None:
        self.modules = modules
        self.assets = assets
        trees = [module.tree for module in modules.values()]
        words = vocabulary(*trees)
        if words & PICKLERS:
            refuse_ambiguous_pickles(modules.values())
        docstrings = {name: ast.get_docstring(module.tree, clean=False) for name, module in modules.items()}
        for tree in trees:
            strip(tree, words)
        optional_imports = expand_stars(modules)

        self.prefix = unused_prefix(modules)
        symbols = Symbols(modules, self.prefix)
        self.context = Context(
            symbols, optional_imports, shows_function_names(*trees), docstrings, self.store, self.run
        )
        self.data: dict[str, ast.Assign] = {}
        self.inlined: set[str] = set()
        self.loaders: dict[str, str] = {}
        self.loader_code: list[ast.stmt] = []

    def program(self) -> Program:
        code = self.run(self.modules[MAIN].package, True) + self.run(MAIN, True)
        # Assets of a kind go side by side, where they compress best.
        kinds = {text: slot.kind for slot, text in self.assets.items()}
        data = [self.data[text] for text in sorted(self.data, key=kinds.__getitem__)]
        tree = ast.Module([*data, *self.loader_code, *code], [])
        tidy_imports(tree)
        origins = [Origin(self.modules[MAIN].file)]
        for statement in statements(tree):  # a `pass` that fills an emptied block goes with what came before
            origins.append(self.context.origins.get(statement, origins[-1]))
        return Program(ast.fix_missing_locations(tree), tuple(origins[1:]))

    def store(self, slot: Slot) -> str:
        """The global that holds an asset's text. Equal texts are stored once."""
        text = self.assets[slot]
        if text not in self.data:
            self.data[text] = assign(f"{self.prefix}asset{len(self.data)}", ast.Constant(text))
            self.context.origins[self.data[text]] = Origin(slot.request.file)
        return ast.unparse(self.data[text].targets[0])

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
        name = self.loaders[module.name] = f"{self.prefix}load{len(self.loaders)}"
        rewriter = ModuleRewriter(module, self.context, always_runs=False)
        body = rewriter.rewritten()
        loader = ast.parse(LOADER.format(name=name))
        for node in list(statements(loader)):
            if isinstance(node, ast.Global):
                node.names += [v.name for v in Scopes(ast.Module(body, [])).module.variables.values() if v.bindings]
            elif isinstance(node, ast.Try):
                node.body = body or node.body
        self.loader_code += rewriter.claim(loader.body, 0)


def unused_prefix(modules: dict[str, Module]) -> str:
    prefix = "linked_"
    while any(prefix in line for module in modules.values() for line in module.lines):
        prefix += "_"
    return prefix
