"""Put the body of a function that is called only once in the place of its call."""

from collections import Counter
from collections.abc import Container

from py13k_compressor.glsl.effects import Analysis
from py13k_compressor.glsl.language import OPAQUE, VOID, is_numeric
from py13k_compressor.glsl.rewrite.variables import is_unconditional
from py13k_compressor.glsl.tree import (
    NOTHING,
    Block,
    Expr,
    Signature,
    Stmt,
    Symbol,
    all_parts,
    map_bodies,
    map_expr,
    name_of,
    parts,
    statements,
    substituted,
)

LARGEST_INLINED = 200  # statements; each link in a chain of calls copies all that were inlined before it


def inline_functions(body: Block, analysis: Analysis, spared: Container[str]) -> Block:
    """`float f(float a) { b; return c; } ... d = f(e);` => `float a = e; b; float result = c; d = result;`"""
    calls = [expr for expr in all_parts(body) if expr.op == "call"]
    counts = Counter(signature for call in calls for signature in call.value)
    once = {call.value[0] for call in calls if call.type and counts[call.value[0]] == 1}
    once = {signature for signature in once if signature.symbol.name not in spared}
    ready: dict[Signature, Stmt] = {}
    inliner = Inliner(ready, analysis)
    done = []
    # Only what is defined above its call, since the body may name anything that is declared above itself.
    for statement in body:
        (statement,) = map_bodies((statement,), inliner.expand)
        is_wanted = statement.kind == "function" and statement.subject in once and has_one_exit(statement)
        if is_wanted and len(list(statements(statement.blocks[1]))) <= LARGEST_INLINED:
            ready[statement.subject] = statement
        done.append(statement)
    return tuple(done)


def has_one_exit(function: Stmt) -> bool:
    code = function.blocks[1]
    returns = [each for each in statements(code) if each.kind == "return"]
    is_plain = not function.spec.qualifiers and not function.subject.symbol.is_fixed
    if function.subject.result == VOID:
        return is_plain and not returns
    return is_plain and is_numeric(function.subject.result) and len(returns) == 1 and code[-1].kind == "return"


class Inliner:
    def __init__(self, ready: dict[Signature, Stmt], analysis: Analysis) -> None:
        self.ready = ready
        self.analysis = analysis

    def expand(self, block: Block) -> list[Stmt]:
        done: list[Stmt] = []
        for statement in block:
            is_simple = statement.kind in ("expr", "declare", "return", "if")
            calls = [each for each in parts(*statement.exprs[:1]) if each.op == "call"] if is_simple else []
            for call in calls:
                if call.value[0] in self.ready and (expanded := self.expanded(statement, call)):
                    del self.ready[call.value[0]]
                    *before, statement = expanded
                    done += before
                    break
            done.append(statement)
        return done

    def expanded(self, statement: Stmt, call: Expr) -> list[Stmt] | None:
        function = self.ready[call.value[0]]
        result = Symbol("result", "local", call.type)
        stand_in = NOTHING if call.type == VOID else name_of(result)
        rest = map_expr(
            statement.exprs[0], lambda expr: stand_in if expr.op == "call" and expr.value == call.value else expr
        )
        if not self.may_go_first(call, statement, rest) or not (bound := self.bind(function, call)):
            return None
        declarations, aliases = bound
        code = list(substituted(function.blocks[1], aliases))
        if call.type != VOID:
            code[-1] = Stmt("declare", code[-1].exprs, spec=function.spec, subject=result)
        return [*declarations, *code, statement._replace(exprs=(rest, *statement.exprs[1:]))]

    def may_go_first(self, call: Expr, statement: Stmt, rest: Expr) -> bool:
        """Whether the call can run before all else in its statement."""
        if call.type == VOID:
            return statement.kind == "expr" and rest is NOTHING
        if "const" in statement.spec.words or not is_unconditional(call.value, statement.exprs[0]):
            return False
        is_store = statement.kind == "expr" and rest.op == "=" and rest.args[0].op == "name"
        others = self.analysis.of(rest.args[1] if is_store else rest)
        if statement.kind == "expr" and rest.op == "=":
            others.writes = self.analysis.of(*rest.args).writes
        return not others.writes and not self.analysis.of(call).disturbs(others.reads)

    def bind(self, function: Stmt, call: Expr) -> tuple[list[Stmt], dict[Symbol, Expr]] | None:
        """A parameter is a copy, and so becomes a variable. One that is copied back becomes its argument."""
        declarations, aliases = [], dict[Symbol, Expr]()
        outside = self.analysis.of_function(function.subject)
        if not self.analysis.is_pure(*call.args):
            return None
        for parameter, argument in zip(function.blocks[0], call.args, strict=True):
            symbol, words = parameter.subject, parameter.spec.words
            if words - {"in", "out", "inout", "const"} or not symbol.type or symbol.type.dimensions:
                return None
            is_opaque = isinstance(symbol.type.base, str) and bool(OPAQUE.fullmatch(symbol.type.base))
            if words & {"out", "inout"} or is_opaque:
                is_private = argument.op == "name" and argument.value not in outside.reads | outside.writes
                is_local = is_private and argument.value.storage in ("local", "parameter")
                is_whole = argument.type == symbol.type and (is_opaque or argument not in aliases.values())
                if not is_whole or not (is_local or (is_opaque and argument.op == "name")):
                    return None
                aliases[symbol] = argument
            elif is_numeric(symbol.type):
                local = Symbol(symbol.name, "local", symbol.type)
                declarations.append(
                    Stmt("declare", (argument,), spec=parameter.spec.without("in", "const"), subject=local)
                )
                aliases[symbol] = name_of(local)
            else:
                return None  # a struct may hold a sampler, which no variable can
        return declarations, aliases
