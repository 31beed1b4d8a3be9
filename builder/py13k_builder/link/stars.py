"""Spell out `from module import *`."""

import ast
import subprocess
import sys
from collections.abc import Iterator

from py13k_builder.link.fallback import Unhoistable
from py13k_builder.project.stages import observe_library
from py13k_builder.scan.module import Module, lineage, listed_names
from py13k_compressor.python.analysis.scopes import Scopes
from py13k_compressor.python.naming.names import BUILTINS
from py13k_compressor.python.program import StatementRewriter, inherit, last_word, statements, walk

# Run apart from the build and without the project on its path, so that it can reach only installed libraries.
LIST_NAMES = """
import contextlib, importlib, sys
if sys.argv[1] == "pygame.locals":  # pygame does without these, which take most of its time to import
    sys.modules.update(numpy=None, pkg_resources=None)
with contextlib.redirect_stdout(sys.stderr):
    library = importlib.import_module(sys.argv[1])
    for submodule in sys.argv[2:]:
        with contextlib.suppress(ImportError):
            importlib.import_module(submodule)
print(*getattr(library, "__all__", [name for name in vars(library) if not name.startswith("_")]))
"""


def expand_stars(modules: dict[str, Module], unhoisted: set[str]) -> frozenset[ast.stmt]:
    """`from colours import *` => `from colours import *; from colours import RED`, for each name that is wanted.

    The star stays, to mark where the module runs. Gives the new imports that may find nothing, which is no error: a
    star takes only what exists at that moment, and a player's version of a library may have less than this one.
    """
    if not any(star_source(node) for module in modules.values() for node in statements(module.tree)):
        return frozenset()
    expander = Expander(modules, unhoisted)
    for module in modules.values():
        expander.visit(module.tree)
    return frozenset(expander.optional)


def wanted_names(modules: dict[str, Module], scopes: list[Scopes]) -> set[str]:
    """Every name that could mean a global: one that is used as such, imported, or looked up in a project's module."""
    nodes = [node for module in modules.values() for node in walk(module.tree)]
    aliases = [node for node in nodes if isinstance(node, ast.alias)]
    holders = {name.rpartition(".")[2] for name in modules} | {alias.asname for alias in aliases}
    return {
        *(name for each in scopes for name in each.module.variables),
        *(mention.name for each in scopes for mention in each.undecided),
        *(alias.name for alias in aliases),
        *(node.attr for node in nodes if isinstance(node, ast.Attribute) and last_word(node.value) in holders),
    }


def set_from_outside(modules: dict[str, Module]) -> Iterator[tuple[str, str]]:
    """`settings.screen = ...` => `settings`, `screen`."""
    for module in modules.values():
        imports = [node for node in statements(module.tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        paths = {
            node.names[0]: ".".join(filter(None, [getattr(node, "module", ""), node.names[0].name])) for node in imports
        }
        holders = {alias.asname or alias.name: path for alias, path in paths.items() if path in modules}
        for node in walk(module.tree) if holders else ():
            if (
                isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and ast.unparse(node.value) in holders
            ):
                yield holders[ast.unparse(node.value)], node.attr


def star_source(node: ast.stmt) -> str | None:
    return node.module if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else None


class Expander(StatementRewriter):
    def __init__(self, modules: dict[str, Module], unhoisted: set[str]) -> None:
        self.modules = modules
        self.optional: set[ast.stmt] = set()
        self.listed: set[str] = set()
        self.exports: dict[str, set[str]] = {}
        scopes = {name: Scopes(module.tree) for name, module in modules.items()}
        self.wanted = wanted_names(modules, list(scopes.values()))
        self.bound = {
            name: {variable.name for variable in each.module.variables.values() if variable.bindings}
            for name, each in scopes.items()
        }
        for name, attribute in set_from_outside(modules):
            self.bound[name].add(attribute)
        for module in modules.values():
            for node in statements(module.tree):
                if (source := star_source(node)) and source not in self.exports:
                    if not unhoisted.isdisjoint(lineage(source)):
                        raise Unhoistable(module, node, f"only running `{source}` would tell which names * brings in")
                    is_own, top = source in modules, modules.get(source.partition(".")[0])
                    if top and not is_own:
                        raise Unhoistable(module, node, f"there is no module `{source}`", top)
                    self.exports[source] = (self.own_names if is_own else self.library_names)(source, module, node)
        self.pass_on()

    def library_names(self, library: str, importer: Module, star: ast.stmt) -> set[str]:
        """A submodule that the program imports becomes one of its package's names."""
        imports = [node for m in self.modules.values() for node in statements(m.tree) if isinstance(node, ast.Import)]
        submodules = [node.names[0].name for node in imports if node.names[0].name.startswith(f"{library}.")]
        command = [sys.executable, "-P", "-X", "utf8", "-c", LIST_NAMES, library, *submodules]
        observe_library(library.partition(".")[0])
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
        if result.returncode:
            raise Unhoistable(
                importer, star, f"`{library}` cannot be imported here, to list the names that * brings in"
            )
        return set(result.stdout.decode(errors="replace").split())

    def own_names(self, name: str, importer: Module, star: ast.stmt) -> set[str]:
        listed = listed_names(self.modules[name])
        if isinstance(listed, ast.AST):
            raise Unhoistable(importer, star, f"the `__all__` of {self.modules[name].file} is computed")
        if listed is not None:
            self.listed.add(name)
            return set(listed)
        submodules = {other.rpartition(".")[2] for other in self.modules if other.rpartition(".")[0] == name}
        return public(self.bound[name] | submodules)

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
            if name in self.wanted or (source in self.listed and f"{source}.{name}" in self.modules)
        ]
        spelled: list[ast.stmt] = [
            ast.copy_location(ast.ImportFrom(source, [starred(name, node)], 0), node) for name in names
        ]
        if source not in self.modules:  # the program needs the library's name only if it has no other of the kind
            others = BUILTINS.union(*self.bound.values())
            self.optional.update(each for each, name in zip(spelled, names, strict=True) if name in others)
        elif source not in self.listed:
            self.optional.update(spelled)
        is_imported = source not in self.modules and not self.optional.issuperset(spelled)
        return spelled if is_imported else [node, *spelled]


def starred(name: str, star: ast.ImportFrom) -> ast.alias:
    """One of the names that a star stands for."""
    alias = inherit(ast.copy_location(ast.alias(name), star), star.names[0])
    vars(alias)["starred"] = name
    return alias


def public(names: set[str]) -> set[str]:
    return {name for name in names if not name.startswith("_")}
