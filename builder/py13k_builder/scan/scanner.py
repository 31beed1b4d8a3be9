"""Walk the imports, from the entry."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from py13k_builder.project.files import Files
from py13k_builder.project.finder import BUILDER, KIT, Finder, Place, is_available, part_name
from py13k_builder.project.listing import DEVELOPERS_FOLDERS, is_excluded_by_name, python_files
from py13k_builder.project.project import ENTRY_ADVICE, Project
from py13k_builder.scan.asset_calls import exports, leave_slots
from py13k_builder.scan.hidden_imports import imports_by_name
from py13k_builder.scan.kit_checks import CheckRemover
from py13k_builder.scan.module import MAIN, AboveTopError, ImportFailure, Module, lineage, listed_names, parse_module
from py13k_builder.scan.package_entry import package_advice
from py13k_builder.scan.python_2 import python_2_imports
from py13k_builder.scan.search_path import PathChange, path_changes
from py13k_builder.scan.slots import AssetCall
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.python.analysis.scopes import Scopes
from py13k_compressor.python.analysis.texts import ANYTHING
from py13k_compressor.python.program import statements

SOURCES = (".c", ".cpp", ".pxd", ".pyi", ".pyx")  # Python imports none of these


@dataclass(frozen=True)
class Fallback:
    """Why some modules must stay modules: all of them, if `modules` is None. `on_disk`, they must be real files too."""

    module: Module
    node: ast.AST
    cause: str
    modules: frozenset[str] | None = None
    on_disk: bool = False
    keeps_descriptions: bool = False  # docstrings and annotations
    keeps_lines: bool = False


def imported_name(node: ast.Import | ast.ImportFrom) -> str:
    return str(node.module) if isinstance(node, ast.ImportFrom) else node.names[0].name


class Scanner:
    def __init__(
        self, project: Project, calls: Sequence[AssetCall], search: tuple[Path, ...], runs_files: bool
    ) -> None:
        self.project, self.calls = project, calls
        self.runs_files = runs_files
        self.finder = Finder(search)
        self.modules: dict[str, Module] = {}
        self.sites: dict[str, list[tuple[Module, ast.stmt]]] = {}
        self.changes: list[PathChange] = []
        self.fallbacks: list[Fallback] = []
        self.warnings: list[Problem] = []
        self.missing: set[str] = set()
        self.is_guessing = False

    @cached_property
    def python_files(self) -> list[Path]:
        return [self.project.root / name for name in python_files(self.project)]

    def start(self) -> None:
        entry = self.project.entry
        package = "" if entry.function else entry.module.rpartition(".")[0]
        for name in lineage(entry.module if entry.function else package):
            self.load(name)
        if entry.function:
            self.call_function()
        else:
            self.add(self.read(entry.file, MAIN, package))
        self.is_guessing = True
        done: set[str] = set()
        while pending := [module for module in self.modules.values() if module.name not in done]:
            for module in pending:
                done.add(module.name)
                for node, names in imports_by_name(module):
                    self.load_matching(names, module, node)

    def call_function(self) -> None:
        entry = self.project.entry
        owner = self.modules[entry.module]
        has_star = any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(owner.tree))
        if not has_star and not Scopes(owner.tree).global_variable(entry.function).bindings:
            raise entry.setting.error(f"{owner.file} has no function `{entry.function}`", ENTRY_ADVICE)
        text = f"from {entry.module} import {entry.function}; {entry.function}()"
        self.add(Module(MAIN, "", owner.file, (), parse_module(text.encode(), MAIN, "", owner.file).tree))

    def read(self, path: Path, name: str, package: str, *, is_kit: bool = False) -> Module:
        root = self.project.root
        file = part_name(path) if is_kit else path.relative_to(root).as_posix()
        try:
            data = path.read_bytes() if is_kit else Files(root).read(file)
        except OSError as error:
            advice = "Keep the game's modules in its own folder, as readable files rather than links."
            raise InputError(Origin(file), f"cannot read it: {error.strerror}", advice) from None
        try:
            return parse_module(data, name, package, file, is_kit=is_kit, may_be_run=self.runs_files)
        except AboveTopError as error:
            problem = error.problem
            raise InputError(problem.origin, problem.cause, package_advice(self.project), problem.quote) from None

    def load(self, name: str) -> bool:
        """Add a module and all that it imports. False if it is not the project's or the kit's."""
        if name in self.modules:
            return True
        place: Place | None = self.finder.find(name)
        if not place:
            return False
        package = name if place.folder else name.rpartition(".")[0]
        if place.file:
            self.add(self.read(place.file, name, package, is_kit=place.is_kit))
        else:
            assert place.folder
            folder = part_name(place.folder) if place.is_kit else place.folder.relative_to(self.project.root).as_posix()
            self.add(Module(name, package, folder, (), ast.Module([], []), is_kit=place.is_kit))
        return True

    def load_matching(self, names: str, importer: Module, node: ast.AST) -> None:
        """Add every module that an import by string could mean. One that cannot be read is left out, with a warning."""
        found = []
        for name in self.finder.names(self.python_files):
            place = self.finder.find(name)
            is_entry = place and place.file == self.project.entry.file and names != re.escape(name)
            is_tooling = names == ANYTHING and name.partition(".")[0] in (*DEVELOPERS_FOLDERS, "setup", "conftest")
            if place and not is_entry and not is_tooling and re.fullmatch(names, name):
                known = dict(self.modules)
                try:
                    found += [part for part in lineage(name) if self.load(part)]
                except InputError as error:
                    self.modules = known
                    advice = f"`{name}` is left out of the zip. To say that this is right, add it to `exclude`."
                    self.warnings.append(replace(error.problem, advice=advice))
        if found:
            self.fallbacks.append(Fallback(importer, node, "this imports by a name in a string", frozenset(found)))

    def add(self, module: Module) -> None:
        self.modules[module.name] = module
        self.changes += path_changes(module, self.project)
        if module.is_kit:
            CheckRemover().visit(module.tree)
        leave_slots(module, self.calls)
        for dead in python_2_imports(module):
            if self.finder.find(imported_name(dead).partition(".")[0]):
                ImportFailure(dead).visit(module.tree)
        for node in list(statements(module.tree)):
            match node:
                case ast.Import() | ast.ImportFrom() if self.is_withheld(module, node):
                    pass
                case ast.Import() | ast.ImportFrom() if self.is_implicitly_relative(module, node):
                    ImportFailure(node).visit(module.tree)
                case ast.Import([alias]):
                    self.follow(alias.name, module, node)
                case ast.ImportFrom(str(source), [alias]) if self.follow(source, module, node):
                    for name in self.star_members(source) if alias.name == "*" else [alias.name]:
                        if not self.load(f"{source}.{name}") and source == KIT:
                            advice = f"It has {', '.join(exports(self.calls))}, and the kit's modules."
                            raise module.error(node, f"py13k has no `{name}`", advice)
                        if f"{source}.{name}" not in self.modules and self.modules[source].package == source:
                            self.lacks(f"{source}.{name}", module, node)

    def lacks(self, name: str, importer: Module, node: ast.stmt) -> None:
        """`from . import fast` in a `try` may mean a module that has no source."""
        if name.rpartition(".")[0] != KIT and importer.is_optional(node):
            self.missing.add(name)
            if self.may_be_compiled(name):
                top = frozenset([name.partition(".")[0]])
                self.fallbacks.append(Fallback(importer, node, f"`{name}` may be a module that has no source", top))

    def is_withheld(self, importer: Module, node: ast.Import | ast.ImportFrom) -> bool:
        """`exclude` can name a module that the game tries to import, such as the developer's own settings."""
        name = f"{node.module}.{node.names[0].name}" if isinstance(node, ast.ImportFrom) else node.names[0].name
        places = map(self.finder.find, lineage(name)) if self.project.config.items("exclude") else ()
        files = (
            place.file.relative_to(self.project.root) for place in places if place and place.file and not place.is_kit
        )
        return any(is_excluded_by_name(self.project, file.as_posix()) for file in files) and importer.is_optional(node)

    def is_implicitly_relative(self, importer: Module, node: ast.Import | ast.ImportFrom) -> bool:
        """`try: from .hud import draw` / `except ImportError: from hud import draw` is for when a file is run alone."""
        name = imported_name(node)
        sibling = f"{importer.package}.{name}"
        if not importer.package or "." in name or self.runs_files or sibling not in self.modules:
            return False
        tries = [each for each in importer.tree.body if isinstance(each, ast.Try)]
        first = [s for each in tries if any(node in handler.body for handler in each.handlers) for s in each.body]
        paths = [f"{s.module}.{s.names[0].name}." for s in first if isinstance(s, ast.ImportFrom)]
        is_retried = any(path.startswith(f"{sibling}.") for path in paths)
        return is_retried and not self.finder.find(name) and not is_available(name)

    def star_members(self, source: str) -> list[str]:
        """The submodules that `from package import *` may import: any, if its `__all__` is computed."""
        listed = listed_names(self.modules[source])
        if not isinstance(listed, ast.AST):
            return listed or []
        every = self.finder.names(self.python_files)
        return [name.rpartition(".")[2] for name in every if name.rpartition(".")[0] == source]

    def follow(self, name: str, importer: Module, node: ast.stmt) -> bool:
        top, *inner = lineage(name)
        if top == BUILDER:
            raise importer.error(node, f"{BUILDER} never goes into a zip", "Use what the package `py13k` has.")
        if not self.is_guessing:
            self.sites.setdefault(top, []).append((importer, node))
        if top == MAIN or not self.load(top):
            return False
        for part in inner:
            if not self.load(part):
                if node in importer.tree.body and not self.is_guessing and not self.is_dynamic(top):
                    raise importer.error(
                        node, f"there is no module `{part}`", "Check its spelling, and its letter case."
                    )
                if self.may_be_compiled(part):
                    self.fallbacks.append(Fallback(importer, node, f"there is no module `{part}`", frozenset([top])))
                self.missing.add(part)
                return False
        return True

    def may_be_compiled(self, name: str) -> bool:
        """Whether a module with no source could be found all the same, as `fast.abi3.so` or in a namespace package."""
        package, _, last = name.rpartition(".")
        place = self.finder.find(package)
        if not place or not place.file or place.is_kit:
            return True
        files = place.folder.iterdir() if place.folder else ()
        return any(each.name.startswith(f"{last}.") and each.suffix not in SOURCES for each in files)

    def is_dynamic(self, top: str) -> bool:
        """A package can make up modules, as six does, or be a folder that shares its name with a library."""
        return top != KIT and any(word in line for line in self.modules[top].lines for word in ("modules", "__path__"))

    def lies_within(self, name: str) -> bool:
        """Whether some folder of the project, once on `sys.path`, would supply this module."""
        return any(name in (file.stem, file.parent.name) for file in self.python_files)
