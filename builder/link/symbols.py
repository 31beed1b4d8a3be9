"""What each variable of each module becomes in the linked program."""

import ast
from dataclasses import dataclass

from builder.link.fallback import Unjoinable, imported_by
from builder.scan.module import Module
from compressor.python.analysis.libraries import STEADY
from compressor.python.analysis.scopes import Binding, Definition, Mention, Scopes, Variable, unbinds
from compressor.python.naming.names import BUILTINS
from compressor.python.program import linked_name, statements, walk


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

    def __init__(self, modules: dict[str, Module], whole: set[str], optional: frozenset[ast.stmt]) -> None:
        self.modules = modules
        self.steady = STEADY - whole
        self.scopes = {name: Scopes(module.tree) for name, module in modules.items()}
        self.owners = {scope: modules[name] for name, scopes in self.scopes.items() for scope in scopes.all}
        self.imports: dict[ast.AST, Import] = {
            node.names[0]: node for m in modules.values() for node in statements(m.tree) if isinstance(node, Import)
        }
        self.imported_by = {name: imported_by(module, modules) for name, module in modules.items()}
        plain = [
            s for module in modules.values() for s in module.tree.body if isinstance(s, Binding) and s not in optional
        ]
        self.unconditional = {node: s for s in plain for node in ([s] if isinstance(s, Definition) else walk(s))}
        self.meanings: dict[Variable, Meaning] = {}
        assignments = [
            (node, module)
            for module in modules.values()
            for node in walk(module.tree)
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        ]
        # Until the meanings are known, `anything.lives = 0` might be setting some module's global.
        self.assigned_attributes = {node.attr for node, _ in assignments}
        self.set_from_outside = {
            self.member(owner, node.attr)
            for node, module in assignments
            if (owner := self.module_of(node.value, module))
        }

    def reachable(self, name: str) -> list[str]:
        """The modules that importing this one may run."""
        found = [name]
        for each in found:
            found += self.imported_by[each].difference(found)
        return found

    def member(self, module: Module, name: str) -> Module | Variable:
        """`module.name`: a global if the module sets one, or else a submodule."""
        variable = self.scopes[module.name].global_variable(name)
        submodule = self.modules.get(f"{module.name}.{name}")
        if not submodule:
            return variable
        own = [binding for binding in variable.bindings if not self.imports_from(binding, module.name, name)]
        if not own:
            return submodule
        # `from .ship import ship` hides the submodule for good. After any other binding, it depends on the order.
        for binding in own:
            if not self.imports_from(binding, submodule.name):
                cause = f"`{name}` is both a variable of this package and the module {submodule.file}"
                raise Unjoinable(module, binding.node, cause)
        return variable

    def imports_from(self, binding: Mention, source: str, name: str | None = None) -> bool:
        node = self.imports.get(binding.node)
        return isinstance(node, ast.ImportFrom) and node.module == source and name in (None, node.names[0].name)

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
        return self.member(self.modules[source], name) if source in self.modules else LibraryName(source, name)

    def trace(self, start: Variable) -> tuple[list[Variable], list[Module | LibraryName | Mention]]:
        """The variables that pass values on to `start`, and the places where those values begin."""
        passed = [start]
        sources: list[Module | LibraryName | Mention] = []
        for variable in passed:
            for found in self.one_step_back(variable):
                if isinstance(found, Variable):
                    passed += [found] * (found not in passed)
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
            raise Unjoinable(self.owners[variable.scope], place.node, cause, module)
        if len(sources) != 1 or any(self.can_change(each) for each in passed):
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
        setter = self.unconditional.get(first.node) if first.binds else None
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
        if meaning.is_global and self.exists(meaning):
            return linked_name(self.owners[meaning.scope].name, meaning.name)
        return meaning.name
