"""Give symbols the shortest names that do not clash, chosen to compress well."""

import random
import string
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, product

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.glsl.arrange import best_letters, best_order
from py13k_compressor.glsl.language import KEYWORDS, QUALIFIERS, TYPES, is_built_in
from py13k_compressor.glsl.printer import Piece, pieces_of, text_of
from py13k_compressor.glsl.tokens import WORD
from py13k_compressor.glsl.tree import Block, Expr, Stmt, Symbol, own_exprs, parts

SEARCH_STEPS = 1500


class Clashes:
    """Two symbols clash if they are declared in one scope, or if one is named where the other would hide it."""

    def __init__(self, body: Block) -> None:
        self.of: dict[Symbol, set[Symbol]] = defaultdict(set)
        self.order: list[Symbol] = []
        self.visible: list[Symbol] = []
        self.places: dict[Symbol, int] = {}
        self.scope_start = self.globals_end = 0
        self.block(body)
        # Parsers tell a type's name from any other as they read it, and not all of them mind scopes.
        for struct in (symbol for symbol in self.order if symbol.storage == "struct"):
            self.clash(struct, self.order)

    def clash(self, symbol: Symbol, others: list[Symbol]) -> None:
        for other in others:
            if other is not symbol:
                self.of[symbol].add(other)
                self.of[other].add(symbol)

    def declare(self, symbol: Symbol) -> None:
        if symbol not in self.of:
            self.order.append(symbol)
            self.of[symbol] = set()
        self.clash(symbol, self.visible[self.scope_start :])
        if symbol not in self.visible[self.scope_start :]:
            self.places[symbol] = len(self.visible)
            self.visible.append(symbol)

    def use(self, symbol: object) -> None:
        if isinstance(symbol, Symbol) and symbol in self.places:
            self.clash(symbol, self.visible[max(self.places[symbol] + 1, self.globals_end) :])

    def exprs(self, exprs: tuple[Expr, ...]) -> None:
        named = (
            e.value[0].symbol if e.op == "call" else e.value.name if e.op == "construct" else e.value
            for e in parts(*exprs)
            if e.op in ("call", "construct", "name")
        )
        for symbol in dict.fromkeys(named):
            self.use(symbol)

    def scope(self, *blocks: Block, exprs: tuple[Expr, ...] = ()) -> None:
        """`exprs` are evaluated after the first block."""
        outer, self.scope_start = self.scope_start, len(self.visible)
        for at, block in enumerate(blocks):
            self.block(block)
            self.exprs(exprs if at == 0 else ())
        del self.visible[self.scope_start :]
        self.scope_start = outer

    def block(self, block: Block) -> None:
        for statement in block:
            self.statement(statement)

    def statement(self, statement: Stmt) -> None:
        kind, _, blocks, spec, subject = statement
        if spec.members is not None and isinstance(spec.name, Symbol):
            self.declare(spec.name)
            for member in spec.members:
                self.use(member.spec.name)
                self.exprs(own_exprs(member))
            self.scope(tuple(Stmt("declare", subject=member.subject) for member in spec.members))
        self.use(spec.name)
        if kind == "declare" and subject:
            # Drivers disagree on whether a variable hides another within its own initialiser.
            self.declare(subject)
            self.use(spec.name)
        if kind in ("function", "prototype"):
            self.declare(subject.symbol)
            self.globals_end = len(self.visible)
        if kind in ("function", "prototype", "for", "while"):
            self.scope(*blocks, exprs=own_exprs(statement))
        else:
            self.exprs(own_exprs(statement))
            for inner in blocks:
                self.scope(inner)


def short_names(alphabet: str, taken: set[str]) -> Iterator[str]:
    for length in count(1):
        for name in map("".join, product(alphabet, repeat=length)):
            if not (
                name in taken
                or name == "asm"
                or name in KEYWORDS
                or name in QUALIFIERS
                or name in TYPES
                or is_built_in(name)
            ):
                yield name


class Naming:
    def __init__(self, body: Block, pieces: list[Piece], alphabet: str) -> None:
        self.pieces = pieces
        self.clashes = Clashes(body)
        self.uses = Counter(piece for piece in pieces if isinstance(piece, Symbol))
        self.free = [symbol for symbol in self.clashes.order if not symbol.is_fixed and symbol in self.uses]
        fixed = text_of(pieces, dict.fromkeys(self.free, " "))
        letters = Counter(fixed)
        self.alphabet = alphabet or "".join(
            sorted(string.ascii_letters, key=lambda letter: (-letters[letter], letter.swapcase()))
        )
        # A swizzle is not a name, and does not stand in one's way.
        self.taken = {word[0] for word in WORD.finditer(fixed) if fixed[word.start() - 1] != "."}
        self.taken |= {symbol.name for symbol in self.uses if symbol.is_fixed}
        self.names: dict[Symbol, str] = {}

    def assign(self) -> None:
        """Locals go first, in order, so that like functions read alike. Globals take what is left, commonest first."""
        inner = [symbol for symbol in self.free if symbol.storage in ("local", "parameter", "field")]
        outer = sorted(
            (s for s in self.free if s.storage not in ("local", "parameter", "field")), key=lambda s: -self.uses[s]
        )
        supply, names = short_names(self.alphabet, self.taken), list[str]()
        for symbol in (*inner, *outer):
            busy = {self.names.get(other) for other in self.clashes.of[symbol]}
            while len(names) <= len(busy):
                names.append(next(supply))
            self.names[symbol] = next(name for name in names if name not in busy)

    def allows(self, symbol: Symbol) -> bool:
        name = self.names[symbol]
        return all(self.names.get(other) != name for other in self.clashes.of[symbol])

    def search(self) -> None:
        """Climb by small changes, scored by deflate."""
        chance, texts = random.Random(0), [text_of([piece], self.names) for piece in self.pieces]
        places: dict[Symbol, list[int]] = defaultdict(list)
        for at, piece in enumerate(self.pieces):
            if isinstance(piece, Symbol):
                places[piece].append(at)

        def write(changes: dict[Symbol, str]) -> None:
            for symbol in changes:
                for at in places[symbol]:
                    texts[at] = changes[symbol]

        def size() -> int:
            return deflated_size("".join(texts))

        best, supply = size(), short_names(self.alphabet, self.taken)
        choices = [*dict.fromkeys([*self.names.values(), *(next(supply) for _ in range(12))])]
        for _ in range(min(SEARCH_STEPS, 60 * len(self.free))):
            symbol, name = chance.choice(self.free), chance.choice(choices)
            old = self.names[symbol]
            changes = {symbol: name} | {
                other: old for other in self.clashes.of[symbol] if self.names.get(other) == name
            }
            undo = {each: self.names[each] for each in changes}
            self.names |= changes
            if old != name and all(map(self.allows, changes)):
                write(changes)
                if (trial := size()) <= best:
                    best = trial
                    continue
                write(undo)
            self.names |= undo


def renamed(body: Block, *, searches: bool, alphabet: str = "") -> str:
    """Without an `alphabet`, the letters that the rest of the text uses most come first."""
    naming = Naming(body, pieces_of(body), alphabet)
    naming.assign()
    if searches:
        # What is moved has fixed names, so the clashes are as before.
        naming.pieces = best_letters(pieces_of(best_order(body, naming.names)), naming.names)
        naming.search()
    return text_of(naming.pieces, naming.names)
