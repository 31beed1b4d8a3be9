"""Apply the rewrites until none is left to make."""

from collections.abc import Container

from py13k_compressor.glsl.effects import Analysis
from py13k_compressor.glsl.rewrite import dead_code, declarations, flow, fold, functions, spelling, variables, vectors
from py13k_compressor.glsl.tree import Block, Dialect, Expr, Stmt, Unit, map_bodies, map_exprs, statements

MOST_ROUNDS = 12


def simplify(unit: Unit, shared: Container[str] = ()) -> Block:
    """Functions that are `shared` with other shaders are not inlined, so that they read the same in all."""
    body = unit.body
    # On ES an operation takes its precision from its operands, so a value is not the same as a variable that holds it.
    may_move = not unit.dialect.may_be_es and not any("precise" in each.spec.words for each in statements(body))
    if may_move:
        analysis = Analysis(body)
        body = map_bodies(body, lambda block: (flow.spell_out_compound(each, analysis) for each in block))
    for _ in range(MOST_ROUNDS):
        before, body = body, one_round(body, shared, unit.dialect, may_move=may_move)
        if body == before:
            break
    if may_move:
        body = declarations.drop_qualifiers(body)
        body = declarations.gather_locals(body, Analysis(body))
        body = declarations.reuse_variables(body)
    return spelt_shortest(declarations.gather_globals(dead_code.drop_idle_prototypes(body)), unit.dialect)


def one_round(body: Block, shared: Container[str], dialect: Dialect, *, may_move: bool) -> Block:
    analysis = Analysis(body)
    if may_move:
        body = map_exprs(body, simpler)
        # Dropping the side that is not taken could leave an index constant.
        if all(each.op not in ("?:", "&&", "||") for each in variables.index_parts(body)):
            body = map_exprs(body, fold.fold_logic)
        body = variables.inline_steady(body, analysis)
        body = variables.forward_values(body, analysis)
        body = functions.inline_functions(body, analysis, shared)
    body = dead_code.drop_unread_variables(body)
    body = tuple(flow.tidy_function(each, analysis, may_be_es=dialect.may_be_es) for each in body)
    return dead_code.drop_unused_definitions(body, analysis)


def simpler(expr: Expr) -> Expr:
    if expr.args:
        for rule in (*fold.RULES, *vectors.RULES):
            expr = rule(expr)
    return expr


def spelt_shortest(body: Block, dialect: Dialect) -> Block:
    analysis = Analysis(body)

    def respell(expr: Expr) -> Expr:
        if not expr.args:
            return expr
        if not dialect.may_be_es:  # ES 1.00 allows only a few forms in a loop's header
            expr = spelling.increment(spelling.compound(spelling.swap_out_of_brackets(expr, analysis), analysis))
        return spelling.drop_points(expr, dialect)

    def restate(statement: Stmt) -> Stmt:
        statement = statement._replace(blocks=tuple(tuple(map(restate, inner)) for inner in statement.blocks))
        if statement.kind == "declare" and dialect.converts_integers and statement.spec.name == "float":
            return statement._replace(exprs=(spelling.as_integer(statement.exprs[0]), *statement.exprs[1:]))
        return statement._replace(kind="for") if statement.kind == "while" and not dialect.may_be_es else statement

    return tuple(map(restate, map_exprs(body, respell)))
