"""Hoist every module that can be, and say why the others cannot."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from py13k_builder.link.closure import Closure
from py13k_builder.link.dead_code import Live, live_code
from py13k_builder.link.escapes import Escape, escapes
from py13k_builder.link.fallback import Unhoistable, files_read, reflections
from py13k_builder.link.hoist import Hoister, Terms
from py13k_builder.link.import_graph import ImportGraph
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
    `trees` is the source to check it against, which lacks the branches that no Python would take.
    `unhoisted` leaves out the empty packages that the program has above those modules.
    """

    program: Program
    notes: tuple[Problem, ...]
    on_disk: bool
    keeps_lines: bool
    trees: Mapping[str, ast.Module]
    unhoisted: frozenset[str]


@dataclass(frozen=True)
class Layout:
    """What some fallbacks add up to. Two layouts that are equal give the same program."""

    unhoisted: frozenset[str]
    dead: tuple[tuple[str, int], ...]
    keeps_descriptions: bool
    live: Live = field(compare=False)
    notes: tuple[Problem, ...] = field(compare=False)


def link(sources: Sources, assets: Mapping[Slot, str | int], terms: Terms) -> Linked:
    """`assets` has the value for every slot. Each try may show that more must stay unhoisted, so it is tried again."""
    graph = ImportGraph(sources.modules)
    suspected = [*sources.fallbacks, *reflections(graph), *files_read(sources, graph)]
    fallbacks: list[Fallback] = []
    layout = laid_out(graph, terms, fallbacks, suspected)
    while True:
        live = replace(sources, modules=layout.live.modules)
        described = replace(terms, keeps_descriptions=layout.keeps_descriptions)
        try:
            hoister = Hoister(live, graph, assets, set(layout.unhoisted), described)
            program = hoister.program()
        except Unhoistable as error:
            fallbacks.append(error.fallback)
            layout = laid_out(graph, terms, fallbacks, suspected)
            continue
        found = [as_fallback(each, program, sources) for each in escapes(Index(program), hoister.context.doubts)]
        fallbacks += found
        earlier, layout = layout, laid_out(graph, terms, fallbacks, suspected) if found else layout
        if layout == earlier:
            on_disk, keeps_lines = any(f.on_disk for f in fallbacks), any(f.keeps_lines for f in fallbacks)
            trees = {name: layout.live.trees.get(name, module.tree) for name, module in sources.modules.items()}
            return Linked(program, layout.notes, on_disk, keeps_lines, trees, layout.unhoisted)


def laid_out(graph: ImportGraph, terms: Terms, fallbacks: list[Fallback], suspected: list[Fallback]) -> Layout:
    """Those of the `suspected` that are in live code are moved to the `fallbacks`, which may bring more to life."""
    while True:
        exposed = {name for each in fallbacks for name in each.modules or graph.modules}
        if terms.hoists and terms.shakes and not exposed.issuperset(graph.modules):
            live = live_code(graph, exposed & graph.indexes.keys(), terms.kept)
        else:
            live = Live(dict(graph.modules), {}, {})
        found = [each for each in suspected if live.has(each.module, each.node)]
        if not found:
            break
        fallbacks += found
        suspected[:] = [each for each in suspected if not live.has(each.module, each.node)]
    modules, keeps_lines, notes = live.modules, False, []
    closure = Closure(graph, modules)
    unhoisted: set[str] = set() if terms.hoists else set(modules)
    for fallback in fallbacks:
        names = modules.keys() & (fallback.modules or modules)
        added = closure.of(names) - unhoisted if names - unhoisted else set()
        if added or fallback.keeps_lines > keeps_lines:
            notes.append(note(fallback, [module for name, module in modules.items() if name in (added or names)]))
        unhoisted |= added
        keeps_lines |= fallback.keeps_lines
    keeps_descriptions = terms.keeps_descriptions or any(each.keeps_descriptions for each in fallbacks)
    dead = tuple((name, len(live.gaps.get(name, ()))) for name in modules)
    return Layout(frozenset(unhoisted), dead, keeps_descriptions, live, tuple(notes))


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
