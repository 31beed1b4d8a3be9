"""Pack a game's models into one stream, and write it into the modules that ship."""

import ast
import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from py13k_builder.assets.kind import Packed
from py13k_builder.assets.mesh import DECODER, MESH, MODEL, RUNTIME, WHOLE_RUNTIME, Models
from py13k_builder.project.file_settings import idle_rules
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.project import Project
from py13k_builder.project.settings import FIT_FILE
from py13k_builder.project.stages import Stages
from py13k_builder.scan.module import Module
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources
from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.mesh.features import NONE
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import Program, Rewriter, clone, walk
from py13k_compressor.python.specialise import specialise

PLAIN_SHIPPED = ("py13k_compressor.mesh.",)
SHIPPED = *PLAIN_SHIPPED, "py13k_compressor.model.", "py13k_compressor.image.", WHOLE_RUNTIME, "py13k.renderer"
NODE_WORDS = "nodes", "pose", "turns"


def idle_entries(project: Project, models: Models) -> list[Problem]:
    advice = "Give the path as `mesh()` or `model()` does, from the project's folder."
    return list(idle_rules(project.config.rules("models"), models, "model", advice))


def idle_choices(project: Project, fit: Fit) -> list[Problem]:
    """A model that is there, but that this entry does not load, may be another script's."""
    advice = "Run `py13k build --fit` to choose again."
    gone = [file for file in fit if not os.path.isfile(project.root / file)]
    return [Problem(Origin(FIT_FILE), f"it has a choice for {file}, which is gone", advice) for file in gone]


def pack_models(models: Models, slots: list[Slot], sources: Sources, stages: Stages, *, fast: bool) -> Packed:
    """Each slot gets its model's index. The call for a model that was left out never runs."""
    if DECODER not in sources.modules:
        return Packed(sources)
    wholes = {file: each.whole.whole for file, each in models.items() if each.whole}
    shapes = {file: each.plain.shape for file, each in models.items() if each.plain}
    entries = [*((MODEL.role, file) for file in wholes), *((MESH.role, file) for file in shapes)]
    places = {entry: at for at, entry in enumerate(entries)}
    indices = {slot: places.get((slot.role, slot.request.file), len(entries)) for slot in slots}
    # Only the names are left of a runtime with no models, for the unused code that imports them.
    idle = [name for name, needed in ((RUNTIME, models), (WHOLE_RUNTIME, wholes)) if not needed]
    modules = {name: with_only_functions(each) if name in idle else each for name, each in sources.modules.items()}
    if not models:
        modules[DECODER] = replace(modules[DECODER], tree=specialise(clone(modules[DECODER].tree), NONE.switches()))
        return Packed(replace(sources, modules=modules), indices, RUNTIME if RUNTIME in modules else "")

    if wholes:
        from py13k_compressor.model.encode import pack_for_game

        asks = asks_for_nodes(sources)
        constants, costs = stages.run(pack_for_game, [*wholes.values()], [*shapes.values()], asks, fast=fast)
    else:
        stream = stages.run(cheapest, [*shapes.values()], fast=fast)
        constants, costs = stream.constants(), list(stream.shares)
    for name, module in modules.items():
        if name.startswith(SHIPPED if wholes else PLAIN_SHIPPED):
            modules[name] = replace(module, tree=specialise(clone(module.tree), constants))
    shares = dict.fromkeys(models, 0.0)
    for (_, file), cost in zip(entries, costs, strict=True):
        shares[file] += cost
    inline = None if fast else partial(with_indices_inlined, list(models))
    return Packed(replace(sources, modules=modules), indices, RUNTIME, shares, rewrite_program=inline)


def with_only_functions(module: Module) -> Module:
    functions: list[ast.stmt] = [clone(node) for node in module.tree.body if isinstance(node, ast.FunctionDef)]
    return replace(module, tree=ast.Module(functions, []))


def asks_for_nodes(sources: Sources) -> bool:
    """Whether the game's own code has any of the names that lead to them, as an attribute, a keyword or a string."""
    nodes = walk(*(module.tree for module in sources.modules.values() if not module.is_kit))
    words = (getattr(node, field, None) for node in nodes for field in ("attr", "arg", "value"))
    return any(isinstance(word, str) and word in NODE_WORDS for word in words)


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
