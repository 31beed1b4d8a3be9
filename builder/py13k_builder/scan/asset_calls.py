"""Find the calls for assets, such as `mesh()`, and leave a slot for each one's packed data."""

import ast
from collections.abc import Sequence

from py13k_builder.project.finder import KIT
from py13k_builder.scan.module import Module
from py13k_builder.scan.slots import AssetCall, Request, Slot
from py13k_compressor.python.analysis.scopes import Scopes, Variable
from py13k_compressor.python.program import Rewriter, statements, walk


def exports(calls: Sequence[AssetCall]) -> list[str]:
    return [*sorted(call.name for call in calls), *(name for call in calls for name in call.types)]


def leave_slots(module: Module, calls: Sequence[AssetCall]) -> None:
    """`mesh("ship.obj")` => `mesh(<slot>)`, with the `mesh` that ships imported in its place."""
    names = exports(calls)
    imports = [node for node in statements(module.tree) if imported(node, names) is not None]
    if not imports or module.is_kit:
        return
    for node in imports:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            node.names = [ast.alias(name) for name in exports([call for call in calls if call.is_starred])]
    rewriter = SlotMaker(module, imports, calls)
    rewriter.visit(module.tree)
    futures = [at + 1 for at, node in enumerate(module.tree.body) if getattr(node, "module", "") == "__future__"]
    top = max(futures, default=int(ast.get_docstring(module.tree) is not None))
    module.tree.body[top:top] = rewriter.runtimes.values()


def imported(node: ast.stmt, known: list[str], alias: ast.alias | None = None) -> str | None:
    """Which export of py13k an import binds: "" for the package itself, and None for anything else."""
    match node:
        case ast.Import([ast.alias(name, asname)]) if name == KIT or (name.startswith(f"{KIT}.") and not asname):
            return ""
        case ast.ImportFrom(source, names) if source == KIT and (name := (alias or names[0]).name) in (*known, "*"):
            return name
    return None


class SlotMaker(Rewriter):
    def __init__(self, module: Module, imports: list[ast.stmt], calls: Sequence[AssetCall]) -> None:
        self.calls, self.exports = {call.name: call for call in calls}, exports(calls)
        self.types = {name: home for call in calls for name, home in call.types.items()}
        self.module = module
        self.imports = imports
        self.scopes = Scopes(module.tree)
        self.runtimes: dict[str, ast.stmt] = {}
        self.meanings: dict[Variable, str | None] = {}
        by_alias: dict[ast.AST, str | None] = {
            alias: imported(node, self.exports, alias) for node in imports for alias in getattr(node, "names", ())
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
            return node.attr if node.attr in self.exports and self.export(node.value) == "" else None
        return self.meanings.get(self.scopes.variables[node]) if isinstance(node, ast.Name) else None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node in self.imports else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = self.export(node.func)
        if name not in self.calls:
            return self.generic_visit(node)
        loader = self.calls[name]
        paths = [arg.value for arg in node.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        if node.keywords or not len(node.args) == len(paths) == len(loader.example):
            cause = f"{name}() needs {'its paths' if loader.example[1:] else 'one path'} written out, to be packed"
            raise self.module.error(node, cause, call_advice(self.calls[name]))
        call = self.module.problem(node, "", "")
        slots = [Slot(loader.role, Request(path, call.origin, call.quote)) for path in paths]
        data: list[ast.expr] = [ast.copy_location(ast.Constant(slot), node) for slot in slots]  # type: ignore[arg-type]
        if not loader.runtime:
            return data[0]
        return ast.copy_location(ast.Call(self.reference(*loader.runtime, node), data, []), node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        name = self.export(node) if isinstance(node, ast.expr) else None
        if name in self.calls:
            cause = f"{name} must be called directly, so that the build can see which files to pack"
            raise self.module.error(node, cause, call_advice(self.calls[name]))
        return self.reference(*self.types[name], node) if name in self.types else super().generic_visit(node)

    def reference(self, source: str, name: str, place: ast.AST) -> ast.expr:
        local = f"_py13k_{name}"
        statement = ast.ImportFrom(source, [ast.copy_location(ast.alias(name, local), place)], 0)
        self.runtimes.setdefault(local, ast.copy_location(statement, place))
        return ast.copy_location(ast.Name(local, ast.Load()), place)


def call_advice(call: AssetCall) -> str:
    paths = ", ".join(f'"{path}"' for path in call.example)
    return f"Call it with plain strings, as in {call.name}({paths})."


def slots(module: Module) -> list[Slot]:
    found = [node for node in walk(module.tree) if isinstance(getattr(node, "value", None), Slot)]
    return [node.value for node in sorted(found, key=lambda n: (n.lineno, n.col_offset))]  # type: ignore[attr-defined]
