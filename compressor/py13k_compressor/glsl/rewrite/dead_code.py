"""Drop the functions, variables and structs that nothing uses."""

from collections import Counter

from py13k_compressor.glsl.effects import Analysis
from py13k_compressor.glsl.tree import Block, Stmt, Symbol, all_parts, map_bodies, mentions, statements


def has_main(body: Block) -> bool:
    return any(each.kind == "function" and each.subject.symbol.name == "main" for each in body)


def defined_by(statement: Stmt) -> object | None:
    """What a top-level statement must be wanted for, or None if it always stays."""
    if statement.kind in ("function", "prototype"):
        return None if statement.subject.symbol.name == "main" else statement.subject
    symbol = (
        statement.subject or (statement.spec.members and statement.spec.name) if statement.kind == "declare" else None
    )
    return symbol if isinstance(symbol, Symbol) and not symbol.is_fixed else None


def wanted_by(statement: Stmt) -> list[object]:
    wanted: list[object] = [each.spec.name for each in statements([statement])]
    for op, _, value, _ in all_parts([statement]):
        wanted += value if op == "call" else [value.name] if op == "construct" else [value] if op == "name" else []
    return wanted


def drop_unused_definitions(body: Block, analysis: Analysis) -> Block:
    """All that `main` and the interface do not reach."""
    definitions: dict[object, list[Stmt]] = {}
    for statement in body:
        definitions.setdefault(defined_by(statement) if analysis.is_pure(*statement.exprs) else None, []).append(
            statement
        )
    reached: set[object] = {None}
    pending = list(definitions.get(None, ()))
    while pending:
        for wanted in wanted_by(pending.pop()):
            if wanted in definitions and wanted not in reached:
                reached.add(wanted)
                pending += definitions[wanted]
    staying = {id(statement) for each in reached for statement in definitions.get(each, ())}
    return tuple(statement for statement in body if id(statement) in staying)


def drop_idle_prototypes(body: Block) -> Block:
    """A prototype is needed only for a call that comes before the function."""
    called: set[object] = set()
    early = set()
    for statement in body:
        if statement.kind == "function" and statement.subject not in called:
            early.add(statement.subject)
        called.update(wanted_by(statement))
    return tuple(each for each in body if each.kind != "prototype" or each.subject not in early)


def drop_unread_variables(body: Block) -> Block:
    """`float a = f(); a = 2.;` => `f();`, if nothing reads `a`."""
    reads = Counter(mentions(body))

    def discount_stores(block: Block) -> Block:
        reads.subtract(filter(None, map(stored_by, block)))
        return block

    def is_unread(symbol: Symbol | None) -> bool:
        return bool(symbol and symbol.storage in ("local", "global") and not symbol.is_fixed and not reads[symbol])

    def without_them(block: Block) -> list[Stmt]:
        kept = []
        for statement in block:
            if statement.kind == "declare" and is_unread(statement.subject) and statement.exprs[0].op != "{}":
                statement = Stmt("expr", statement.exprs[:1])
            elif is_unread(stored_by(statement)):
                statement = Stmt("expr", statement.exprs[0].args[1:])
            kept.append(statement)
        return kept

    return map_bodies(map_bodies(body, discount_stores), without_them)


def stored_by(statement: Stmt) -> Symbol | None:
    """The variable, if the statement is `variable = value;`."""
    if statement.kind == "expr" and statement.exprs[0].op == "=" and statement.exprs[0].args[0].op == "name":
        symbol: Symbol = statement.exprs[0].args[0].value
        return symbol
    return None
