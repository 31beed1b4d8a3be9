"""Spell out `from module import *`."""

import ast
import subprocess
import sys

from builder.scan.module import Module
from builder.scan.sources import listed_names
from compressor.python.program import Rewriter, statements
from compressor.python.scopes import Scopes

# Run apart from the build and without the project on its path, so that it can reach only installed libraries.
LIST_NAMES = """
import contextlib, importlib, sys
with contextlib.redirect_stdout(sys.stderr):
    library = importlib.import_module(sys.argv[1])
print(*getattr(library, "__all__", [name for name in vars(library) if not name.startswith("_")]))
"""


def expand_stars(modules: dict[str, Module], words: frozenset[str]) -> frozenset[ast.stmt]:
    """`from colours import *` => `from colours import *; from colours import RED`, for each name in `words`.

    The star stays, to mark where the module runs. Gives the new imports that may find nothing, which is no error:
    without `__all__`, a star takes only what exists at that moment.
    """
    expander = Expander(modules, words)
    for module in modules.values():
        expander.visit(module.tree)
    return frozenset(expander.optional)


def star_source(node: ast.stmt) -> str | None:
    return node.module if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else None


def library_names(library: str, importer: Module, node: ast.stmt) -> set[str]:
    result = subprocess.run([sys.executable, "-P", "-X", "utf8", "-c", LIST_NAMES, library], capture_output=True)
    if result.returncode:
        cause = f"`{library}` cannot be imported here, so the build cannot tell which names * brings in"
        raise importer.error(node, cause, "Install it beside py13k, or import the names one by one.")
    return set(result.stdout.decode(errors="replace").split())


class Expander(Rewriter):
    def __init__(self, modules: dict[str, Module], words: frozenset[str]) -> None:
        self.modules = modules
        self.words = words
        self.optional: set[ast.stmt] = set()
        self.listed: set[str] = set()
        self.exports: dict[str, set[str]] = {}
        for module in modules.values():
            for node in statements(module.tree):
                if (source := star_source(node)) and source not in self.exports:
                    self.exports[source] = (
                        self.own_names(source) if source in modules else library_names(source, module, node)
                    )
        self.pass_on()

    def own_names(self, name: str) -> set[str]:
        listed = listed_names(self.modules[name])
        if listed is not None:
            self.listed.add(name)
            return set(listed)
        bound = {
            word for word, variable in Scopes(self.modules[name].tree).module.variables.items() if variable.bindings
        }
        submodules = {other.rpartition(".")[2] for other in self.modules if other.rpartition(".")[0] == name}
        return public(bound | submodules)

    def pass_on(self) -> None:
        """A module also gives what its own stars gave it, and these can go round in a circle."""
        links = [
            (name, source)
            for name in self.exports
            if name in self.modules and name not in self.listed
            for node in statements(self.modules[name].tree)
            if (source := star_source(node))
        ]
        while any(public(self.exports[source]) - self.exports[name] for name, source in links):
            for name, source in links:
                self.exports[name] |= public(self.exports[source])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = star_source(node)
        if not source:
            return [node]
        names = [
            name
            for name in sorted(self.exports[source])
            if name in self.words or (source in self.listed and f"{source}.{name}" in self.modules)
        ]
        spelled: list[ast.stmt] = [
            ast.copy_location(ast.ImportFrom(source, [ast.copy_location(ast.alias(name), node)], 0), node)
            for name in names
        ]
        if source in self.modules and source not in self.listed:
            self.optional.update(spelled)
        return [node, *spelled]


def public(names: set[str]) -> set[str]:
    return {name for name in names if not name.startswith("_")}
