"""Gather a game's modules and assets, and say what could not be found without running it."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.finder import Finder, is_available
from py13k_builder.project.project import Project
from py13k_builder.project.stages import observe
from py13k_builder.project.stamps import lately, tree_stamp
from py13k_builder.scan.asset_calls import slots
from py13k_builder.scan.hidden_imports import runs_a_file
from py13k_builder.scan.mentions import Mentions
from py13k_builder.scan.module import Module
from py13k_builder.scan.package_entry import package_advice
from py13k_builder.scan.scanner import Fallback, Scanner
from py13k_builder.scan.search_path import PathChange
from py13k_builder.scan.slots import AssetCall, Slot
from py13k_builder.scan.typing_aids import drop_typing_aids
from py13k_compressor.problems import Problem

LIBRARY_ADVICE = "Check its spelling. If it is a library, install it, as players must: libraries are never packed."


@dataclass(frozen=True)
class Sources:
    """Every module that the entry can import, by name, and every asset that they ask for.

    With `needs_path`, what is on `sys.path` matters beyond finding these modules.
    With `by_path`, the game may reach Python files in ways that cannot be followed, so the others are bundled too.
    `missing` has the modules that are imported from the game's packages, and are not there.
    `packed_files` has all that went into the assets, such as materials and includes, once they are loaded.
    """

    modules: dict[str, Module]
    slots: tuple[Slot, ...]
    warnings: tuple[Problem, ...]
    fallbacks: tuple[Fallback, ...]
    path_changes: tuple[PathChange, ...]
    needs_path: bool
    mentions: Mentions
    by_path: bool
    missing: frozenset[str] = frozenset()
    packed_files: frozenset[str] = frozenset()

    def module_in(self, file: str) -> Module:
        """The module that was read from a file. An entry that only calls a function has that function's file too."""
        return max(self.modules.values(), key=lambda module: (module.file == file, module.source_bytes))


def scan(project: Project, calls: Sequence[AssetCall]) -> Sources:
    """A folder that is added to `sys.path` can matter to an import that was read earlier, so the scan starts again."""
    search, runs_files = project.search, False
    while True:
        scanner = Scanner(project, calls, search, runs_files)
        scanner.start()
        folders = [folder for change in scanner.changes for folder in change.folders or ()]
        inside = [folder for folder in folders if folder.is_relative_to(project.root) and observe(Path.is_dir, folder)]
        for folder in set(inside) - set(search):  # it may be hidden, or a tool's
            observe(tree_stamp, folder, lately(), (), project.output)
        by_path = list(reasons_to_run_by_path(scanner))
        if not set(inside) <= set(search):
            search = tuple(dict.fromkeys((*search, *inside)))
        elif by_path and not runs_files:
            runs_files = True
        else:
            break
    modules = scanner.modules.values()
    if not by_path:
        drop_typing_aids(modules)
    return Sources(
        scanner.modules,
        tuple(slot for module in modules for slot in slots(module)),
        (*scanner.warnings, *unknown_libraries(scanner, bool(by_path))),
        (*by_path, *scanner.fallbacks),
        tuple(scanner.changes),
        needs_path(scanner),
        Mentions(modules),
        bool(by_path),
        frozenset(scanner.missing),
    )


def kept_names(project: Project, sources: Sources) -> frozenset[str]:
    keep = {name.rpartition(".")[2] for name in project.config.items("keep") or ()}
    return frozenset(keep.union(*(module.kept_names() for module in sources.modules.values())))


def needs_path(scanner: Scanner) -> bool:
    """A folder that only supplied modules is idle once they are hoisted. Any other use of the path still matters."""
    if any(name not in scanner.modules and not is_available(name) for name in scanner.sites):
        return True
    files = [scanner.project.root / module.file for module in scanner.modules.values() if not module.is_kit]
    supplying = {folder for file in files for folder in file.parents}
    return any(change.folders is None or not supplying.issuperset(change.folders) for change in scanner.changes)


def reasons_to_run_by_path(scanner: Scanner) -> Iterator[Fallback]:
    for module in scanner.modules.values():
        if node := runs_a_file(module):
            yield Fallback(module, node, "this may run a Python file by its path", on_disk=True)
    for change in (change for change in scanner.changes if change.is_change):
        for name in scanner.sites:
            is_lost = name not in scanner.modules and name not in sys.stdlib_module_names and scanner.lies_within(name)
            is_unsure = change.folders is None and len([f for f in scanner.python_files if f.stem == name]) > 1
            if is_lost or is_unsure or scanner.finder.is_contested(name, change.folders or ()):
                cause = f"only running this would tell where `{name}` is found"
                yield Fallback(change.module, change.statement, cause, on_disk=True)


def has_module(folder: Path, name: str) -> bool:
    return folder.is_dir() and bool(Finder((folder,)).find(name))


def unknown_libraries(scanner: Scanner, by_path: bool) -> Iterator[Problem]:
    """Only a warning, because the machine that builds a game need not be able to run it."""
    outside = [(c, f) for c in scanner.changes for f in c.folders or () if not f.is_relative_to(scanner.project.root)]
    for name, sites in scanner.sites.items():
        if name in scanner.modules or is_available(name) or (by_path and scanner.lies_within(name)):
            continue
        for change, folder in outside:
            if observe(has_module, folder, name):
                cause = f"`{name}` is found through this folder, which is outside the project"
                raise change.module.error(change.statement, cause, "Build a folder that holds both, with --entry.")
        # A game can do without what it imports in a `try`.
        for module, node in [(module, node) for module, node in sites if not module.is_optional(node)][:1]:
            if name == scanner.project.root.name and (scanner.project.root / "__init__.py").exists():
                cause = f"`{name}` is the folder being built, so it cannot be imported from inside"
                raise module.error(node, cause, package_advice(scanner.project))
            cause = f"`{name}` is not in the project, and is not installed"
            yield module.problem(node, cause, LIBRARY_ADVICE)
