"""What running a piece of code reads and writes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from py13k_compressor.glsl.language import is_pure, needs_neighbours
from py13k_compressor.glsl.tree import (
    ASSIGNMENTS,
    STEPS,
    Block,
    Expr,
    Signature,
    Stmt,
    Symbol,
    own_exprs,
    parts,
    statements,
)

# All that cannot be told apart: shared memory, emitted vertices, and whether the pixel is still there.
WORLD = Symbol("world", "memory")
# Read by what depends on the neighbouring pixels running the same code.
NEIGHBOURS = Symbol("neighbours", "memory")


@dataclass
class Effects:
    reads: set[Symbol] = field(default_factory=set)
    writes: set[Symbol] = field(default_factory=set)

    def disturbs(self, reads: set[Symbol]) -> bool:
        """Whether what reads these could give another result after this than before it."""
        if WORLD in self.writes and any(each.storage in ("output", "memory") for each in reads):
            return True
        return not self.writes.isdisjoint(reads)


def root_of(target: Expr) -> Symbol:
    """The variable that an assignment to `target` changes."""
    while target.op in ("swizzle", "field", "[]"):
        target = target.args[0]
    return target.value if target.op == "name" else WORLD


class Analysis:
    """`functions` has each one's effects on what lies outside it."""

    def __init__(self, body: Block) -> None:
        self.bodies: dict[Signature, Stmt] = {each.subject: each for each in body if each.kind == "function"}
        self.functions: dict[Signature, Effects] = {}
        for signature in self.bodies:
            self.of_function(signature)

    def of_function(self, signature: Signature) -> Effects:
        if signature not in self.functions:
            self.functions[signature] = Effects({WORLD, NEIGHBOURS}, {WORLD})  # if it has no body, or calls itself
            if signature in self.bodies:
                inner = self.of_block(self.bodies[signature].blocks[1])
                outer = (
                    {s for s in each if s.storage not in ("local", "parameter")} for each in (inner.reads, inner.writes)
                )
                self.functions[signature] = Effects(*outer)
        return self.functions[signature]

    def of(self, *exprs: Expr) -> Effects:
        found = Effects()
        for op, args, value, _ in parts(*exprs):
            if op == "name":
                found.reads.add(value)
            elif op in ASSIGNMENTS or op in STEPS:
                found.writes.add(root_of(args[0]))
            elif op == "builtin" and not is_pure(value):
                found.reads.add(WORLD)
                found.writes |= {WORLD, *map(root_of, args)}
            elif op == "builtin" and needs_neighbours(value):
                found.reads.add(NEIGHBOURS)
            elif op == "call":
                for signature in value:
                    called = self.of_function(signature)
                    found.reads |= called.reads
                    found.writes |= {*called.writes, *(root_of(args[at]) for at in signature.outputs if at < len(args))}
                    if signature.symbol.is_fixed and not is_pure(signature.symbol.name):
                        found.writes |= {WORLD, *map(root_of, args)}
                    elif signature.symbol.is_fixed and needs_neighbours(signature.symbol.name):
                        found.reads.add(NEIGHBOURS)
        if any(each.storage == "memory" for each in found.writes):
            found.writes.add(WORLD)
        return found

    def of_block(self, block: Iterable[Stmt]) -> Effects:
        every = list(statements(block))
        found = self.of(*(expr for each in every for expr in own_exprs(each) if expr.op != "word"))
        if any(each.kind == "discard" for each in every):
            found.writes.add(WORLD)
        return found

    def is_pure(self, *exprs: Expr) -> bool:
        return not self.of(*exprs).writes
