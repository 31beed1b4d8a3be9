"""Make declarations fewer and shorter."""

from py13k_compressor.glsl.effects import Analysis
from py13k_compressor.glsl.language import is_built_in, is_numeric
from py13k_compressor.glsl.printer import shared_spec
from py13k_compressor.glsl.tree import (
    ASSIGNMENTS,
    NOTHING,
    STEPS,
    Block,
    Expr,
    Spec,
    Stmt,
    Symbol,
    all_parts,
    assignment,
    map_bodies,
    mentions,
    name_of,
    own_exprs,
    parts,
    statements,
    substituted,
)

FARTHEST_MOVE = 12  # statements


def drop_qualifiers(body: Block) -> Block:
    """`const float a = 1.; void f(const in vec2 b)` => `float a = 1.; void f(vec2 b)`, where no constant is needed."""
    needed = needed_constants(body)

    def plain(statement: Stmt) -> Stmt:
        symbol = statement.subject
        if statement.kind == "declare" and symbol and symbol.storage == "parameter":
            return statement._replace(spec=statement.spec.without("in", "const"))
        # A constant array can lie in read-only memory.
        if statement.kind == "declare" and symbol and symbol not in needed and is_numeric(symbol.type):
            return statement._replace(spec=statement.spec.without("const"))
        return statement._replace(blocks=tuple(tuple(map(plain, inner)) for inner in statement.blocks))

    return tuple(map(plain, body))


def needed_constants(body: Block) -> set[Symbol]:
    """Those named where the language, or an older version of it, asks for a constant expression."""
    places: list[Expr] = []
    for statement in statements(body):
        places += *statement.spec.qualifiers, *statement.spec.sizes
        if statement.kind == "declare":
            is_local = statement.subject and statement.subject.storage == "local"
            places += statement.exprs[bool(is_local and "const" not in statement.spec.words) :]
        elif statement.kind == "case":
            places += statement.exprs
    for expr in all_parts(body):
        if expr.op == "construct":
            places += expr.value.sizes
        elif expr.op == "[]":
            places.append(expr.args[1])
        elif may_want_constants(expr):
            places += expr.args
    return {each.value for each in parts(*places) if each.op == "name"}


def may_want_constants(expr: Expr) -> bool:
    """Whether it may call a built-in function that does. Nothing is known of an extension's."""
    if expr.op != "builtin" and not (expr.op == "call" and expr.value[0].symbol.is_fixed):
        return False
    function = expr.value if expr.op == "builtin" else expr.value[0].symbol.name
    return not is_built_in(function) or any(word in function for word in ("Offset", "Gather", "Stream"))


def gather_globals(body: Block) -> Block:
    """`uniform float a; in vec2 b; uniform float c;` => `uniform float a,c; in vec2 b;`

    Inputs and outputs keep their order, by which a driver numbers them.
    """
    groups: list[list[Stmt]] = []
    open_groups: dict[Spec, int] = {}
    places: dict[Symbol, int] = {}
    for statement in body:
        spec = shared_spec(statement)
        is_free = spec and ("uniform" in spec.words or statement.subject.storage == "global")
        found = parts(*own_exprs(statement))
        is_inert = all(each.op != "call" and each.op not in ASSIGNMENTS | STEPS for each in found)
        # A struct, a block's member or `gl_WorkGroupSize` has no place here, and so may come from just above.
        needed = [e.value.name if e.op == "construct" else e.value for e in found if e.op in ("name", "construct")]
        at = open_groups.get(spec) if spec and is_free and is_inert else None
        if at is None or any(places.get(each, len(groups)) > at for each in needed if isinstance(each, Symbol)):
            at = len(groups)
            groups.append([])
        groups[at].append(statement)
        if statement.kind == "text" or not is_inert:  # a default precision or an extension applies from there on
            open_groups.clear()
        if spec:
            open_groups[spec] = places[statement.subject] = at
    return tuple(statement for group in groups for statement in group)


def gather_locals(body: Block, analysis: Analysis) -> Block:
    """`float a = 1.; vec2 b; float c = 2.;` => `float a = 1., c = 2.; vec2 b;`"""

    def gathered(block: Block) -> list[Stmt]:
        done: list[Stmt] = []
        for statement in block:
            at = len(done)
            if (spec := shared_spec(statement)) and not (moved := analysis.of(*statement.exprs)).writes:
                for back in range(len(done), max(len(done) - FARTHEST_MOVE, 0), -1):
                    passed = done[back - 1]
                    if shared_spec(passed) == spec:
                        at = back
                        break
                    is_straight = passed.kind in ("declare", "expr") and not passed.spec.members
                    if (
                        not is_straight
                        or passed.subject in moved.reads
                        or analysis.of(*passed.exprs).disturbs(moved.reads)
                    ):
                        break
            done.insert(at, statement)
        return done

    return map_bodies(body, gathered)


def reuse_variables(body: Block) -> Block:
    """`float a = f(); g(a); float b = h();` => `float a = f(); g(a); a = h();`"""

    def reused(block: Block, parameters: Block = ()) -> Block:
        last_use = {symbol: at for at, statement in enumerate(block) for symbol in mentions([statement])}
        seen = [each for each in parameters if not each.spec.qualifiers and is_numeric(each.subject.type)]
        renamed: dict[Symbol, Expr] = {}
        done: list[Stmt] = []
        for at, statement in enumerate(block):
            spec, symbol = shared_spec(statement), statement.subject
            if spec and not spec.qualifiers and is_numeric(symbol.type) and not symbol.is_fixed:
                is_alone = not (done and shared_spec(done[-1]) == spec)
                is_alone &= not any(shared_spec(each) == spec for each in block[at + 1 : at + 2])
                spare = [each.subject for each in seen if each.spec == spec and last_use.get(each.subject, -1) <= at]
                if spare and is_alone and statement.exprs[0] is not NOTHING and statement.exprs[0].op != "{}":
                    spare.sort(key=lambda each: last_use.get(each, -1))
                    renamed[symbol], last_use[spare[-1]] = name_of(spare[-1]), last_use.get(symbol, at)
                    statement = assignment(renamed[symbol], statement.exprs[0])
                else:
                    seen = [*seen[-FARTHEST_MOVE * 2 :], statement]
            done.append(statement)
        return substituted(done, renamed) if renamed else block

    return tuple(
        each._replace(blocks=(each.blocks[0], reused(each.blocks[1], each.blocks[0])))
        if each.kind == "function"
        else each
        for each in map_bodies(body, reused)
    )
