"""Parse a shader's declarations and statements."""

from collections.abc import Callable
from dataclasses import dataclass

from py13k_compressor.glsl.language import VARIABLE_TYPES, is_built_in
from py13k_compressor.glsl.macros import Token
from py13k_compressor.glsl.parse_expressions import ExpressionParser, type_of
from py13k_compressor.glsl.preprocess import Preprocessed
from py13k_compressor.glsl.token_stream import END
from py13k_compressor.glsl.tree import (
    NOTHING,
    Block,
    Expr,
    Signature,
    Spec,
    Stmt,
    Storage,
    Symbol,
    Type,
    Unit,
    name_of,
    statements,
)

STORAGES: dict[str, Storage] = {
    "uniform": "input",
    "in": "input",
    "attribute": "input",
    "out": "output",
    "varying": "output",
    "buffer": "memory",
    "shared": "memory",
}
LONGEST_ELSE_CHAIN = 500
# The work of rewriting and renaming can grow as the square of these.
MOST_TOKENS, MOST_DECLARED = 50_000, 3000


@dataclass(frozen=True)
class Parsed:
    """Unless it `is_understood`, the shader is valid as far as could be told, but must not be printed from `unit`."""

    unit: Unit
    is_understood: bool


def parse(source: Preprocessed, kind: "type[Parser] | None" = None) -> Parsed:
    tokens = without_inner_directives(source.tokens)
    parser = (kind or Parser)(tokens, source.dialect, knows_all_names=source.is_complete)
    parser.is_understood = len(tokens) == len(source.tokens)
    body: list[Stmt] = []
    while parser.peek() != END:
        body += [Stmt("text", subject=parser.take())] if is_directive(parser.peek()) else parser.declaration("global")
    is_small = len(tokens) <= MOST_TOKENS and sum(bool(each.subject) for each in statements(body)) <= MOST_DECLARED
    return Parsed(Unit(source.dialect, tuple(body)), source.is_complete and parser.is_understood and is_small)


def is_directive(text: str) -> bool:
    return text.startswith("#") and text[1:2].isalpha()


def without_inner_directives(tokens: list[Token]) -> list[Token]:
    """The tree only holds those between global declarations. Elsewhere a #pragma may apply to what follows it."""
    kept, depth, last = [], 0, ";"
    for token in tokens:
        if not is_directive(token.text):
            depth, last = depth + (token.text == "{") - (token.text == "}"), token.text
        elif depth or last not in (";", "}"):
            continue
        kept.append(token)
    return kept


class Parser(ExpressionParser):
    def braced(self, item: Callable[[], Block]) -> Block:
        self.expect("{")
        opener, items = self.tokens[self.at - 1], list[Stmt]()
        with self.nested():
            while not self.accept("}"):
                if self.peek() == END:
                    raise opener.line.error("this `{` is never closed", "Add the missing `}`.")
                items += item()
        return tuple(items)

    def qualifiers(self) -> tuple[Expr, ...]:
        found = []
        while self.is_qualifier():
            word = self.take()
            has_settings = word in ("layout", "subroutine") and self.accept("(")
            found.append(Expr("word", self.listing(self.setting, ")") if has_settings else (), word))
            self.is_understood &= word != "subroutine"
        return tuple(found)

    def setting(self) -> Expr:
        if not self.is_word():
            raise self.unexpected("a name")
        word = Expr("word", (), self.take())
        return Expr("=", (word, self.value())) if self.accept("=") else word

    def spec(self, qualifiers: tuple[Expr, ...]) -> Spec:
        is_struct = self.accept("struct")
        if is_struct or (qualifiers and self.is_word() and self.peek(1) == "{"):
            symbol = Symbol(
                "" if self.peek() == "{" else self.name(), "struct" if is_struct else "block", is_fixed=not is_struct
            )
            members = self.braced(lambda: self.declaration("field", symbol))
            if is_struct:
                self.scopes[-1][symbol.name] = symbol
            return Spec(qualifiers, symbol, self.sizes(), members)
        if not self.is_word():
            raise self.unexpected("a name")
        is_known, name = self.is_type(), self.take()
        if not is_known and not self.dialect.has_extensions and self.is_understood:
            self.refuse_undeclared(name)
        return Spec(qualifiers, (is_known and self.find(name)) or name, self.sizes())

    def declaration(self, place: Storage, owner: Symbol | None = None) -> Block:
        if self.accept(";"):
            return ()
        if self.accept("precision"):
            self.is_understood &= place == "global"
            words = self.take(), self.take()
            self.expect(";")
            return (Stmt("text", subject="precision {} {};".format(*words)),)
        qualifiers = self.qualifiers()
        if qualifiers and (self.peek() == ";" or (not self.is_type() and self.peek(1) in ",;")):
            return self.requalified(qualifiers)

        spec = self.spec(qualifiers)
        if self.accept(";"):
            if spec.block:  # with no name of its own
                self.expose(spec.block.members, spec)
            return (Stmt("declare", (NOTHING,), spec=spec),)
        if self.peek(1) == "(":
            self.is_understood &= place == "global" and not spec.members
            return (self.function(spec),)
        declared = [self.declarator(spec, place, owner)]
        while self.accept(","):
            declared.append(self.declarator(spec, place, owner))
        self.expect(";")
        if not spec.members:
            return tuple(declared)
        # A struct that is defined along with its variables. A local that keeps its name could not leave its scope.
        self.is_understood &= len(declared) == 1 and place == "global"
        declared[0].subject.is_fixed = True
        return tuple(declared)

    def requalified(self, qualifiers: tuple[Expr, ...]) -> Block:
        """`layout(points) in;` or `invariant gl_Position;`"""
        symbols = self.listing(lambda: self.variable(self.name()), ";")
        for symbol in symbols:
            self.is_understood &= symbol.is_fixed
        spec = Spec(qualifiers, "")
        return tuple(Stmt("declare", (NOTHING,), spec=spec._replace(name=each.name)) for each in symbols) or (
            Stmt("declare", (NOTHING,), spec=spec),
        )

    def expose(self, members: dict[str, Type | None], spec: Spec) -> None:
        for name, type_ in members.items():
            self.scopes[0][name] = Symbol(name, storage_of(spec) or "memory", type_, is_fixed=True)

    def declarator(self, spec: Spec, place: Storage, owner: Symbol | None) -> Stmt:
        name, sizes = self.name(), self.sizes()
        type_ = type_of(spec, len(sizes))
        if owner:
            owner.members[name] = type_
            symbol = self.field(name)
        else:
            storage = (place == "global" and storage_of(spec)) or place
            symbol = Symbol(
                name, storage, VARIABLE_TYPES.get(name, type_), storage != place and "shared" not in spec.words
            )
            symbol.is_fixed |= name.startswith("gl_")
            # Moving code past it would hide the built-in function from a call.
            self.is_understood &= not (symbol.is_fixed and name in self.built_ins_called)
            # An array may be declared again, with its size.
            self.is_understood &= name not in self.scopes[-1]
        if symbol.is_fixed if not owner else owner.is_fixed:
            symbol.is_fixed = True
            self.fix(type_)
        value = self.initialiser() if self.accept("=") else NOTHING
        if not owner:
            self.scopes[-1][name] = symbol
        return Stmt("declare", (value, *sizes), spec=spec, subject=symbol)

    def fix(self, type_: Type | None) -> None:
        """The game, or another stage, knows this type by its names."""
        if type_ and isinstance(type_.base, Symbol) and not type_.base.is_fixed:
            type_.base.is_fixed = True
            for name, member in type_.base.members.items():
                self.field(name).is_fixed = True
                self.fix(member)

    def initialiser(self) -> Expr:
        with self.nested():
            return Expr("{}", self.listing(self.initialiser, "}")) if self.accept("{") else self.value()

    def function(self, spec: Spec) -> Stmt:
        name = self.name()
        self.is_understood &= name not in self.built_ins_called
        symbol = self.scopes[0].setdefault(name, Symbol(name, "function", is_fixed=name == "main" or is_built_in(name)))
        self.expect("(")
        self.at += self.peek() == "void" and self.peek(1) == ")"
        with self.scope():
            parameters = self.listing(self.parameter, ")")
            types = tuple(each.subject.type for each in parameters)
            outputs = frozenset(at for at, each in enumerate(parameters) if each.spec.words & {"out", "inout"})
            # Overloads that differ only in an array's size cannot be told apart here.
            self.is_understood &= not any(
                each.parameters == types and any(type_.dimensions for type_ in types) for each in symbol.overloads
            )
            signature = next((each for each in symbol.overloads if each.parameters == types), None)
            if not signature:
                # A call above that converts its arguments would mean this overload, were it moved below.
                self.is_understood &= symbol not in self.loosely_called or not any(
                    len(each.parameters) == len(types) for each in symbol.overloads
                )
                symbol.overloads.append(signature := Signature(symbol, types, outputs, type_of(spec)))
            if self.accept(";"):
                return Stmt("prototype", (), (parameters,), spec, signature)
            if self.peek() != "{":
                raise self.unexpected("`;`", -1)
            return Stmt("function", (), (parameters, self.braced(self.statement)), spec, signature)

    def parameter(self) -> Stmt:
        spec = self.spec(self.qualifiers())
        name, sizes = self.name() if self.is_word() else "", self.sizes()
        symbol = self.scopes[-1][name] = Symbol(name, "parameter", type_of(spec, len(sizes)))
        return Stmt("declare", (NOTHING, *sizes), spec=spec, subject=symbol)

    def starts_declaration(self) -> bool:
        """A qualifier, or two words in a row with at most array sizes between them."""
        ahead, depth = 1, 0
        while self.peek(ahead) != END and (depth or self.peek(ahead) == "["):
            depth += (self.peek(ahead) == "[") - (self.peek(ahead) == "]")
            ahead += 1
        has_name = self.is_word() and self.is_word(ahead) and (self.is_type() or not self.find(self.peek()))
        is_bare = self.is_type() and self.peek(ahead) == ";"
        return has_name or is_bare or self.peek() in ("struct", "precision") or self.is_qualifier()

    def body(self) -> Block:
        with self.scope(), self.nested():
            return self.braced(self.statement) if self.peek() == "{" else self.statement()

    def statement(self) -> Block:
        if self.peek() == "{":
            return (Stmt("block", (), (self.body(),)),)
        if self.starts_declaration():
            return self.declaration("local")
        if self.accept("if"):
            return (self.conditional(),)
        if self.accept("for", "while"):
            return (self.loop(self.peek(-1)),)
        if self.accept("switch"):
            return (Stmt("switch", (self.bracketed(),), (self.body(),)),)
        if self.accept("do"):
            body = self.body()
            self.expect("while")
            statement = Stmt("do", (self.bracketed(),), (body,))
        elif self.accept("case", "default"):
            return (Stmt("case", (self.until(":"),)),)
        elif self.accept("break", "continue", "discard"):
            statement = Stmt(self.peek(-1))
        else:
            kind = "return" if self.accept("return") else "expr"
            return (Stmt(kind, (self.until(";"),)),)
        self.expect(";")
        return (statement,)

    def conditional(self) -> Stmt:
        """A chain of `else if` is read in a loop, so that its length is not a depth."""
        links = [(self.bracketed(), self.body())]
        while self.peek() == "else" and self.peek(1) == "if":
            self.else_depth += 1  # a chain within a chain carries on the count
            if self.else_depth > LONGEST_ELSE_CHAIN:
                raise self.error(f"this chain has over {LONGEST_ELSE_CHAIN} `else if`", "Use a `switch` or an array.")
            self.at += 2
            links.append((self.bracketed(), self.body()))
        rest = self.body() if self.accept("else") else ()
        self.else_depth -= len(links) - 1
        for condition, body in reversed(links):
            rest = (Stmt("if", (condition,), (body, rest)),)
        return rest[0]

    def loop(self, kind: str) -> Stmt:
        self.expect("(")
        with self.scope():
            start = self.statement() if kind == "for" else ()
            if self.starts_declaration():
                self.is_understood = False
                condition = name_of(self.declarator(self.spec(self.qualifiers()), "local", None).subject)
                self.expect(";" if kind == "for" else ")")
            else:
                condition = self.until(";" if kind == "for" else ")")
            step = self.until(")") if kind == "for" else NOTHING
            return Stmt(kind, (condition, step), (start, self.body()))

    def bracketed(self) -> Expr:
        self.expect("(")
        expr = self.expression()
        self.expect(")")
        return expr

    def until(self, closer: str) -> Expr:
        expr = NOTHING if self.peek() == closer else self.expression()
        self.expect(closer)
        return expr


def storage_of(spec: Spec) -> Storage | None:
    return next((storage for word, storage in STORAGES.items() if word in spec.words), None)
