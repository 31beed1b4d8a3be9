"""Hoist every module that can be, and say why the others cannot."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from py13k_builder.link.escapes import Escape, escapes
from py13k_builder.link.fallback import Unhoistable, closure, files_read, reflections
from py13k_builder.link.hoist import Hoister, Terms
from py13k_builder.scan.module import Module
from py13k_builder.scan.scanner import Fallback
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import Problem
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import Program

MOST_NAMED = 4


@dataclass(frozen=True)
class Linked:
    """`notes` says which lines kept modules unhoisted. Those must be real files if `on_disk`.

    With `keeps_lines`, every statement must also stay as it is, on its own line.
    """

    program: Program
    notes: tuple[Problem, ...]
    on_disk: bool
    keeps_lines: bool


def link(sources: Sources, assets: Mapping[Slot, str | int], terms: Terms) -> Linked:
    """`assets` has the value for every slot. Each try may show that more must stay unhoisted, so it is tried again."""
    modules = sources.modules
    unhoisted: set[str] = set() if terms.hoists else set(modules)
    notes: list[Problem] = []
    on_disk = keeps_lines = False
    fallbacks = [*sources.fallbacks, *reflections(modules), *files_read(sources)]
    while True:
        for fallback in fallbacks:
            names = modules.keys() & (modules if fallback.modules is None else fallback.modules)
            added = closure(names, modules) - unhoisted if names - unhoisted else set()
            if added or fallback.keeps_lines > keeps_lines:
                notes.append(note(fallback, [module for name, module in modules.items() if name in (added or names)]))
            unhoisted |= added
            on_disk |= fallback.on_disk
            keeps_lines |= fallback.keeps_lines
            terms = replace(terms, keeps_descriptions=terms.keeps_descriptions or fallback.keeps_descriptions)
        try:
            hoister = Hoister(sources, assets, unhoisted, terms)
            program = hoister.program()
        except Unhoistable as error:
            fallbacks = [error.fallback]
            continue
        found = [as_fallback(each, program, sources) for each in escapes(Index(program), hoister.context.doubts)]
        fallbacks = [
            each
            for each in found
            if (each.modules or modules.keys()) - unhoisted
            or each.keeps_lines > keeps_lines
            or each.keeps_descriptions > terms.keeps_descriptions
        ]
        if not fallbacks:
            return Linked(program, tuple(notes), on_disk, keeps_lines)


def as_fallback(escape: Escape, program: Program, sources: Sources) -> Fallback:
    place = sources.module_in(program.origin(escape.node).file)
    unhoisted = frozenset([escape.module]) if escape.module in sources.modules else None
    return Fallback(
        place, escape.node, escape.cause, unhoisted, escape.keeps_lines, escape.keeps_descriptions, escape.keeps_lines
    )


def note(fallback: Fallback, modules: list[Module]) -> Problem:
    files = list(dict.fromkeys(module.file for module in modules if module.source_bytes)) or [modules[0].file]
    listed = ", ".join(files[:MOST_NAMED]) + (f" and {len(files) - MOST_NAMED} more" if files[MOST_NAMED:] else "")
    outcome = f"So these modules are not hoisted, which works but packs larger: {listed}."
    return fallback.module.problem(fallback.node, fallback.cause, outcome)
