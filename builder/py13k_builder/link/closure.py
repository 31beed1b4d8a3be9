"""Which other modules must stay unhoisted along with some, so that imports only go from hoisted code to unhoisted."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from py13k_builder.link.fallback import imports_of
from py13k_builder.link.import_graph import Global, ImportGraph
from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_compressor.python.program import statements


class Closure:
    """The `__init__.py` above an unhoisted module can still be hoisted, and leaves an empty package in its place."""

    def __init__(self, graph: ImportGraph, modules: Mapping[str, Module]) -> None:
        self.graph = graph
        self.modules = modules

    def of(self, names: Iterable[str]) -> set[str]:
        found = list(dict.fromkeys(names))
        seen = set(found)
        for name in found:
            new = sorted(self.modules.keys() & set(self.needed_by(name)) - seen)
            found += new
            seen.update(new)
        return seen

    def needed_by(self, name: str) -> Iterator[str]:
        module, above = self.modules[name], lineage(name)[:-1]
        yield from (other for other in self.modules if other.startswith(f"{name}."))
        yield from lineage(module.package) if name == MAIN else ()
        for package, inner in zip(above, lineage(name)[1:], strict=True):
            if not self.can_be_empty(package, inner.rpartition(".")[2]):
                yield package
        for statement in statements(module.tree):
            paths = imports_of(statement)
            if isinstance(statement, ast.ImportFrom):
                # The packages above this module have been started by whoever imported it, and are only passed through.
                last = next((each for each in reversed(paths) if each in self.modules), None)
                paths = [each for each in paths if each not in above or each == last]
            yield from paths

    def can_be_empty(self, package: str, inner: str) -> bool:
        """Whether the only way from a package to one of its modules is `from package import inner`."""
        index = self.graph.indexes.get(package)
        if not index or package in lineage(self.modules[MAIN].package) or (package, inner) in self.looked_into:
            return False
        if (package, "*") in self.looked_into or any(self.graph.setters(each, inner) for each in self.starred(package)):
            return False
        variable = index.hoisted.variables.get(inner)
        paths = {index.path_of(each) for each in self.graph.setters(package, inner)}
        return not variable or paths == {f"{package}.{inner}"}

    def starred(self, package: str) -> list[str]:
        found = [package]
        for each in found:
            found += [source for source in self.graph.stars[each] if source not in found]
        return found[1:]

    @cached_property
    def looked_into(self) -> set[Global]:
        """What is taken from a package as an attribute, as `game.hud` is after `import game.hud`, or by a star."""
        found: set[Global] = set()
        for name, index in self.graph.indexes.items():
            found.update((source, "*") for source in self.graph.stars[name])
            for node in index.all(ast.Attribute):
                found.update((owner, node.attr) for owner, own in self.graph.meanings(node.value, name) if not own)
            for path in (each for statement in index.all(ast.Import) for each in imports_of(statement)):
                package, _, inner = path.rpartition(".")
                found.add((package, inner))
        return found


def empty_packages(unhoisted: Iterable[str]) -> list[str]:
    """Those that Python needs in order to import the unhoisted modules, though their own code is hoisted."""
    names = list(unhoisted)
    return [each for each in dict.fromkeys(each for name in names for each in lineage(name)) if each not in names]
