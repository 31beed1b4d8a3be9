"""Pack a game's models into one stream, and write it into the modules that ship."""

import ast
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace

from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.mesh.features import specialise
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import Program, Rewriter, clone

from py13k_builder.assets.mesh.load import LoadedModel, load_model
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.project import Project
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.scan.asset_calls import DECODER, RUNTIME, Slot
from py13k_builder.scan.sources import Sources


@dataclass(frozen=True)
class Stock:
    """`sources` have the stream in them. `shares` has each model that it holds, in order, and its part of the cost."""

    sources: Sources
    shares: Mapping[str, float]

    def index(self, slot: Slot) -> int:
        """What a slot's call passes to `stock.mesh`. The call for a model that was left out never runs."""
        files = [*self.shares]
        return files.index(slot.request.file) if slot.request.file in files else len(files)


def load_models(project: Project, sources: Sources, fit: Fit | None = None) -> dict[str, LoadedModel]:
    requests = {slot.request.file: slot.request for slot in reversed(sources.slots) if slot.kind == "model"}
    return {file: load_model(requests[file], Files(project.root), project.config, fit) for file in sorted(requests)}


def idle_entries(project: Project, models: Mapping[str, LoadedModel]) -> list[Problem]:
    """A misspelt path would otherwise leave its model at the defaults, unnoticed."""
    advice = "Give the path as `mesh()` does, from the project's folder."
    idle = [entry for entry in project.config.models if not any(map(entry.matches, models))]
    return [e.setting.error(f"the game loads no model `{e.pattern}`", advice).problem for e in idle]


def idle_choices(project: Project, fit: Fit) -> list[Problem]:
    """A model that is there, but that this entry does not load, may be another script's."""
    advice = "Run `py13k build --fit` to choose again."
    gone = [file for file in fit if not os.path.isfile(project.root / file)]
    return [Problem(Origin(FIT_FILE), f"it has a choice for {file}, which is gone", advice) for file in gone]


def stock_models(sources: Sources, models: Mapping[str, LoadedModel], *, fast: bool) -> Stock:
    if RUNTIME not in sources.modules:
        return Stock(sources, {})
    if not models:
        # Only the name is left, for the unused code that imports it.
        stock = sources.modules[RUNTIME]
        tree = ast.Module([clone(node) for node in stock.tree.body if isinstance(node, ast.FunctionDef)], [])
        return Stock(replace(sources, modules={**sources.modules, RUNTIME: replace(stock, tree=tree)}), {})
    stream = cheapest([model.shape for model in models.values()], fast=fast)
    modules = dict(sources.modules)
    for name in DECODER, RUNTIME:
        tree = specialise(clone(modules[name].tree), stream.features, HEADERS=stream.headers, DATA=stream.data)
        modules[name] = replace(modules[name], tree=tree)
    return Stock(replace(sources, modules=modules), dict(zip(models, stream.shares, strict=True)))


def files_in_use(program: Program) -> set[str]:
    """Each model's index is a global with the model's file as its origin, which goes if no surviving code loads it."""
    return {program.origin(statement).file for tree in program.trees for statement in tree.body}


def with_indices_inlined(program: Program, stock: Stock) -> Program:
    """`ship = 0; mesh(ship)` => `mesh(0)`."""
    if not stock.shares:
        return program
    program = program.copy()
    indices = {}
    for statement in list(program.tree.body):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(int(index))) if (
                program.origin(statement).file in stock.shares
            ):
                indices[name] = index
                program.tree.body.remove(statement)
    Inliner(indices).visit(program.tree)
    return program


class Inliner(Rewriter):
    def __init__(self, indices: Mapping[str, int]) -> None:
        self.indices = indices

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.copy_location(ast.Constant(self.indices[node.id]), node) if node.id in self.indices else node
