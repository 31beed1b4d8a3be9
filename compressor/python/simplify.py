"""Run the rewrites, in an order in which each opens the way for the next."""

from compressor.python.analysis.freedom import Freedom, Surroundings
from compressor.python.analysis.index import Index
from compressor.python.program import Program
from compressor.python.rewrite.constants import inline_constants, split_constants
from compressor.python.rewrite.fields import blank_fields
from compressor.python.rewrite.fold import fold
from compressor.python.rewrite.imports import drop_unread_imports, gather_imports
from compressor.python.rewrite.peephole import shorten
from compressor.python.rewrite.shake import shake
from compressor.python.rewrite.temporaries import inline_temporaries

MOST_ROUNDS = 8


def simplify(linked: Program, surroundings: Surroundings, *, fast: bool = False) -> Program:
    """With `fast`, only unused definitions are removed."""
    program = linked.copy()

    def freedom() -> Freedom:
        return Freedom(Index(program), surroundings)

    split_constants(program.tree)
    now = freedom()
    if fast:
        shake(now)
        return program

    blank_fields(now)
    now = freedom()
    # A constant may be made of others. The index follows expressions that are replaced, but not statements.
    for _ in range(MOST_ROUNDS):
        if not inline_constants(now) | fold(now.index):
            break
        now = freedom()
    was_exposed = bool(now.exposure.attributes)
    if shake(now):
        now = freedom()
    # What went may have been all that stood in the way of telling which methods are used.
    if was_exposed and not now.exposure.attributes and shake(now):
        now = freedom()
    drop_unread_imports(now.index)
    gather_imports(now.index)
    inline_temporaries(now)
    shorten(now.index)
    return program
