"""Put a variable's value where the variable is used."""

from collections import Counter

from py13k_compressor.glsl.effects import NEIGHBOURS, Analysis, Effects
from py13k_compressor.glsl.language import FLOAT, INT, is_numeric
from py13k_compressor.glsl.printer import length_of
from py13k_compressor.glsl.rewrite.dead_code import stored_by
from py13k_compressor.glsl.rewrite.fold import LARGEST_EXACT, literal, number_in
from py13k_compressor.glsl.tree import (
    LOOPS,
    NOTHING,
    Block,
    Expr,
    Stmt,
    Symbol,
    all_parts,
    map_bodies,
    mentions,
    parts,
    statements,
    substituted,
)

# Characters that repeating a value may add, which is about what its declaration costs once compressed.
MOST_REPEATED = 12
FARTHEST_MOVE = 24  # statements
LARGEST_MOVED = 400  # nodes; a long chain of moves would otherwise make one very deep expression


def value_of(statement: Stmt) -> Expr | None:
    """The value of a declaration or a store, if it could stand for the variable."""
    if statement.kind == "declare":
        symbol, value = statement.subject, statement.exprs[0]
        if not symbol or statement.spec.words - {"const"}:
            return None
    elif symbol := stored_by(statement):
        value = statement.exprs[0].args[1]
    else:
        return None
    if symbol.is_fixed or not is_numeric(symbol.type):
        return None
    if (symbol.type, value.type) == (FLOAT, INT) and (number := number_in(value)) is not None:
        return literal(float(number), FLOAT) if abs(number) <= LARGEST_EXACT else None
    return value if value.type == symbol.type else None


def index_parts(body: Block) -> list[Expr]:
    """An index that is out of range is an error once it is a constant, even where it never runs. So is `% 0`."""
    found = all_parts(body)
    places = [expr.args[1] for expr in found if expr.op == "[]"]
    divisions = (each for each in found if each.op.rstrip("=") in ("%", "/", "<<", ">>"))
    places += (each.args[1] for each in divisions if not (each.type and each.type.base == "float"))
    return parts(*places)


def used_as_index(body: Block) -> set[Symbol]:
    """With what their values name, since a `const` need not be a constant."""
    symbols = {each.value for each in index_parts(body) if each.op == "name"}
    for statement in reversed(list(statements(body))):
        if statement.kind == "declare" and statement.subject in symbols and "const" in statement.spec.words:
            symbols.update(mentions([statement]))
    return symbols


def is_trivial(value: Expr) -> bool:
    """It takes no time to work out, however often."""
    kinds = {each.op for each in parts(value)}
    return kinds <= {"name", "swizzle", "field", "-x"} or not kinds & {"name", "call", "builtin"}


def inline_steady(body: Block, analysis: Analysis) -> Block:
    """`const float RADIUS = 2.; f(RADIUS);` => `f(2.);`, for a value that is the same wherever the variable is seen."""
    uses, written, indices = Counter(mentions(body)), analysis.of_block(body).writes, used_as_index(body)
    values: dict[Symbol, Expr] = {}
    for statement in statements(body):
        symbol = statement.subject
        if statement.kind != "declare" or not value_of(statement) or symbol in written:
            continue
        (statement,) = substituted([statement], values)
        value, is_const = value_of(statement), "const" in statement.spec.words
        if not value or symbol.storage not in ("local", "global") or (symbol in indices and not is_const):
            continue
        effects = analysis.of(value)
        is_steady = not effects.writes and not any(
            s in written or s.storage in ("output", "memory") for s in effects.reads
        )
        is_folded = all(each.op not in ("name", "call") for each in parts(value)) and uses[symbol] == 1
        if (
            is_steady
            and (is_trivial(value) or is_folded)
            and (length_of(value) - 1) * (uses[symbol] - 1) <= MOST_REPEATED
        ):
            values[symbol] = value
            for each in effects.reads:
                uses[each] += uses[symbol] - 1
    return substituted(without_declarations(body, values), values) if values else body


def without_declarations(body: Block, symbols: dict[Symbol, Expr]) -> Block:
    return tuple(
        each._replace(blocks=tuple(without_declarations(inner, symbols) for inner in each.blocks))
        for each in body
        if each.kind != "declare" or each.subject not in symbols
    )


def forward_values(body: Block, analysis: Analysis) -> Block:
    """`float a = f(); return a * 2.;` => `return f() * 2.;`, and `a = f(); a = a * 2.;` => `a = f() * 2.;`"""
    uses, indices = Counter(mentions(body)), used_as_index(body)
    outputs = {
        each.subject for each in statements(body) if each.kind == "declare" and each.spec.words & {"out", "inout"}
    }

    def forward_in(block: Block) -> list[Stmt]:
        mover = Mover(list(block), analysis, uses)
        for at in range(len(block)):
            statement = mover.block[at]
            symbol = statement.subject if statement.kind == "declare" else stored_by(statement)
            if symbol and symbol.storage in ("local", "parameter") and symbol not in indices and not symbol.is_fixed:
                mover.forward(at, symbol, is_output=symbol in outputs)
        return [each for each in mover.block if each is not GONE]

    return map_bodies(body, forward_in)


GONE = Stmt("block", (), ((),))


class Mover:
    def __init__(self, block: list[Stmt], analysis: Analysis, uses: Counter[Symbol]) -> None:
        self.block = block
        self.analysis = analysis
        self.uses = uses
        self.known: dict[int, Effects] = {}

    def effects(self, at: int) -> Effects:
        if at not in self.known:
            self.known[at] = self.analysis.of_block([self.block[at]])
        return self.known[at]

    def forward(self, at: int, symbol: Symbol, *, is_output: bool) -> None:
        source = self.block[at]
        is_declaration = source.kind == "declare"
        is_blank = is_declaration and source.exprs == (NOTHING,) and is_numeric(symbol.type)
        value = NOTHING if is_blank else value_of(source)
        ahead = range(at + 1, min(at + 1 + FARTHEST_MOVE, len(self.block)))
        to = next((each for each in ahead if symbol in self.effects(each).reads), None) if value else None
        if to is None or not value:
            return
        target, between, moved = self.block[to], range(at + 1, to), self.analysis.of(value)
        overwrites = stored_by(target) is symbol
        reads = mentions([target]).count(symbol) - overwrites
        jumps = any(
            inner.kind in ("return", "break", "continue") for i in between for inner in statements([self.block[i]])
        )
        # The value must be needed nowhere else. A jump on the way could lead to another reader.
        is_last = overwrites or (target.kind == "return" and not is_output)
        is_sole = is_declaration and self.uses[symbol] == 1 and not overwrites
        if not is_sole and not (is_last and (is_declaration or not jumps)):
            return
        if reads > 1 or (reads and is_blank) or len(parts(value)) > LARGEST_MOVED:
            return
        if moved.writes:
            # A value with effects may only be handed on, untouched, by the very next statement.
            handed = (
                target.exprs[0].args[1] if stored_by(target) else target.exprs[0] if target.kind == "return" else None
            )
            if to != at + 1 or not handed or handed.op != "name" or not reads:
                return
        elif reads:
            is_exposed = NEIGHBOURS in moved.reads and jumps
            if is_exposed or any(self.effects(each).disturbs(moved.reads) for each in between):
                return
            if not self.can_receive(target, symbol, moved.reads):
                return
        if is_declaration and not overwrites and self.uses[symbol] > reads:
            return

        if overwrites:
            ((_, (new,), *_),) = substituted([Stmt("expr", target.exprs[0].args[1:])], {symbol: value})
            stored = Stmt("expr", (target.exprs[0]._replace(args=(target.exprs[0].args[0], new)),))
            self.block[to] = source._replace(exprs=(new,)) if is_declaration else stored
        else:
            (self.block[to],) = substituted([target], {symbol: value})
        self.uses[symbol] -= reads + (overwrites or not is_declaration)
        self.block[at] = GONE
        self.known.pop(to)
        self.known.pop(at, None)

    def can_receive(self, target: Stmt, symbol: Symbol, reads: set[Symbol]) -> bool:
        """Whether what the value reads is unchanged when `target` comes to `symbol`, and it does so at most once."""
        inner = list(statements([target]))
        if any(each.kind in LOOPS and symbol in mentions([each]) for each in inner):
            return False
        is_own = symbol in mentions([target._replace(blocks=())])
        if NEIGHBOURS in reads and not (is_own and is_unconditional(symbol, *target.exprs)):
            return False
        if not is_own:
            return not self.analysis.of_block([target]).disturbs(reads | {symbol})
        # The assignment at the top happens after all else, and a branch after its condition.
        exprs = target.exprs[0].args if target.kind == "expr" and target.exprs[0].op == "=" else target.exprs
        effects = self.analysis.of(*exprs)
        return not effects.disturbs(reads) and symbol not in effects.writes and not is_assigned(target, symbol)


def is_assigned(statement: Stmt, symbol: Symbol) -> bool:
    """Whether the statement stores into a piece of the variable."""
    expr = statement.exprs[0]
    if statement.kind != "expr" or expr.op != "=" or expr.args[0].op == "name":
        return False
    target = expr.args[0]
    while target.args:
        target = target.args[0]
    return target.value is symbol


def is_unconditional(wanted: object, *exprs: Expr) -> bool:
    """Whether nothing with this value lies on a side of `?:`, `&&` or `||` that may be skipped."""
    skippable = [arg for each in parts(*exprs) if each.op in ("?:", "&&", "||") for arg in each.args[1:]]
    return all(each.value != wanted for each in parts(*skippable))
