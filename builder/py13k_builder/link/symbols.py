"""What each variable of each module becomes in the linked program."""

import ast
from collections.abc import Set
from dataclasses import dataclass

from py13k_builder.link.fallback import Unhoistable
from py13k_builder.link.order import ImportOrder
from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.assignment import Assignment
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import STEADY
from py13k_compressor.python.analysis.scopes import Binding, Definition, Mention, Variable, unbinds
from py13k_compressor.python.naming.names import BUILTINS
from py13k_compressor.python.program import Program, linked_name, statements, walk


@dataclass(frozen=True)
class LibraryName:
    """A library's module, or one name in it."""

    module: str
    name: str = ""


Meaning = Module | Variable | LibraryName
Import = ast.Import | ast.ImportFrom


class Symbols:
    """An import copies a value. Where that value can never change, the copy and the original can be one variable.

    So each variable is traced back through imports to where its values come from. With a single source that is set
    once, it means that source. Otherwise it means itself, and its imports become assignments.
    """

    def __init__(self, modules: dict[str, Module], unhoisted: set[str], optional: frozenset[ast.stmt]) -> None:
        self.modules = modules
        self.unhoisted = unhoisted
        self.steady = STEADY - unhoisted
        self.optional = optional
        indexes = {name: Index(Program(module.tree)) for name, module in modules.items()}
        self.scopes = {name: index.scopes[0] for name, index in indexes.items()}
        self.owners = {scope: modules[name] for name, scopes in self.scopes.items() for scope in scopes.all}
        self.imports: dict[ast.AST, Import] = {
            node.names[0]: node for m in modules.values() for node in statements(m.tree) if isinstance(node, Import)
        }
        self.order = ImportOrder(modules)
        # `import os.path` and `from pygame import *` set these under their own names, in every hoisted module.
        self.bare = {
            name for node in self.imports.values() for name in bare_names(node) if name not in modules
        } - BUILTINS
        plain = [
            s for module in modules.values() for s in module.tree.body if isinstance(s, Binding) and s not in optional
        ]
        self.unconditional = {node: s for s in plain for node in ([s] if isinstance(s, Definition) else walk(s))}
        # The statement around a `:=` may run without it.
        self.optional_stores = {node.target for index in indexes.values() for node in index.all(ast.NamedExpr)}
        self.meanings: dict[Variable, Meaning] = {}
        self.sure_stars: dict[Import, bool] = {}
        self.deleted_attributes = {
            n.attr for i in indexes.values() for n in i.all(ast.Attribute) if isinstance(n.ctx, ast.Del)
        }
        # These may be read before their imports have run.
        unsure = {node for node in optional if isinstance(node, ast.ImportFrom) and not self.star_finds(node)}
        self.early_reads = {node for index in indexes.values() for node in self.unset_reads(index, unsure)}
        assignments = [
            (node, module)
            for module in modules.values()
            for node in walk(module.tree)
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        ]
        # Until the meanings are known, `anything.lives = 0` might be setting some module's global.
        self.assigned_attributes = set[str]().union(*(index.changing for index in indexes.values()))
        self.set_from_outside = {
            self.member(owner, node.attr)
            for node, module in assignments
            if (owner := self.module_of(node.value, module))
        }

    def unset_reads(self, index: Index, unsure: Set[ast.stmt]) -> list[ast.AST]:
        assignment = Assignment(index, unsure)
        imported = {index.variables[alias] for alias in index.all(ast.alias) if alias in index.variables}
        reads = [m.node for variable in imported for m in variable.mentions if not m.binds]
        return [node for node in reads if isinstance(node, ast.Name) and not assignment.is_set(node)]

    def star_finds(self, node: ast.ImportFrom) -> bool:
        """Whether one of a star's names is sure to be there for it."""
        if node not in self.sure_stars:
            self.sure_stars[node] = False  # stars can go round in a circle
            source = self.imported(node)
            reader = self.owners[self.variable_of(node).scope]
            self.sure_stars[node] = not isinstance(source, Variable) or self.is_set_by(source, node, reader)
        return self.sure_stars[node]

    def variable_of(self, node: Import) -> Variable:
        return next(
            scopes.variables[node.names[0]] for scopes in self.scopes.values() if node.names[0] in scopes.variables
        )

    def setter(self, mention: Mention) -> ast.stmt | None:
        """The top-level statement that is sure to set a variable at this mention, if there is one."""
        is_sure = mention.binds and mention.node not in self.optional_stores
        return self.unconditional.get(mention.node) if is_sure else None

    def is_set_by(self, variable: Variable, statement: ast.stmt, reader: Module) -> bool:
        """Whether a global is there by the time that a statement, whose module has imported its own, can look."""
        if variable.name in self.deleted_attributes or any(unbinds(binding.node) for binding in variable.bindings):
            return False
        owner = self.owners[variable.scope].name
        for binding in variable.bindings:
            setter, star = self.setter(binding), self.imports.get(binding.node)
            if isinstance(star, ast.ImportFrom) and star in self.optional and star in self.order.places:
                setter = star if self.star_finds(star) else None
            if setter and binding.runs_once and self.order.has_run(setter, owner, statement, reader.name):
                return True
        return False

    def member(self, module: Module, name: str) -> Module | Variable:
        """`module.name`: a global if the module sets one, or else a submodule."""
        variable = self.scopes[module.name].global_variable(name)
        submodule = self.modules.get(f"{module.name}.{name}")
        if not submodule:
            return variable
        own = [binding for binding in variable.bindings if not self.leads_to(binding, submodule)]
        if not own:
            return submodule
        # `from .ship import ship` hides the submodule for good. After any other binding, it depends on the order.
        for binding in own:
            if not self.imports_from(binding, submodule.name):
                cause = f"`{name}` is both a variable of this package and the module {submodule.file}"
                raise Unhoistable(module, binding.node, cause)
        return variable

    def imports_from(self, binding: Mention, source: str) -> bool:
        node = self.imports.get(binding.node)
        return isinstance(node, ast.ImportFrom) and node.module == source

    def leads_to(self, start: Mention, submodule: Module) -> bool:
        """Whether this is `from game import hud`, or takes `hud` from a module in which nothing else sets it."""
        package, _, last = submodule.name.rpartition(".")
        bindings = [start]
        for binding in bindings:
            node = self.imports.get(binding.node)
            if not isinstance(node, ast.ImportFrom) or node.module not in self.modules:
                return False
            if (node.module, node.names[0].name) != (package, last):
                earlier = self.scopes[node.module].global_variable(node.names[0].name).bindings
                if not earlier:
                    return False
                bindings += [each for each in earlier if each not in bindings]
        return True

    def imported(self, node: Import) -> Meaning:
        """What an import statement binds, one step back."""
        alias = node.names[0]
        if isinstance(node, ast.ImportFrom):
            source, name = str(node.module), alias.name
        elif alias.asname and alias.name in self.modules:
            source, _, name = alias.name.rpartition(".")
        else:
            source, name = "", alias.name if alias.asname else alias.name.partition(".")[0]
        if not source:
            return self.modules.get(name) or LibraryName(name)
        is_own = source in self.modules and f"{source}.{name}" not in self.unhoisted
        return self.member(self.modules[source], name) if is_own else LibraryName(source, name)

    def trace(self, start: Variable) -> tuple[list[Variable], list[Module | LibraryName | Mention]]:
        """The variables that pass values on to `start`, and the places where those values begin."""
        passed = [start]
        sources: list[Module | LibraryName | Mention] = []
        for variable in passed:
            for found in self.one_step_back(variable):
                if isinstance(found, Variable):
                    if found not in passed:
                        passed.append(found)
                elif found not in sources:
                    sources.append(found)
        return passed, sources

    def one_step_back(self, variable: Variable) -> list[Meaning | Mention]:
        if not variable.bindings:  # in a package's __init__.py, it may be a submodule
            return [self.member(self.owners[variable.scope], variable.name)]
        return [self.imported(self.imports[b.node]) if b.node in self.imports else b for b in variable.bindings]

    def meaning(self, variable: Variable) -> Meaning:
        if variable not in self.meanings:
            self.meanings[variable] = self.decide(variable)
        return self.meanings[variable]

    def decide(self, variable: Variable) -> Meaning:
        passed, sources = self.trace(variable)
        module = next((source for source in sources if isinstance(source, Module)), None)
        if module:
            if len(sources) == 1 and not variable.scope.is_class:
                return module
            place = next((b for b in variable.bindings if b.node not in self.imports), variable.bindings[0])
            cause = f"`{variable.name}` holds the module {module.file}, and is used for more than reaching into it"
            raise Unhoistable(self.owners[variable.scope], place.node, cause, module)
        if len(sources) != 1 or any(self.can_change(each) for each in passed):
            return variable
        if any(mention.node in self.early_reads for mention in variable.mentions):
            return variable
        source = sources[0]
        if isinstance(source, Mention):
            return self.scopes[self.owners[source.scope].name].variables[source.node] if source.runs_once else variable
        assert isinstance(source, LibraryName)
        steady = source.module.partition(".")[0] in self.steady and source.name not in self.assigned_attributes
        return source if variable.is_global and (steady or not source.name) else variable

    def can_change(self, variable: Variable) -> bool:
        if variable.is_global:
            return variable.name in self.assigned_attributes or self.starts_as_builtin(variable)
        return variable.scope.is_class

    def starts_as_builtin(self, variable: Variable) -> bool:
        """A global with a builtin's name is that builtin until it is set, unless it is set before anything reads it."""
        if variable.name not in BUILTINS:
            return False
        if not variable.bindings or any(unbinds(binding.node) for binding in variable.bindings):
            return True
        first, *others = variable.mentions
        setter = self.setter(first)
        return not setter or any(self.unconditional.get(other.node) is setter for other in others)

    def exists(self, variable: Variable) -> bool:
        """Whether anything in the program could give a global a value."""
        return bool(variable.bindings) or variable in self.set_from_outside

    def module_of(self, node: ast.expr, within: Module) -> Module | None:
        """The project's module that an expression such as `game.hud` means, if any."""
        found: Meaning | None = None
        if isinstance(node, ast.Name):
            found = self.scopes[within.name].variables.get(node)
        elif isinstance(node, ast.Attribute) and (owner := self.module_of(node.value, within)):
            found = self.member(owner, node.attr)
        if isinstance(found, Variable):
            found = self.meaning(found)
        return found if isinstance(found, Module) else None

    def name(self, variable: Variable) -> str:
        """Each global gets a name that nothing else in the program has, so no local can hide it."""
        meaning = self.meaning(variable)
        assert not isinstance(meaning, Module)
        if isinstance(meaning, LibraryName):
            return linked_name(
                f"<{meaning.module}>" if meaning.name else f"<{meaning.module}.>",
                meaning.name or meaning.module.rpartition(".")[2],
            )
        if meaning.is_global and (self.exists(meaning) or meaning.name in self.bare):
            return linked_name(self.owners[meaning.scope].name, meaning.name)
        return meaning.name


def bare_names(node: Import) -> list[str]:
    alias = node.names[0]
    if isinstance(node, ast.ImportFrom):
        return [str(node.module).partition(".")[0]] if alias.name == "*" else []
    return [alias.name.partition(".")[0]] if "." in alias.name and not alias.asname else []
