"""Run the rewrites, in an order in which each opens the way for the next."""

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.mangle_safety import MangleSafety, Surroundings
from py13k_compressor.python.program import Program
from py13k_compressor.python.rewrite.constants import inline_constants, split_constants
from py13k_compressor.python.rewrite.entry import drop_main_guard
from py13k_compressor.python.rewrite.fields import blank_fields
from py13k_compressor.python.rewrite.fold import fold
from py13k_compressor.python.rewrite.imports import drop_unread_imports, gather_imports
from py13k_compressor.python.rewrite.parameters import fold_parameters
from py13k_compressor.python.rewrite.peephole import shorten
from py13k_compressor.python.rewrite.shake import shake
from py13k_compressor.python.rewrite.temporaries import inline_temporaries

MOST_ROUNDS = 8


def simplify(linked: Program, surroundings: Surroundings, *, fast: bool = False) -> Program:
    """With `fast`, only unused definitions are removed."""
    program = linked.copy()

    def safety() -> MangleSafety:
        return MangleSafety(Index(program), surroundings)

    split_constants(program.tree)
    now = safety()
    if fast:
        shake(now)
        return program

    blank_fields(now)
    drop_main_guard(now)
    now = safety()
    # A constant may be made of others. The index follows expressions that are replaced, but not statements.
    for _ in range(MOST_ROUNDS):
        if not inline_constants(now) | fold_parameters(now) | fold(now.index):
            break
        now = safety()
    was_exposed = now.escapes.reflects
    if shake(now):
        now = safety()
    # What went may have been all that stood in the way of telling which methods are used.
    if was_exposed and not now.escapes.attributes and shake(now):
        now = safety()
    drop_unread_imports(now.index)
    gather_imports(now.index)
    inline_temporaries(now)
    shorten(now.index)
    return program
