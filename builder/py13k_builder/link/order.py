"""The order in which modules' top levels run, as far as that is the same in every run."""

import ast
from functools import cache

from py13k_builder.link.fallback import imported_by, imports_of
from py13k_builder.scan.module import MAIN, Module, lineage
from py13k_compressor.python.program import statements


class ImportOrder:
    """`times` counts the top-level statements of the modules that nothing can import ahead of their turn."""

    def __init__(self, modules: dict[str, Module]) -> None:
        self.modules = modules
        self.bodies = {name: list(module.tree.body) for name, module in modules.items()}
        self.imported_by = {name: imported_by(module, modules) for name, module in modules.items()}
        self.reachable = cache(self.find_reachable)
        self.tops = {each: top for body in self.bodies.values() for top in body for each in (top, *statements(top))}
        self.places = {statement: at for body in self.bodies.values() for at, statement in enumerate(body)}
        self.first_imports = {name: self.find_first_imports(name) for name in modules}
        self.times: dict[ast.stmt, int] = {}
        self.started: set[str] = set()
        self.unordered: set[str] = set()
        if MAIN in modules:
            for name in (*lineage(modules[MAIN].package), MAIN):
                self.run(name)

    def find_reachable(self, name: str, package: str = "") -> set[str]:
        """The modules that importing this one may run, once a package has been started."""
        found, pending, started = {name}, [name], lineage(package)
        while pending:
            new = self.imported_by[pending.pop()].difference(found, started)
            found |= new
            pending += new
        return found

    def find_first_imports(self, name: str) -> dict[str, int]:
        """For each module, the first of this one's statements that may run it."""
        found = {name: 0}
        for at, top in enumerate(self.bodies[name]):
            for each in (each for statement in (top, *statements(top)) for each in imports_of(statement)):
                if each in self.modules and not f"{name}.".startswith(f"{each}."):
                    found = dict.fromkeys(self.reachable(each, self.modules[name].package), at) | found
        return found

    def run(self, name: str) -> None:
        if name in self.started or name not in self.modules:
            return
        self.started.add(name)
        for top in self.bodies[name]:
            for each in imports_of(top):
                self.run(each)
            for each in (each for statement in statements(top) for each in imports_of(statement)):
                self.unordered |= self.reachable(each) - self.started if each in self.modules else set()
            if name not in self.unordered:
                self.times[top] = len(self.times)

    def has_run(self, setter: ast.stmt, owner: str, statement: ast.stmt, reader: str) -> bool:
        """Whether one module's top-level statement is over by the time that another, which has imported it, looks."""
        top = self.tops[statement]
        if setter in self.times and top in self.times and self.times[setter] < self.times[top]:
            return True
        place = self.places[setter]
        return self.first_imports[owner].get(reader, place + 1) > place
