"""Simplify branches and jumps."""

from collections.abc import Iterator

from py13k_compressor.glsl.effects import NEIGHBOURS, Analysis
from py13k_compressor.glsl.language import BOOL, VOID, is_numeric
from py13k_compressor.glsl.rewrite.fold import drop_identity, negate_comparison
from py13k_compressor.glsl.rewrite.vectors import is_plain
from py13k_compressor.glsl.tree import (
    ASSIGNMENTS,
    JUMPS,
    NOTHING,
    Block,
    Expr,
    Stmt,
    assignment,
    map_bodies,
    statements,
)


def tidy_function(function: Stmt, analysis: Analysis, *, may_be_es: bool) -> Stmt:
    """One that gives a value must keep a `return` to compile, even if none can be reached."""
    if function.kind != "function":
        return function
    (tidied,) = map_bodies((function,), lambda block: tidy(block, analysis, may_be_es))
    if function.subject.result == VOID:
        return drop_last_return(tidied)
    return tidied if any(each.kind == "return" for each in statements([tidied])) else function


def tidy(block: Block, analysis: Analysis, may_be_es: bool) -> Block:
    done: list[Stmt] = []
    for statement in (each for original in block for each in simpler(original, analysis, may_be_es)):
        done.append(statement)
        # Nothing runs after a jump. But a function that discards may still need its `return` to compile.
        if statement.kind in JUMPS - {"discard"}:
            break
    # On ES, a literal on one side of `?:` would take the precision of the other.
    while not may_be_es and len(done) > 1 and (joined := join_returns(done[-2], done[-1], analysis)):
        done[-2:] = [joined]
    return tuple(done)


def simpler(statement: Stmt, analysis: Analysis, may_be_es: bool) -> Iterator[Stmt]:
    match statement:
        case Stmt("block", _, (inner,)):  # names are resolved, so scopes no longer matter
            yield from inner
        case Stmt("expr", (expr,)) if analysis.is_pure(expr) or is_idle_assignment(expr):
            pass
        case Stmt("expr", (Expr(",", both),)):
            for each in both:
                yield from simpler(Stmt("expr", (each,)), analysis, may_be_es)
        case Stmt("if", (Expr("literal", value=holds),), branches):
            yield from branches[not holds]
        case Stmt("if", (condition,), ((), ())):
            yield from simpler(Stmt("expr", (condition,)), analysis, may_be_es)
        case Stmt("if", (condition,), ((), otherwise)):
            negated = negate_comparison(drop_identity(Expr("!x", (condition,), None, BOOL)))
            yield Stmt("if", (negated,), (otherwise, ()))
        case Stmt("if", condition, (then, otherwise)) if otherwise and then[-1].kind in JUMPS:
            yield Stmt("if", condition, (then, ()))
            yield from otherwise
        case Stmt("if"):
            yield (not may_be_es and join_assignments(statement, analysis)) or join_conditions(statement)
        case _:
            yield statement


def is_idle_assignment(expr: Expr) -> bool:
    """`a = a`"""
    return expr.op == "=" and expr.args[0] == expr.args[1] and expr.args[0].op == "name"


def choice(condition: Expr, then: Expr, otherwise: Expr, analysis: Analysis) -> Expr | None:
    """A driver may evaluate both sides of `?:` for the neighbouring pixels, where `if` would not."""
    effects = analysis.of(then, otherwise)
    if then.type != otherwise.type or not is_numeric(then.type) or effects.writes or NEIGHBOURS in effects.reads:
        return None
    return Expr("?:", (condition, then, otherwise), None, then.type)


def join_assignments(statement: Stmt, analysis: Analysis) -> Stmt | None:
    """`if (c) a = b; else a = d;` => `a = c ? b : d;`"""
    match statement:
        case Stmt(_, (condition,), ((Stmt("expr", (one,)),), (Stmt("expr", (other,)),))) if (
            one.op == other.op in ASSIGNMENTS
            and one.args[0] == other.args[0]
            and is_plain(one.args[0])
            and analysis.is_pure(condition)
        ):
            value = choice(condition, one.args[1], other.args[1], analysis)
            return value and Stmt("expr", (one._replace(args=(one.args[0], value)),))
    return None


def join_conditions(statement: Stmt) -> Stmt:
    """`if (a) if (b) c;` => `if (a && b) c;`"""
    match statement:
        case Stmt(_, (outer,), ((Stmt("if", (inner,), (body, ())),), ())):
            return Stmt("if", (Expr("&&", (outer, inner), None, BOOL),), (body, ()))
    return statement


def join_returns(first: Stmt, second: Stmt, analysis: Analysis) -> Stmt | None:
    """`if (c) return a; return b;` => `return c ? a : b;`"""
    match first, second:
        case Stmt("if", (condition,), ((Stmt("return", (then,)),), ())), Stmt("return", (otherwise,)):
            value = choice(condition, then, otherwise, analysis)
            return value and Stmt("return", (value,))
    return None


def drop_last_return(function: Stmt) -> Stmt:
    """`void f() { a; return; }` => `void f() { a; }`"""
    if function.blocks[1][-1:] == (Stmt("return", (NOTHING,)),):
        return function._replace(blocks=(function.blocks[0], function.blocks[1][:-1]))
    return function


def spell_out_compound(statement: Stmt, analysis: Analysis) -> Stmt:
    """`a *= b;` => `a = a * b;`, so that an earlier value of `a` can be put in its place."""
    match statement:
        case Stmt("expr", (Expr(op, (Expr("name") as target, value)),)) if (
            op in ASSIGNMENTS and op != "=" and analysis.is_pure(value)
        ):
            return assignment(target, Expr(op[:-1], (target, value), None, target.type))
    return statement
