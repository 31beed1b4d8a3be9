"""Pack a game's models into one stream, and write it into the modules that ship."""

import ast
import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from py13k_builder.assets.kind import Packed
from py13k_builder.assets.mesh import DECODER, RUNTIME
from py13k_builder.assets.mesh.load import LoadedModel
from py13k_builder.project.file_settings import idle_rules
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.project import Project
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources
from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import Program, Rewriter, clone
from py13k_compressor.python.specialise import specialise


def idle_entries(project: Project, models: Mapping[str, LoadedModel]) -> list[Problem]:
    advice = "Give the path as `mesh()` does, from the project's folder."
    return list(idle_rules(project.config.rules("models"), models, "model", advice))


def idle_choices(project: Project, fit: Fit) -> list[Problem]:
    """A model that is there, but that this entry does not load, may be another script's."""
    advice = "Run `py13k build --fit` to choose again."
    gone = [file for file in fit if not os.path.isfile(project.root / file)]
    return [Problem(Origin(FIT_FILE), f"it has a choice for {file}, which is gone", advice) for file in gone]


def pack_models(
    models: Mapping[str, LoadedModel], slots: list[Slot], sources: Sources, stages: Stages, *, fast: bool
) -> Packed:
    """Each slot gets its model's index. The call for a model that was left out never runs."""
    if RUNTIME not in sources.modules:
        return Packed(sources)
    files = list(models)
    indices = {slot: files.index(slot.request.file) if slot.request.file in files else len(files) for slot in slots}
    if not models:
        # Only the name is left, for the unused code that imports it.
        runtime = sources.modules[RUNTIME]
        tree = ast.Module([clone(node) for node in runtime.tree.body if isinstance(node, ast.FunctionDef)], [])
        return Packed(
            replace(sources, modules={**sources.modules, RUNTIME: replace(runtime, tree=tree)}), indices, RUNTIME
        )
    stream = stages.run(cheapest, [model.shape for model in models.values()], fast=fast)
    modules = dict(sources.modules)
    for name in DECODER, RUNTIME:
        tree = specialise(clone(modules[name].tree), stream.constants())
        modules[name] = replace(modules[name], tree=tree)
    shares, inline = (
        dict(zip(models, stream.shares, strict=True)),
        None if fast else partial(with_indices_inlined, files),
    )
    return Packed(replace(sources, modules=modules), indices, RUNTIME, shares, rewrite_program=inline)


def with_indices_inlined(files: list[str], program: Program) -> Program:
    """`ship = 0; mesh(ship)` => `mesh(0)`."""
    program = program.copy()
    indices = {}
    for statement in list(program.tree.body):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(int(index))) if program.origin(statement).file in files:
                indices[name] = index
                program.tree.body.remove(statement)
    Inliner(indices).visit(program.tree)
    return program


class Inliner(Rewriter):
    def __init__(self, indices: Mapping[str, int]) -> None:
        self.indices = indices

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.copy_location(ast.Constant(self.indices[node.id]), node) if node.id in self.indices else node
