"""Rewrite one module to live among the others: its globals get their linked names, and its imports dissolve."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from builder.link.fallback import Unjoinable
from builder.link.symbols import Import, LibraryName, Symbols
from builder.scan.asset_calls import Slot
from builder.scan.module import MAIN, Module
from compressor.python.analysis.scopes import Definition, Variable, name_field
from compressor.python.program import Rewriter, last_word, linked_name, statements, walk


@dataclass(frozen=True)
class Context:
    """What the rewriters of all modules share."""

    symbols: Symbols
    optional_imports: frozenset[ast.stmt]
    docstrings: dict[str, str | None]
    entry_file: str
    has_folder: bool
    slot_name: Callable[[Slot], str]
    # The statements that import a module, given whether the place is one that the program always passes, once.
    run: Callable[[str, bool], list[ast.stmt]]
    # The library imports that have surely run so far.
    libraries: set[str] = field(default_factory=set)


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def attempt(statement: ast.stmt, error: str) -> ast.Try:
    return ast.Try([statement], [ast.ExceptHandler(load(error), None, [ast.Pass()])], [], [])


def is_probe(handler: ast.ExceptHandler) -> bool:
    caught = [last_word(node) for node in walk(handler.type) if isinstance(node, ast.expr)] if handler.type else []
    return "ImportError" in caught or "AttributeError" in caught


class ModuleRewriter(Rewriter):
    """`always_runs` says that the module's own top level is a place that the program always passes."""

    def __init__(self, module: Module, context: Context, always_runs: bool) -> None:
        self.module = module
        self.context = context
        self.symbols = context.symbols
        self.scopes = context.symbols.scopes[module.name]
        self.certain = set(module.tree.body) if always_runs else set()
        self.preamble: list[ast.stmt] = []
        tries = [
            node for node in statements(module.tree) if isinstance(node, ast.Try) and any(map(is_probe, node.handlers))
        ]
        self.probes = set(walk(*(statement for node in tries for statement in node.body)))

    def visit(self, node: ast.AST) -> Any:
        """What replaces a node has that node's origin, unless it came from another module."""
        result = super().visit(node)
        for new in result if isinstance(result, list) else [result]:
            if new and not getattr(new, "lineno", 0):
                ast.copy_location(new, node)
        return result

    def rewritten(self) -> list[ast.stmt]:
        for mention in self.scopes.undecided:
            if self.symbols.exists(self.scopes.global_variable(mention.name)):
                cause = f"`{mention.name}` could be the class's own or the module's, depending on what has run"
                raise Unjoinable(self.module, mention.node, cause)
        for variable in list(self.scopes.module.variables.values()):
            if self.symbols.starts_as_builtin(variable) and self.is_variable(variable):
                self.preamble.append(assign(self.symbols.name(variable), load(variable.name)))
        start = self.module.tree.body[:1]
        self.visit(self.module.tree)
        return [*(ast.copy_location(each, first) for each in self.preamble for first in start), *self.module.tree.body]

    def is_variable(self, variable: Variable) -> bool:
        return self.symbols.exists(variable) and not isinstance(self.symbols.meaning(variable), Module)

    def module_constant(self, module: Module, name: str) -> ast.expr | None:
        """The entry keeps the real `__name__`, which multiprocessing changes."""
        if self.symbols.exists(self.symbols.scopes[module.name].global_variable(name)):
            return None
        if name == "__name__" and module.name != MAIN:
            return ast.Constant(module.name)
        if name == "__file__":
            return self.file_of(module)
        return ast.Constant(self.context.docstrings[module.name]) if name == "__doc__" else None

    def file_of(self, module: Module) -> ast.expr:
        """At start-up, `__file__` becomes the entry's place in the game's folder. The others follow from it."""
        entry = self.context.entry_file
        if module.file == entry or not self.context.has_folder:
            return load("__file__")
        cut = ast.Slice(None, ast.UnaryOp(ast.USub(), ast.Constant(len(entry))))
        return ast.BinOp(ast.Subscript(load("__file__"), cut, ast.Load()), ast.Add(), ast.Constant(module.file))

    def refuse_module_as_value(self, node: ast.expr) -> None:
        if module := self.symbols.module_of(node, self.module):
            raise Unjoinable(self.module, node, f"the module {module.file} is used as a value", module)

    def existing(self, module: Module, name: str, place: ast.AST) -> Variable:
        variable = self.symbols.member(module, name)
        assert isinstance(variable, Variable)
        if not self.symbols.exists(variable):
            makes_names_up = self.symbols.scopes[module.name].global_variable("__getattr__").bindings
            if place in self.certain and not makes_names_up and not name.endswith("__"):
                raise self.module.error(
                    place, f"{module.file} has no `{name}`", "Check its spelling, or define it there."
                )
            raise Unjoinable(self.module, place, f"{module.file} has no `{name}`", module)
        if (
            place in self.probes
            and place not in self.context.optional_imports
            and not self.is_always_set(variable, module)
        ):
            raise Unjoinable(self.module, place, f"this tries whether {module.file} has `{name}` yet", module)
        return variable

    def is_always_set(self, variable: Variable, module: Module) -> bool:
        """Whether a global is there by the time that this module can look. Once linked, the error would differ."""
        is_circle = self.module.name in self.symbols.reachable(module.name)
        return not is_circle and any(binding.node in self.symbols.unconditional for binding in variable.bindings)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        value: object = node.value
        return load(self.context.slot_name(value)) if isinstance(value, Slot) else node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        self.refuse_module_as_value(node)
        variable = self.scopes.variables[node]
        constant = self.module_constant(self.module, node.id) if variable.is_global else None
        return constant or ast.Name(self.symbols.name(variable), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """`hud.lives` => `hud_lives`."""
        owner = self.symbols.module_of(node.value, self.module)
        if not owner:
            return self.generic_visit(node)
        self.refuse_module_as_value(node)
        constant = self.module_constant(owner, node.attr)
        return constant or ast.Name(self.symbols.name(self.existing(owner, node.attr, node)), node.ctx)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        node.value = self.dotted(self.visit(node.value))
        return node

    def visit_MatchMapping(self, node: ast.MatchMapping) -> ast.AST:
        self.generic_visit(node)
        node.keys = [self.dotted(key) for key in node.keys]
        return node

    def dotted(self, value: ast.expr) -> ast.expr:
        """`case keys.FIRE:` compares, but a bare name would capture. So the global is read through a property."""
        if not isinstance(value, ast.Name):
            return value
        holder = linked_name(value.id.replace(":", "."), "holder")
        maker = ast.parse("type('', (), {'v': property(lambda _: value)})()", mode="eval").body
        for node in walk(maker):
            ast.copy_location(node, value)
            if isinstance(node, ast.Lambda):
                node.body = load(value.id)
        self.preamble.append(assign(holder, maker))
        return ast.Attribute(load(holder), "v", ast.Load())

    def declaration(self, node: ast.Global | ast.Nonlocal) -> ast.AST | None:
        declared = [v for v in self.scopes.declarations[node] if not isinstance(self.symbols.meaning(v), Module)]
        if any(m.node is node and m.scope is self.scopes.module for v in declared for m in v.mentions):
            return None  # it means nothing here, and would be an error inside a loader
        kept = [v for v in declared if v.is_global or self.symbols.meaning(v) is v]
        node.names = [self.symbols.name(variable) for variable in kept]
        return node if kept else None

    visit_Global = visit_Nonlocal = declaration

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.ExceptHandler | ast.pattern | Definition) and node in self.scopes.variables:
            setattr(node, name_field(node), self.symbols.name(self.scopes.variables[node]))
        return super().generic_visit(node)

    def an_import(self, node: Import) -> list[ast.stmt]:
        alias = node.names[0]
        source = alias.name if isinstance(node, ast.Import) else str(node.module)
        if source not in self.symbols.modules:
            return self.library_import(node, source)
        optional = node in self.context.optional_imports
        if isinstance(node, ast.ImportFrom) and f"{source}.{alias.name}" in self.symbols.modules and not optional:
            source += f".{alias.name}"
        result = [] if optional else self.context.run(source, node in self.certain)
        if alias.name == "*" or isinstance(self.symbols.meaning(self.scopes.variables[alias]), Module):
            return result
        return result + self.copy(node, optional)

    visit_Import = visit_ImportFrom = an_import

    def copy(self, node: Import, optional: bool) -> list[ast.stmt]:
        """`from hud import lives` => `lives = hud_lives`, unless the two are one variable."""
        original = self.symbols.imported(node)
        assert isinstance(original, Variable)
        owner = self.symbols.owners[original.scope]
        target = self.symbols.name(self.scopes.variables[node.names[0]])
        if constant := self.module_constant(owner, original.name):
            return [assign(target, constant)]
        if optional and not self.symbols.exists(original):
            return []
        source = self.symbols.name(self.existing(owner, original.name, node))
        if source == target:
            return []
        return [attempt(assign(target, load(source)), "NameError") if optional else assign(target, load(source))]

    def library_import(self, node: Import, library: str) -> list[ast.stmt]:
        alias = node.names[0]
        if alias.name == "*":  # its names follow one by one, but there may be none
            return [ast.Import([ast.alias(library)])]
        variable = self.scopes.variables[alias]
        name = self.symbols.name(variable)
        if isinstance(node, ast.Import) and "." in library and not alias.asname:
            top = library.partition(".")[0]
            node.names += [ast.alias(top, name)] * (name != top)
        elif name != variable.name:
            alias.asname = name
        if node in self.context.optional_imports:
            return [attempt(node, "ImportError")]
        text = ast.unparse(node)
        if isinstance(self.symbols.meaning(variable), LibraryName):
            if text in self.context.libraries:
                return []
            if node in self.certain:
                self.context.libraries.add(text)
        return [node]
