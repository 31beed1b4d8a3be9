"""Find the calls to `mesh()`, `program()` and `shader()`, and leave a slot for each one's packed data."""

import ast
from dataclasses import dataclass
from typing import Literal

from py13k_compressor.python.analysis.scopes import Scopes, Variable
from py13k_compressor.python.program import Rewriter, statements, walk

from py13k_builder.assets.mesh.load import Request
from py13k_builder.project.finder import CODECS, KIT
from py13k_builder.scan.module import Module

AssetKind = Literal["model", "stage", "shader"]


@dataclass(frozen=True)
class Slot:
    """Stands in the tree, as the value of a constant, where a shader's packed text or a model's index will go."""

    kind: AssetKind
    request: Request


@dataclass(frozen=True)
class Loader:
    """How a function of py13k is called, and the (module, name) that takes what fills its slots in a zip."""

    kind: AssetKind
    example: tuple[str, ...]
    unpacker: tuple[str, str] | None


DECODER, RUNTIME = f"{CODECS}.mesh.decode", f"{CODECS}.mesh.runtime"
LOADERS = {
    "mesh": Loader("model", ("models/ship.obj",), (RUNTIME, "mesh")),
    "program": Loader("stage", ("shaders/ship.vert", "shaders/ship.frag"), (f"{KIT}.gpu", "Program")),
    "shader": Loader("shader", ("shaders/blur.frag",), None),
}
TYPES = {"Part": (DECODER, "Part")}
EXPORTS = (*LOADERS, *TYPES)


def leave_slots(module: Module) -> None:
    """`mesh("ship.obj")` => `mesh(<slot>)`, with the `mesh` that ships imported in its place."""
    imports = [node for node in statements(module.tree) if imported(node) is not None]
    if not imports or module.is_kit:
        return
    for node in imports:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            node.names = [ast.alias(name) for name in EXPORTS]
    rewriter = SlotMaker(module, imports)
    rewriter.visit(module.tree)
    futures = [at + 1 for at, node in enumerate(module.tree.body) if getattr(node, "module", "") == "__future__"]
    top = max(futures, default=int(ast.get_docstring(module.tree) is not None))
    module.tree.body[top:top] = rewriter.unpackers.values()


def imported(node: ast.stmt, alias: ast.alias | None = None) -> str | None:
    """Which export of py13k an import binds: "" for the package itself, and None for anything else."""
    match node:
        case ast.Import([ast.alias(name, asname)]) if name == KIT or (name.startswith(f"{KIT}.") and not asname):
            return ""
        case ast.ImportFrom(source, names) if source == KIT and (name := (alias or names[0]).name) in (*EXPORTS, "*"):
            return name
    return None


class SlotMaker(Rewriter):
    def __init__(self, module: Module, imports: list[ast.stmt]) -> None:
        self.module = module
        self.imports = imports
        self.scopes = Scopes(module.tree)
        self.unpackers: dict[str, ast.stmt] = {}
        self.meanings: dict[Variable, str | None] = {}
        by_alias: dict[ast.AST, str | None] = {
            alias: imported(node, alias) for node in imports for alias in getattr(node, "names", ())
        }
        for alias, meaning in by_alias.items():
            variable = self.scopes.variables[alias]
            self.meanings[variable] = meaning
            for binding in variable.bindings:
                if by_alias.get(binding.node) != meaning:
                    cause = f"`{variable.name}` is imported from py13k, and also set here"
                    raise module.error(binding.node, cause, "Give this one another name.")

    def export(self, node: ast.expr) -> str | None:
        """The name of the export of py13k that `node` means, if any."""
        if isinstance(node, ast.Attribute):
            return node.attr if node.attr in EXPORTS and self.export(node.value) == "" else None
        return self.meanings.get(self.scopes.variables[node]) if isinstance(node, ast.Name) else None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node in self.imports else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = self.export(node.func)
        if name not in LOADERS:
            return self.generic_visit(node)
        loader = LOADERS[name]
        paths = [arg.value for arg in node.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        if node.keywords or not len(node.args) == len(paths) == len(loader.example):
            cause = f"{name}() needs {'its paths' if loader.example[1:] else 'one path'} written out, to be packed"
            raise self.module.error(node, cause, call_advice(name))
        call = self.module.problem(node, "", "")
        slots = [Slot(loader.kind, Request(path, call.origin, call.quote)) for path in paths]
        data: list[ast.expr] = [ast.copy_location(ast.Constant(slot), node) for slot in slots]  # type: ignore[arg-type]
        if not loader.unpacker:
            return data[0]
        return ast.copy_location(ast.Call(self.reference(*loader.unpacker, node), data, []), node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        name = self.export(node) if isinstance(node, ast.expr) else None
        if name in LOADERS:
            cause = f"{name} must be called directly, so that the build can see which files to pack"
            raise self.module.error(node, cause, call_advice(name))
        return self.reference(*TYPES[name], node) if name in TYPES else super().generic_visit(node)

    def reference(self, source: str, name: str, place: ast.AST) -> ast.expr:
        local = f"_py13k_{name}"
        statement = ast.ImportFrom(source, [ast.copy_location(ast.alias(name, local), place)], 0)
        self.unpackers.setdefault(local, ast.copy_location(statement, place))
        return ast.copy_location(ast.Name(local, ast.Load()), place)


def call_advice(name: str) -> str:
    paths = ", ".join(f'"{path}"' for path in LOADERS[name].example)
    return f"Call it with plain strings, as in {name}({paths})."


def slots(module: Module) -> list[Slot]:
    found = [node for node in walk(module.tree) if isinstance(getattr(node, "value", None), Slot)]
    return [node.value for node in sorted(found, key=lambda n: (n.lineno, n.col_offset))]  # type: ignore[attr-defined]
