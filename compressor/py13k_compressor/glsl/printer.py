"""Print a tree with the fewest brackets, braces and spaces."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from py13k_compressor.glsl.language import SWIZZLE_SETS
from py13k_compressor.glsl.numbers import write_number
from py13k_compressor.glsl.tree import (
    ASSIGNMENT,
    ASSIGNMENTS,
    NOTHING,
    POSTFIX,
    PRECEDENCE,
    UNARY,
    Block,
    Expr,
    Spec,
    Stmt,
    Symbol,
)

Piece = str | Symbol


class Printer:
    """`pieces` are text, and the symbols whose names go in between."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.last = "\n"

    def put(self, piece: Piece) -> None:
        if not piece:
            return
        first, last = (piece[0], piece[-1]) if isinstance(piece, str) else "aa"
        is_word = [each.isalnum() or each == "_" for each in (self.last, first)]
        # `0xFFFFFFFE+1` would be one number to the preprocessor.
        is_exponent = self.last in "eE" and str(self.pieces[-1]).startswith("0")
        if all(is_word) or (first in "+-" and (first == self.last or is_exponent)):
            self.pieces.append(" ")
        self.pieces.append(piece)
        self.last = last

    def listing(self, opener: str, exprs: Iterable[Expr], closer: str) -> None:
        self.put(opener)
        for at, expr in enumerate(exprs):
            if at:
                self.put(",")
            self.expr(expr, ASSIGNMENT)
        self.put(closer)

    def expr(self, expr: Expr, least: int = 0) -> None:
        op, args, level = expr.op, expr.args, PRECEDENCE.get(expr.op, POSTFIX)
        if level < least:
            self.put("(")
            self.expr(expr)
            self.put(")")
        elif level == POSTFIX:
            self.postfix(expr)
        elif level == UNARY:
            self.put(op[:-1])
            self.expr(args[0], UNARY)
        elif op == "?:":
            self.expr(args[0], level + 1)
            self.put("?")
            self.expr(args[1], ASSIGNMENT)
            self.put(":")
            self.expr(args[2], level)
        else:
            is_assignment = op in ASSIGNMENTS
            self.expr(args[0], UNARY if is_assignment else level)
            self.put(op)
            self.expr(args[1], level if is_assignment or op == "," else level + 1)

    def postfix(self, expr: Expr) -> None:
        op, args, value, _ = expr
        match op:
            case "name" | "word" if not args:
                self.put(value)
            case "literal":
                self.put(write_number(expr))
            case "word" | "builtin" | "call" | "construct":
                self.spec(value) if op == "construct" else self.put(value[0].symbol if op == "call" else value)
                self.listing("(", args, ")")
            case "{}":
                self.listing("{", args, "}")
            case "nothing":
                pass
            case _:
                # A number would swallow the dot after it.
                self.listing("(", args[:1], ")") if args[0].op in ("literal", "word") else self.expr(args[0], POSTFIX)
                self.suffix(expr)

    def suffix(self, expr: Expr) -> None:
        if expr.op == "[]":
            self.listing("[", expr.args[1:], "]")
        elif expr.op in ("x++", "x--"):
            self.put(expr.op[1:])
        else:
            self.put(".")
            if expr.op == "swizzle":
                self.put("".join(SWIZZLE_SETS[0][index] for index in expr.value))
            else:
                self.put(expr.value or "length()")

    def spec(self, spec: Spec) -> None:
        for qualifier in spec.qualifiers:
            self.expr(qualifier)
        if spec.members is not None and not spec.block:
            self.put("struct")
        self.put(spec.name if isinstance(spec.name, str) or spec.name.name else "")
        if spec.members is not None:
            self.braced(spec.members)
        for size in spec.sizes:
            self.listing("[", [size], "]")

    def declarations(self, run: list[Stmt], closer: str = ";") -> None:
        """`float a; float b;` => `float a,b;`"""
        self.spec(run[0].spec)
        for at, (_, (value, *sizes), _, _, symbol) in enumerate(run):
            if at:
                self.put(",")
            self.put(symbol)
            for size in sizes:
                self.listing("[", [size], "]")
            if value is not NOTHING:
                self.listing("=", [value], "")
        self.put(closer)

    def braced(self, block: Block) -> None:
        self.put("{")
        self.block(block)
        self.put("}")

    def block(self, block: Block) -> None:
        for spec, run in groupby(block, shared_spec):
            if spec:
                self.declarations(list(run))
            else:
                for statement in run:
                    self.statement(statement)

    def body(self, block: Block, *, is_before_else: bool = False) -> None:
        """`{a; b;}` => `a,b;`"""
        if not needs_braces(block) and not (is_before_else and ends_in_open_if(block)):
            if all(statement.kind == "expr" for statement in block):
                for at, statement in enumerate(block):
                    if at:
                        self.put(",")
                    self.expr(statement.exprs[0])
                self.put(";")
            else:
                self.statement(block[0])
        else:
            self.braced(block)

    def condition(self, keyword: str, expr: Expr) -> None:
        self.put(keyword + "(")
        self.expr(expr)
        self.put(")")

    def statement(self, statement: Stmt) -> None:
        kind, exprs, blocks, spec, subject = statement
        match kind:
            case "text" if subject.startswith("#"):
                self.pieces.append(f"{subject}\n" if self.last == "\n" else f"\n{subject}\n")
                self.last = "\n"
            case "text":
                self.put(subject)
            case "declare":
                self.declarations([statement])
            case "function" | "prototype":
                self.spec(spec)
                self.put(subject.symbol)
                self.put("(")
                for at, parameter in enumerate(blocks[0]):
                    if at:
                        self.put(",")
                    self.declarations([parameter], "")
                self.put(")")
                self.braced(blocks[1]) if kind == "function" else self.put(";")
            case "block":
                self.braced(blocks[0])
            case "if":
                self.condition(kind, exprs[0])
                self.body(blocks[0], is_before_else=bool(blocks[1]))
                if blocks[1]:
                    self.put("else")
                    self.body(blocks[1])
            case "for":
                self.put("for(")
                self.block(blocks[0]) if blocks[0] else self.put(";")
                for expr, closer in zip(exprs, ";)", strict=True):
                    self.expr(expr)
                    self.put(closer)
                self.body(blocks[1])
            case "while":
                self.condition(kind, exprs[0])
                self.body(blocks[1])
            case "switch":
                self.condition(kind, exprs[0])
                ends_in_label = bool(blocks[0]) and blocks[0][-1].kind == "case"
                self.braced(blocks[0] + (Stmt("break"),) * ends_in_label)
            case "do":
                self.put(kind)
                self.body(blocks[0])
                self.condition("while", exprs[0])
                self.put(";")
            case "case":
                self.listing("default" if exprs[0] is NOTHING else kind, exprs, ":")
            case _:
                self.put("" if kind == "expr" else kind)
                for expr in exprs:
                    self.expr(expr)
                self.put(";")


def shared_spec(statement: Stmt) -> Spec | None:
    """What a declaration must have in common with its neighbour to share a statement with it."""
    spec = statement.spec
    is_plain = statement.kind == "declare" and statement.subject and not spec.members and "layout" not in spec.words
    return spec if is_plain else None


def needs_braces(block: Block) -> bool:
    if all(statement.kind == "expr" for statement in block):
        # Some drivers refuse a void call or an array as the operand of a comma.
        types = [statement.exprs[0].type for statement in block]
        return len(block) > 1 and not all(each and each.base != "void" and not each.dimensions for each in types)
    return len(block) > 1 or block[0].kind in ("declare", "text")


def ends_in_open_if(block: Block) -> bool:
    """Whether an `else` after it would be taken for that of an inner `if`."""
    while len(block) == 1 and block[0].kind in ("if", "for", "while"):
        if block[0].kind == "if" and not block[0].blocks[1]:
            return True
        block = block[0].blocks[1]
    return False


def pieces_of(block: Block) -> list[Piece]:
    printer = Printer()
    printer.block(block)
    return printer.pieces


def text_of(pieces: Iterable[Piece], names: Mapping[Symbol, str]) -> str:
    return "".join([piece if isinstance(piece, str) else names.get(piece, piece.name) for piece in pieces])


def length_of(expr: Expr) -> int:
    """As it will be once its names are short."""
    printer = Printer()
    printer.expr(expr)
    return sum(len(p) if isinstance(p, str) else len(p.name) if p.is_fixed else 1 for p in printer.pieces)
