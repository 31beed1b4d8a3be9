"""Parse expressions by precedence climbing, and give each its type."""

from py13k_compressor.glsl.language import (
    BOOL,
    INT,
    SWIZZLE_SETS,
    TYPE_NAMES,
    TYPES,
    binary_result,
    built_in_result,
    element_of,
    is_built_in,
    is_numeric,
)
from py13k_compressor.glsl.numbers import read_number
from py13k_compressor.glsl.token_stream import TokenStream
from py13k_compressor.glsl.tree import ASSIGNMENT, ASSIGNMENTS, NOTHING, PRECEDENCE, Expr, Spec, Symbol, Type, name_of

LONGEST_CHAIN = 1000


def type_of(spec: Spec, more_dimensions: int = 0) -> Type:
    plain = TYPES.get(spec.name, Type(spec.name)) if isinstance(spec.name, str) else Type(spec.name)
    return plain._replace(dimensions=len(spec.sizes) + more_dimensions)


def is_too_deep(expr: Expr) -> bool:
    """Brackets do not start the count again, because later stages recurse through them as through any operator."""
    level = [expr]
    for _ in range(LONGEST_CHAIN + 1):
        sizes = [size for each in level if each.op == "construct" for size in each.value.sizes]
        level = [inner for each in level for inner in each.args] + sizes
    return bool(level)


class ExpressionParser(TokenStream):
    def expression(self, least: int = 0) -> Expr:
        start = self.at
        with self.nested():
            left = self.unary()
            for _ in range(LONGEST_CHAIN + 1):
                op = "?:" if self.peek() == "?" else self.peek()
                if PRECEDENCE.get(op, -1) < least:
                    break
                self.take()
                left = self.rest_of(op, left)
        if self.at - start > LONGEST_CHAIN and is_too_deep(left):
            raise self.error(f"this expression has over {LONGEST_CHAIN:,} operators in a row", "Split it up.", -1)
        return left

    def rest_of(self, op: str, left: Expr) -> Expr:
        if op == "?:":
            then = self.expression()
            self.expect(":")
            otherwise = self.value()
            mixed = binary_result("+", then.type, otherwise.type)
            return Expr(op, (left, then, otherwise), None, then.type if then.type == otherwise.type else mixed)
        if op in ASSIGNMENTS:
            return Expr(op, (left, self.value()), None, left.type)
        right = self.expression(PRECEDENCE[op] + 1)
        return Expr(op, (left, right), None, right.type if op == "," else binary_result(op, left.type, right.type))

    def value(self) -> Expr:
        """An expression that a comma ends."""
        return self.expression(ASSIGNMENT)

    def unary(self) -> Expr:
        if self.accept("+", "-", "!", "~", "++", "--"):
            op = self.peek(-1) + "x"
            with self.nested():
                operand = self.unary()
            return Expr(op, (operand,), None, operand.type)
        expr = self.primary()
        while True:
            if self.accept("["):
                expr = Expr("[]", (expr, self.expression()), None, element_of(expr.type))
                self.expect("]")
            elif self.accept("."):
                expr = self.member(expr)
            elif self.accept("++", "--"):
                expr = Expr("x" + self.peek(-1), (expr,), None, expr.type)
            else:
                return expr

    def member(self, owner: Expr) -> Expr:
        name, whole = self.name(), owner.type
        if name == "length" and self.accept("("):
            self.expect(")")
            return Expr("length", (owner,), None, INT)
        if whole and is_numeric(whole):
            for letters in SWIZZLE_SETS:
                if set(name) <= set(letters[: whole.rows]) and len(name) <= 4:
                    return Expr("swizzle", (owner,), tuple(map(letters.index, name)), Type(whole.base, len(name)))
            raise self.error(f"`{TYPE_NAMES[whole]}` has no `.{name}`", "Check the swizzle against the type.", -1)
        field, members = self.field(name), whole.base.members if whole and isinstance(whole.base, Symbol) else {}
        if members and name not in members:
            self.refuse_undeclared(name)
        field.is_fixed |= name not in members  # it may be a swizzle
        return Expr("field", (owner,), field, members.get(name))

    def sizes(self) -> tuple[Expr, ...]:
        sizes = []
        while self.accept("["):
            sizes.append(NOTHING if self.peek() == "]" else self.value())
            self.expect("]")
        return tuple(sizes)

    def arguments(self) -> tuple[Expr, ...]:
        self.expect("(")
        self.at += self.peek() == "void" and self.peek(1) == ")"
        return self.listing(self.value, ")")

    def primary(self) -> Expr:
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("true", "false"):
            return Expr("literal", (), self.peek(-1) == "true", BOOL)
        if number := read_number(self.peek()):
            self.take()
            return number
        if self.is_type():
            name = self.take()
            spec = Spec((), self.find(name) or name, self.sizes())
            return Expr("construct", self.arguments(), spec, type_of(spec))
        if self.dialect.has_extensions and self.peek()[:1].isdigit():  # such as a 64-bit integer
            return Expr("word", (), self.take())
        if not self.is_word():
            raise self.unexpected("a value")
        name = self.take()
        return self.call(name) if self.peek() == "(" else name_of(self.variable(name))

    def call(self, name: str) -> Expr:
        symbol = self.find(name)
        if not symbol and not is_built_in(name) and not self.dialect.has_extensions:
            self.refuse_undeclared(name)
        arguments = self.arguments()
        types = tuple(argument.type for argument in arguments)
        if not symbol:
            self.built_ins_called.add(name)
            return Expr("builtin", arguments, name, built_in_result(name, types, self.dialect.version))
        if symbol.storage != "function":
            self.is_understood = False  # a subroutine uniform
            return Expr("builtin", arguments, name)
        fitting = tuple(each for each in symbol.overloads if len(each.parameters) == len(types))
        exact = tuple(each for each in fitting if each.parameters == types and None not in types)
        # A function named like a built-in one may be either.
        is_sure = len(exact or fitting) == 1 and (bool(exact) or not symbol.is_fixed)
        if not exact:
            self.loosely_called.add(symbol)
        overloads = exact or fitting or tuple(symbol.overloads)
        return Expr("call", arguments, overloads, overloads[0].result if is_sure else None)
