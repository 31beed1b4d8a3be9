"""What a name may mean once imports are followed, before it is known which modules will be hoisted."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import Program

Global = tuple[str, str]
"""A module's name, and a name in it. With no second name, it is the module itself."""


class ImportGraph:
    """`indexes` has one for each of the game's own modules. Where an answer cannot be sure, it has too much."""

    def __init__(self, modules: Mapping[str, Module]) -> None:
        self.modules = modules
        self.indexes = {name: Index(Program(module.tree)) for name, module in modules.items() if not module.is_kit}
        self.stars = {
            name: [source for each in index.all(ast.alias) if each.name == "*" and (source := self.source(each, index))]
            for name, index in self.indexes.items()
        }
        self.behind = cache(self.find_behind)

    def source(self, alias: ast.alias, index: Index) -> str:
        """The game's module that a `from` takes a name from, if it does."""
        source = getattr(index.parents[alias], "module", "")
        return source if source in self.indexes else ""

    def setters(self, module: str, name: str) -> list[ast.AST]:
        variable = self.indexes[module].hoisted.variables.get(name)
        return [binding.node for binding in variable.bindings] if variable else []

    def copied_by(self, alias: ast.AST, module: str) -> Iterator[Global]:
        index = self.indexes[module]
        if isinstance(alias, ast.alias):
            if source := self.source(alias, index):
                yield source, alias.name
            elif (path := index.path_of(alias)) in self.indexes:
                package, _, last = path.rpartition(".")
                yield (package, last) if package else (path, "")

    def find_behind(self, start: Global) -> list[Global]:
        """A global, and all that imports may copy into it."""
        found = [start]
        for module, name in found:
            if name:
                steps = [each for node in self.setters(module, name) for each in self.copied_by(node, module)]
                steps += [(source, name) for source in self.stars[module]]
                if f"{module}.{name}" in self.indexes:
                    steps.append((f"{module}.{name}", ""))
                found += [each for each in dict.fromkeys(steps) if each not in found]
        return found

    def meanings(self, node: ast.AST, module: str) -> list[Global]:
        """The globals and modules that a name, or an expression such as `game.hud.lives`, may read."""
        starts: list[Global] = []
        if isinstance(node, ast.Attribute):
            starts = [(owner, node.attr) for owner, name in self.meanings(node.value, module) if not name]
        elif isinstance(node, ast.Name):
            variable = self.indexes[module].variables[node]
            if variable.is_global or variable.scope.is_class:
                starts = [(module, node.id)]
            if not variable.is_global:
                starts += [each for binding in variable.bindings for each in self.copied_by(binding.node, module)]
        return [each for start in starts for each in self.behind(start)]

    def definition(self, node: ast.expr, module: str) -> tuple[str, ast.AST] | None:
        """The module and the node that set what an expression reads, if only one place can."""
        places = self.meanings(node, module)
        own = self.indexes[module].variables.get(node)
        if (own and not own.is_global) or any(not name or name in self.changing for _, name in places):
            return None
        if any(self.has_foreign_star(home) for home, _ in places):
            return None
        found = self.origins(places)
        is_plain = not isinstance(node, ast.Attribute) or self.is_module(node.value, module)
        return found[0] if len(found) == 1 and is_plain else None

    def origins(self, places: list[Global]) -> list[tuple[str, ast.AST]]:
        """What sets some globals, other than by an import from the game's own modules."""
        setters = [(home, node) for home, name in dict.fromkeys(places) for node in self.setters(home, name)]
        return [(home, node) for home, node in setters if not any(self.copied_by(node, home))]

    def is_module(self, node: ast.expr, module: str) -> bool:
        """Whether an expression can be nothing but one of the game's modules."""
        places = self.meanings(node, module)
        own = self.indexes[module].variables.get(node)
        is_imported = (not own or own.is_global) and not self.origins(places)
        is_inside = not isinstance(node, ast.Attribute) or self.is_module(node.value, module)
        return is_imported and is_inside and any(not name for _, name in places)

    def has_foreign_star(self, module: str) -> bool:
        index = self.indexes[module]
        return index.has_star and sum(each.name == "*" for each in index.all(ast.alias)) > len(self.stars[module])

    def library(self, node: ast.expr, module: str) -> str:
        """As `Index.library`, but empty for all that another of the game's modules could have supplied."""
        path = self.indexes[module].library(node)
        if not path or path.partition(".")[0] in self.modules or path in self.patched:
            return ""
        while isinstance(node, ast.Attribute):
            node = node.value
        others = [place for place in self.meanings(node, module) if place[0] != module]
        own = self.indexes[module].library(node)
        is_same = all(self.indexes[home].path_of(each) == own for home, each in self.origins(others))
        return path if is_same and getattr(node, "id", "") not in self.changing else ""

    @cached_property
    def changing(self) -> set[str]:
        """The names that are set on a module from outside."""
        return {
            node.attr
            for module, index in self.indexes.items()
            for node in index.all(ast.Attribute)
            if not isinstance(node.ctx, ast.Load) and self.meanings(node, module)
        }

    @cached_property
    def patched(self) -> set[str]:
        return set[str]().union(*(index.patched for index in self.indexes.values()))
