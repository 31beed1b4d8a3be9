"""Walk the imports."""

import ast
from dataclasses import dataclass
from pathlib import Path

from builder.project import ENTRY_ADVICE, Project
from builder.scan.asset_calls import EXPORTS, Slot, leave_slots, slots
from builder.scan.finder import KIT, Finder, Place
from builder.scan.module import MAIN, Module, parse_module
from builder.scan.portability import (
    changes_import_path,
    is_available,
    is_optional,
    lies_within,
    portability_warnings,
    refuse_hidden_imports,
)
from compressor.problems import InputError, Origin, Problem
from compressor.python.program import statements
from compressor.python.scopes import Scopes
from py13k.unshipped.files import Files
from py13k.unshipped.isolation import TOOLCHAIN


@dataclass(frozen=True)
class Sources:
    """Every module that the entry can import, by name, and every asset that they ask for."""

    modules: dict[str, Module]
    slots: tuple[Slot, ...]
    warnings: tuple[Problem, ...]


def scan(project: Project) -> Sources:
    scanner = Scanner(project)
    scanner.start()
    modules = scanner.modules.values()
    warnings = [
        *scanner.unknown_libraries(),
        *(w for module in modules for w in portability_warnings(module, project.root)),
    ]
    return Sources(scanner.modules, tuple(slot for module in modules for slot in slots(module)), tuple(warnings))


def lineage(name: str) -> list[str]:
    """`a.b.c` => `a`, `a.b`, `a.b.c`: what importing it runs, in order."""
    words = name.split(".") if name else []
    return [".".join(words[: length + 1]) for length in range(len(words))]


def listed_names(module: Module) -> list[str] | None:
    """The module's `__all__`, or None if it has none."""
    mentions = Scopes(module.tree).global_variable("__all__").mentions
    for node in module.tree.body:
        match node:
            case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)) | ast.AnnAssign(
                ast.Name("__all__"), _, ast.List(items) | ast.Tuple(items)
            ) if len(mentions) == 1:
                names = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
                if len(names) == len(items):
                    return names
    if mentions:
        cause = "another module imports * from this one, so `__all__` must be one plain list of strings"
        raise module.error(mentions[-1].node, cause, "Write the list out, or import the names one by one.")
    return None


class Scanner:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.finder = Finder(project.search)
        self.modules: dict[str, Module] = {}
        self.libraries: dict[str, list[tuple[Module, ast.stmt]]] = {}

    def start(self) -> None:
        entry = self.project.entry
        package = "" if entry.function else entry.module.rpartition(".")[0]
        for name in lineage(entry.module if entry.function else package):
            self.load(name)
        if not entry.function:
            self.add(self.read(entry.file, MAIN, package))
            return
        owner = self.modules[entry.module]
        has_star = any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(owner.tree))
        if not has_star and not Scopes(owner.tree).global_variable(entry.function).bindings:
            raise entry.setting.error(f"{owner.file} has no function `{entry.function}`", ENTRY_ADVICE)
        caller = parse_module(
            f"from {entry.module} import {entry.function}; {entry.function}()".encode(), MAIN, "", owner.file
        )
        self.add(Module(MAIN, "", owner.file, (), caller.tree))

    def read(self, path: Path, name: str, package: str, *, is_kit: bool = False) -> Module:
        root = TOOLCHAIN if is_kit else self.project.root
        file = path.relative_to(root).as_posix()
        try:
            data = path.read_bytes() if is_kit else Files(root).read(file)
        except OSError as error:
            advice = "Keep the game's modules in its own folder, as readable files rather than links."
            raise InputError(Origin(file), f"cannot read it: {error.strerror}", advice) from None
        return parse_module(data, name, package, file, is_kit=is_kit)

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
            self.add(Module(name, package, name.replace(".", "/"), (), ast.Module([], []), is_kit=place.is_kit))
        return True

    def add(self, module: Module) -> None:
        self.modules[module.name] = module
        refuse_hidden_imports(module, self.finder)
        leave_slots(module)
        for node in statements(module.tree):
            match node:
                case ast.Import([alias]):
                    self.follow(alias.name, module, node)
                case ast.ImportFrom(str(source), [alias]) if self.follow(source, module, node):
                    for name in (listed_names(self.modules[source]) or []) if alias.name == "*" else [alias.name]:
                        self.refuse_unshipped(f"{source}.{name}", module, node)
                        if not self.load(f"{source}.{name}") and source == KIT:
                            advice = f"It has {', '.join(EXPORTS)}, and the kit's modules."
                            raise module.error(node, f"py13k has no `{name}`", advice)

    def follow(self, name: str, importer: Module, node: ast.stmt) -> bool:
        self.refuse_unshipped(name, importer, node)
        top, *inner = lineage(name)
        if top == MAIN or not self.load(top):
            self.libraries.setdefault(top, []).append((importer, node))
            return False
        for part in inner:
            if not self.load(part):
                raise importer.error(node, f"there is no module `{part}`", "Check its spelling, and its letter case.")
        return True

    def refuse_unshipped(self, name: str, importer: Module, node: ast.stmt) -> None:
        if f"{KIT}.unshipped" in lineage(name):
            raise importer.error(node, "py13k.unshipped never goes into a zip", "Use mesh(), program() and shader().")

    def unknown_libraries(self) -> list[Problem]:
        """Only a warning, because the machine that builds a game need not be able to run it."""
        moves_path = any(changes_import_path(module) for module in self.modules.values())
        unknown: dict[str, tuple[Module, ast.stmt]] = {}
        for name, sites in self.libraries.items():
            if not is_available(name):
                # A game can do without what it imports in a `try`, but not if its source would have found it.
                hidden = moves_path and lies_within(name, self.project.root)
                if site := next(((m, node) for m, node in sites if hidden or not is_optional(node, m)), None):
                    unknown[name] = site
        if self.project.root.name in unknown:
            module, node = unknown[self.project.root.name]
            cause = f"`{self.project.root.name}` is the folder being built, so it cannot be imported from inside"
            raise module.error(node, cause, f"Build the folder above it, with --entry {self.project.root.name}.")
        if unknown and moves_path:
            name, (module, node) = next(iter(unknown.items()))
            cause = f"cannot find `{name}`, and the build does not follow changes to sys.path"
            raise module.error(node, cause, "Import it by its full name from the project's folder.")
        return [
            module.problem(
                node,
                f"`{name}` is not in the project and is not installed, so it is not packed",
                "Check its spelling. If it is a library, players must install it.",
            )
            for name, (module, node) in unknown.items()
        ]
