"""Write a game's sounds into its code, and cut the player down to what they use."""

import ast
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from py13k_builder.assets.kind import Packed
from py13k_builder.assets.sound import PLAYER
from py13k_builder.assets.sound.load import check_call
from py13k_builder.assets.sound.numpy_use import has_numpy, is_players
from py13k_builder.assets.sound.song_cache import is_slow, stamps
from py13k_builder.project.project import Project
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources
from py13k_compressor.python.program import Program
from py13k_compressor.sound.features import PACKAGE, Sound, needs
from py13k_compressor.sound.notation import expression, notation


def pack_sounds(sounds: Mapping[str, Sound], slots: list[Slot], sources: Sources, project: Project) -> Packed:
    """Each slot gets a mark, which tree shaking keeps or drops. Those that are kept then become the sounds."""
    for slot in slots:
        if slot.request.file in sounds:
            check_call(slot.role, slot.request, sounds[slot.request.file])
    uses_numpy = has_numpy(sources)
    is_cached = project.config.caches and any(is_slow(sound, uses_numpy) for sound in sounds.values())
    features = needs(sounds.values(), uses_numpy=uses_numpy, is_cached=is_cached)
    modules = {}
    for name, module in sources.modules.items():
        last = name.rpartition(".")[2]
        if not is_players(name):
            modules[name] = module
        elif name == PLAYER or last in features.modules:
            modules[name] = replace(module, tree=features.specialised(last, module.tree))
    files = sorted({slot.request.file for slot in slots})
    marks = {file: f"\0{number}" for number, file in enumerate(files)}
    stamp = stamps(sounds, uses_numpy)
    values = {marks[file]: notation(sound, features, stamp.get(file, "")) for file, sound in sounds.items()}
    return Packed(
        replace(sources, modules=modules),
        {slot: marks[slot.request.file] for slot in slots},
        PACKAGE,
        dict.fromkeys(sounds, 0),  # each has a statement of its own, and is charged for that
        rewrite_program=partial(with_sounds, files, values),
    )


def with_sounds(files: list[str], values: Mapping[str, object], program: Program) -> Program:
    """`jump = "\\0" "1"` => `jump = 1, 440, 0.1`."""
    program = program.copy()
    for statement in (statement for tree in program.trees for statement in tree.body):
        match statement:
            case ast.Assign(_, ast.Constant(str(mark))) if mark in values and program.origin(statement).file in files:
                statement.value = expression(values[mark])
                for node in ast.walk(statement.value):
                    ast.copy_location(node, statement)
    return program
