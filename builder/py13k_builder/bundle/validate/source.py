"""The variables of the source: what writes each, and what the imports copy from one to another."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache

from py13k_builder.bundle.validate.resolve import Access, Act, Place, Resolved, act_of


@dataclass(frozen=True)
class Imported:
    """A module, or one name in a module that is not hoisted. A builtin is a name in `builtins`."""

    module: str
    name: str = ""


Root = Place | Imported
"""Where a value begins, before any import copies it."""


class Source:
    """`places` gives the variables that a node means, `hud.lives` included, and `writes` the nodes that set each."""

    def __init__(self, trees: Mapping[str, ast.Module], unhoisted: Set[str]) -> None:
        self.unhoisted = unhoisted
        self.hoisted = trees.keys() - unhoisted
        self.trees = trees
        self.roots = cache(self.find_roots)
        self.parents: dict[ast.AST, ast.AST] = {}
        self.places: dict[ast.AST, tuple[Place, ...]] = {}
        self.acts: dict[ast.AST, Act] = {}
        self.writes: dict[Place, list[ast.AST]] = defaultdict(list)
        self.stars: dict[str, list[str]] = defaultdict(list)
        self.homes: dict[ast.AST, str] = {}
        self.top_level: set[ast.AST] = set()
        for name, tree in trees.items():
            resolved = Resolved(name, tree)
            self.parents |= resolved.parents
            self.homes |= dict.fromkeys(resolved.parents, name)
            for access in resolved.accesses:
                self.add(access)
        for node, parent in self.parents.items():
            if isinstance(node, ast.alias) and node.name == "*" and isinstance(parent, ast.ImportFrom):
                self.stars[self.homes[node]].append(str(parent.module))
        self.attributes = [node for node in self.parents if isinstance(node, ast.Attribute)]
        reached = {node: Place(owner, node.attr) for node in self.attributes if (owner := self.module_in(node.value))}
        for node, place in reached.items():
            self.places[node], self.acts[node] = (place,), act_of(node, self.parents[node])
            if self.acts[node] in (Act.WRITE, Act.UPDATE):
                self.writes[place].append(node)
        self.roots.cache_clear()

    def add(self, access: Access) -> None:
        self.places[access.node], self.acts[access.node] = access.places, access.act
        if access.act in (Act.WRITE, Act.UPDATE):
            self.writes[access.places[0]].append(access.node)
            if not access.block.parent:
                self.top_level.add(access.node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def runs_once(self, write: ast.AST) -> bool:
        return write in self.top_level and not any(isinstance(a, ast.For | ast.While) for a in self.ancestors(write))

    def module_in(self, node: ast.expr) -> str | None:
        """The hoisted module that an expression holds."""
        if isinstance(node, ast.Attribute):
            owner = self.module_in(node.value)
            place = Place(owner, node.attr) if owner else None
        else:
            place = self.places[node][0] if isinstance(node, ast.Name) else None
        match list(self.roots(place)) if place else []:
            case [Imported(module, "")] if module in self.hoisted:
                return module
        return None

    def copied_by(self, alias: ast.AST) -> Root | None:
        """What an import reads, one step back. None for any other write."""
        statement = self.parents[alias]
        if not isinstance(alias, ast.alias):
            return None
        if isinstance(statement, ast.ImportFrom):
            return self.member(str(statement.module), alias.name)
        package, _, last = alias.name.rpartition(".")
        if alias.asname and package in self.hoisted:
            return Place(package, last)
        return Imported(alias.name if alias.asname else alias.name.partition(".")[0])

    def member(self, module: str, name: str) -> Root:
        return Place(module, name) if module in self.hoisted else Imported(module, name)

    def behind(self, start: Place, writes: Callable[[Place], list[ast.AST]] | None = None) -> list[Place]:
        """A variable, and all those that imports copy into it. `writes` gives those that count, if not all do."""
        found = [start]
        for place in found:
            copied = [self.copied_by(write) for write in (writes(place) if writes else self.writes.get(place, ()))]
            if isinstance(place.home, str):
                stars = [each for each in self.stars.get(place.home, ()) if self.exports(each, place.name)]
                copied += [Place(module, place.name) for module in stars]
            found += [each for each in dict.fromkeys(copied) if isinstance(each, Place) and each not in found]
        return found

    def exports(self, module: str, name: str) -> bool:
        if module not in self.hoisted:
            return False
        for write in self.writes.get(Place(module, "__all__"), ()):
            return any(isinstance(node, ast.Constant) and node.value == name for node in ast.walk(self.parents[write]))
        return not name.startswith("_")

    def find_roots(self, start: Place) -> frozenset[Root]:
        """Empty if only a library's star, or the builtins, can give it a value."""
        found: set[Root] = set()
        for place in self.behind(start):
            copied = [self.copied_by(write) or place for write in self.writes.get(place, ())]
            found.update(each for each in copied if isinstance(each, Imported))
            if any(not isinstance(write, ast.alias) for write in self.writes.get(place, ())):
                found.add(place)
            submodule = f"{place.home}.{place.name}"
            if submodule in self.trees and all(each == place or self.only_leads_back(each, place) for each in copied):
                found.add(Imported(submodule))
        return frozenset(found)

    def only_leads_back(self, start: Root, end: Place) -> bool:
        """As where a package takes its own submodule from a module that took it from the package."""
        circle = self.behind(start) if isinstance(start, Place) else []
        writes = (write for place in circle for write in self.writes.get(place, ()))
        return end in circle and all(self.copied_by(write) in circle for write in writes)

    def fallbacks(self, start: Place) -> set[Imported]:
        """What a variable with no root could mean."""
        stars = [star for p in self.behind(start) if isinstance(p.home, str) for star in self.stars.get(p.home, ())]
        names = {place.name for place in self.behind(start)}
        return {Imported(module, name) for module in (*stars, "builtins") for name in names}
