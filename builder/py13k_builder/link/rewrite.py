"""Rewrite one module to live among the others: its globals get their linked names, and its imports dissolve."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from py13k_builder.link.escapes import Doubt
from py13k_builder.link.fallback import Unhoistable, imports_of
from py13k_builder.link.symbols import Import, LibraryName, Symbols
from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_builder.scan.slots import Slot
from py13k_compressor.python.analysis.scopes import Definition, Variable, name_field, unbinds
from py13k_compressor.python.program import Rewriter, inherit, linked_name, walk

# Only some systems, or some versions of Python, have these.
RARE_BUILTINS = ("WindowsError", "PythonFinalizationError")


@dataclass(frozen=True)
class Context:
    """What the rewriters of all modules share."""

    symbols: Symbols
    optional_imports: frozenset[ast.stmt]
    docstrings: dict[str, str | None]
    entry_file: str
    has_folder: bool
    slot_name: Callable[[Slot], str]
    # The statements that import a module, given whether the place is one that the program always passes, once,
    # and whether Python would wait for its package too, as `import a.b` does and `from a.b import c` does not.
    run: Callable[[str, bool, bool], list[ast.stmt]]
    # The library imports that have surely run so far.
    libraries: set[str] = field(default_factory=set)
    doubts: list[Doubt] = field(default_factory=list)


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def attempt(statement: ast.stmt, error: str) -> ast.Try:
    return ast.Try([statement], [ast.ExceptHandler(load(error), None, [ast.Pass()])], [], [])


class ModuleRewriter(Rewriter):
    """`always_runs` says that the module's own top level is a place that the program always passes."""

    def __init__(self, module: Module, context: Context, always_runs: bool) -> None:
        self.module = module
        self.context = context
        self.symbols = context.symbols
        self.scopes = context.symbols.scopes[module.name]
        self.certain = set(module.tree.body) if always_runs else set()
        self.preamble: list[ast.stmt] = []
        self.statements: list[ast.stmt] = []

    def visit(self, node: ast.AST) -> Any:
        """What replaces a node has that node's origin, unless it came from another module."""
        if isinstance(node, ast.stmt):
            self.statements.append(node)
            if self.module.name != MAIN and isinstance(node, Definition | ast.Assign):
                vars(node)["source_module"] = self.module.name
        result = super().visit(node)
        if isinstance(node, ast.stmt):
            self.statements.pop()
        for new in result if isinstance(result, list) else [result]:
            if new and not getattr(new, "lineno", 0):
                ast.copy_location(new, node)
        return result

    def rewritten(self) -> list[ast.stmt]:
        for mention in self.scopes.undecided:
            if self.symbols.exists(self.scopes.global_variable(mention.name)):
                cause = f"`{mention.name}` could be the class's own or the module's, depending on what has run"
                raise Unhoistable(self.module, mention.node, cause)
        for variable in list(self.scopes.module.variables.values()):
            is_deleted = self.symbols.starts_as_builtin(variable) and any(unbinds(b.node) for b in variable.bindings)
            if is_deleted or (variable.name in RARE_BUILTINS and variable.bindings):
                cause = f"`{variable.name}` is at times the builtin, and at times the module's own"
                raise Unhoistable(self.module, variable.bindings[0].node, cause)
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
            raise Unhoistable(self.module, node, f"the module {module.file} is used as a value", module)

    def refuse_private(self, node: ast.expr, name: str, owner: Module) -> None:
        is_private = name.startswith("__") and not name.endswith("__")
        if is_private and any(isinstance(statement, ast.ClassDef) for statement in self.statements):
            raise Unhoistable(self.module, node, f"in a class, Python takes `{name}` for another global", owner)

    def existing(self, module: Module, name: str, place: ast.AST) -> Variable:
        variable = self.symbols.member(module, name)
        assert isinstance(variable, Variable)
        if not self.symbols.exists(variable):
            makes_names_up = self.symbols.scopes[module.name].global_variable("__getattr__").bindings
            if place in self.certain and not makes_names_up and not name.endswith("__"):
                raise self.module.error(
                    place, f"{module.file} has no `{name}`", "Check its spelling, or define it there."
                )
            if name.endswith("__"):
                raise Unhoistable(self.module, place, f"this uses the `{name}` of the module {module.file}", module)
            raise Unhoistable(self.module, place, f"{module.file} has no `{name}`", module)
        is_store = isinstance(getattr(place, "ctx", None), ast.Store) and not self.is_updating()
        if self.symbols.starts_as_builtin(variable) and not is_store and not self.is_set(variable):
            cause = f"{module.file} may not have its own `{name}` yet, and the builtin would be found in its place"
            raise Unhoistable(self.module, place, cause, module)
        return variable

    def reference(self, variable: Variable, place: ast.AST, context: ast.expr_context) -> ast.Name:
        """Another module's global. If it may be unset, the error would be a different one, so that is noted."""
        name = inherit(ast.Name(self.symbols.name(variable), context), place)
        owner, root = self.symbols.owners[variable.scope], place
        while isinstance(root, ast.Attribute):
            root = root.value
        is_unimported = root in self.symbols.early_reads
        is_store = isinstance(context, ast.Store) and not self.is_updating()
        if is_unimported or not (is_store or self.is_set(variable)):
            self.context.doubts.append(Doubt(name, owner.name, is_unimported))
        return name

    def is_updating(self) -> bool:
        return isinstance(self.statements[-1], ast.AugAssign)

    def is_set(self, variable: Variable) -> bool:
        return self.symbols.is_set_by(variable, self.statements[-1], self.module)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        value: object = node.value
        return load(self.context.slot_name(value)) if isinstance(value, Slot) else node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        self.refuse_module_as_value(node)
        variable = self.scopes.variables[node]
        if variable.is_global:
            self.refuse_private(node, node.id, self.module)
        constant = self.module_constant(self.module, node.id) if variable.is_global else None
        return constant or inherit(ast.Name(self.symbols.name(variable), node.ctx), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """`hud.lives` => `hud_lives`."""
        owner = self.symbols.module_of(node.value, self.module)
        if not owner:
            return self.generic_visit(node)
        self.refuse_module_as_value(node)
        self.refuse_private(node, node.attr, owner)
        constant = self.module_constant(owner, node.attr)
        return constant or self.reference(self.existing(owner, node.attr, node), node, node.ctx)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        """Here a plain name would be the comprehension's own."""
        for target in walk(node.target):
            is_store = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
            if is_store and (owner := self.symbols.module_of(target.value, self.module)):  # type: ignore[attr-defined]
                raise Unhoistable(self.module, target, f"a comprehension sets a global of {owner.file}", owner)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        """A global cannot be annotated from another scope, and Python keeps no annotation of `hud.lives`."""
        was_attribute = isinstance(node.target, ast.Attribute)
        self.generic_visit(node)
        if not (was_attribute and isinstance(node.target, ast.Name)):
            return node
        return ast.Assign([node.target], node.value, lineno=0) if node.value else None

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
                node.body = value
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
        if source.partition(".")[0] not in self.symbols.modules:
            return self.library_import(node, source)
        is_unhoisted = not self.symbols.unhoisted.isdisjoint(imports_of(node))
        if is_unhoisted or source not in self.symbols.modules:
            package = [each for each in lineage(source) if each in self.symbols.modules][-1]
            ran = self.context.run(package, node in self.certain, True)
            if is_unhoisted:
                return ran + self.library_import(node, source)
            return ran + self.failure(node, "ModuleNotFoundError", package)
        optional = node in self.context.optional_imports
        needs_package = isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom) and f"{source}.{alias.name}" in self.symbols.modules and not optional:
            source, needs_package = f"{source}.{alias.name}", True
        result = [] if optional else self.context.run(source, node in self.certain, needs_package)
        if not optional and self.is_missing(node):
            return result + self.failure(node, "ImportError", source)
        if alias.name == "*" or isinstance(self.symbols.meaning(self.scopes.variables[alias]), Module):
            return result
        return result + self.copy(node, optional)

    visit_Import = visit_ImportFrom = an_import

    def is_missing(self, node: Import) -> bool:
        """Whether this tries for a name that its module is sure to lack."""
        if not isinstance(node, ast.ImportFrom) or node in self.certain or (name := node.names[0].name).endswith("__"):
            return False
        original = self.symbols.imported(node) if name != "*" else None
        if not isinstance(original, Variable) or self.symbols.exists(original):
            return False
        scopes = self.symbols.scopes[self.symbols.owners[original.scope].name]
        is_star = hasattr(node.names[0], "starred")
        return not is_star and not scopes.global_variable("__getattr__").bindings and self.module.is_optional(node)

    def failure(self, node: Import, error: str, owner: str) -> list[ast.stmt]:
        """`from .version import number` => `raise ModuleNotFoundError; number = None`, where there is no such file."""
        alias, kind = node.names[0], load(error)
        self.context.doubts.append(Doubt(kind, owner, is_unimported=False, is_missing=True))
        code: list[ast.stmt] = [ast.Raise(kind, None)]
        variable = self.scopes.variables[alias]
        meaning = self.symbols.meaning(variable)
        if meaning is variable or isinstance(meaning, LibraryName):  # it still makes the name a variable
            target = inherit(ast.Name(self.symbols.name(variable), ast.Store()), alias)
            code.append(ast.Assign([target], ast.Constant(None), lineno=0))
        return code

    def copy(self, node: Import, optional: bool) -> list[ast.stmt]:
        """`from hud import lives` => `lives = hud_lives`, unless the two are one variable."""
        original = self.symbols.imported(node)
        assert isinstance(original, Variable)
        owner = self.symbols.owners[original.scope]
        alias = node.names[0]
        target = inherit(ast.Name(self.symbols.name(self.scopes.variables[alias]), ast.Store()), alias)
        if constant := self.module_constant(owner, original.name):
            return [ast.Assign([target], constant, lineno=0)]
        if optional and not self.symbols.exists(original):
            return []
        self.existing(owner, original.name, node)
        is_set, is_same = self.is_set(original), self.symbols.name(original) == target.id
        if is_same and (is_set or optional):
            return []
        if optional and not is_set:
            value = inherit(load(self.symbols.name(original)), alias)
            return [attempt(ast.Assign([target], value, lineno=0), "NameError")]
        value = self.reference(original, alias, ast.Load())
        return [ast.Expr(value) if is_same else ast.Assign([target], value, lineno=0)]  # the read alone may fail

    def library_import(self, node: Import, library: str) -> list[ast.stmt]:
        alias = node.names[0]
        if alias.name == "*":  # its names follow one by one, but there may be none
            return [ast.Import([ast.alias(library)])]
        variable = self.scopes.variables[alias]
        name = self.symbols.name(variable)
        if isinstance(node, ast.Import) and "." in library and not alias.asname:
            top = library.partition(".")[0]
            if name != top:
                node.names = [ast.alias(library), inherit(ast.alias(top, name), alias)]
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
