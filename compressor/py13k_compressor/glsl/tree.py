"""A shader as a tree, in which every name is resolved and every expression knows its type."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Storage = Literal["local", "parameter", "global", "input", "output", "memory", "function", "struct", "block", "field"]


class Type(NamedTuple):
    """`base` is a scalar's name, an opaque type's, or a struct. `dimensions` counts an array's `[]`."""

    base: "str | Symbol"
    rows: int = 1
    columns: int = 1
    dimensions: int = 0


@dataclass(eq=False)
class Symbol:
    """Whatever a name stands for. An `input` is never written, and `memory` is shared with other invocations.

    One that `is_fixed` is known outside the shader, and keeps its name and declaration. The overloads of a function
    share one symbol.
    """

    name: str
    storage: Storage
    type: Type | None = None
    is_fixed: bool = False
    members: dict[str, Type | None] = field(default_factory=dict)
    overloads: "list[Signature]" = field(default_factory=list)


@dataclass(eq=False)
class Signature:
    """One overload. `outputs` are the places of its `out` and `inout` parameters."""

    symbol: Symbol
    parameters: tuple[Type | None, ...]
    outputs: frozenset[int]
    result: Type | None


class Expr(NamedTuple):
    """`op` is an operator, or one of these. `type` is None where it is not known.

    | op        | value                          | args                    |
    | name      | Symbol                         |                         |
    | literal   | bool, int or float             |                         |
    | call      | the Signatures that it may be  | the arguments           |
    | builtin   | the function's name            | the arguments           |
    | construct | Spec                           | the arguments           |
    | swizzle   | indices                        | the vector              |
    | field     | Symbol                         | the struct              |
    | length    |                                | the array               |
    | word      | a qualifier, or one of layout  | what follows it         |

    Unary operators are written `-x`, `++x` and `x++`. `[]` indexes, `?:` chooses, and `{}` lists initialisers.
    """

    op: str
    args: "tuple[Expr, ...]" = ()
    value: Any = None
    type: Type | None = None


NOTHING = Expr("nothing")
ASSIGNMENTS = frozenset({"=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|="})
STEPS = frozenset({"++x", "--x", "x++", "x--"})
# From the loosest to the tightest.
LEVELS = [
    ",",
    " ".join(sorted(ASSIGNMENTS)),
    "?:",
    "||",
    "^^",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
]
LEVELS += ["* / %", "+x -x !x ~x ++x --x"]
PRECEDENCE = {op: level for level, ops in enumerate(LEVELS) for op in ops.split()}
ASSIGNMENT, UNARY, POSTFIX = PRECEDENCE["="], PRECEDENCE["-x"], len(LEVELS)


class Spec(NamedTuple):
    """A type as written. One with `members` defines a struct or an interface block, and `name` may then be empty."""

    qualifiers: tuple[Expr, ...]
    name: str | Symbol
    sizes: tuple[Expr, ...] = ()
    members: "tuple[Stmt, ...] | None" = None

    @property
    def words(self) -> set[str]:
        return {qualifier.value for qualifier in self.qualifiers}

    @property
    def block(self) -> Symbol | None:
        """The interface block that it defines, as opposed to a struct."""
        return self.name if isinstance(self.name, Symbol) and self.name.storage == "block" else None

    def without(self, *words: str) -> "Spec":
        return self._replace(qualifiers=tuple(each for each in self.qualifiers if each.value not in words))


class Stmt(NamedTuple):
    """A part that is left out is NOTHING.

    | kind                     | exprs                     | blocks           | spec, subject               |
    | declare                  | the value, then the sizes |                  | its type, and Symbol if any |
    | function, prototype      |                           | parameters, body | its result, and Signature   |
    | expr, return, case       | one                       |                  |                             |
    | if                       | the condition             | then, else       |                             |
    | for, while               | the condition, the step   | the start, body  |                             |
    | do, switch               | one                       | the body         |                             |
    | block                    |                           | the body         |                             |
    | break, continue, discard |                           |                  |                             |
    | text                     |                           |                  | subject: printed as it is   |
    """

    kind: str
    exprs: tuple[Expr, ...] = ()
    blocks: "tuple[tuple[Stmt, ...], ...]" = ()
    spec: Spec = Spec((), "")
    subject: Any = None


Block = tuple[Stmt, ...]
LOOPS = frozenset({"for", "while", "do"})
JUMPS = frozenset({"return", "break", "continue", "discard"})


class Dialect(NamedTuple):
    """Without a #version, a shader `may_be_es`: it is for whichever OpenGL is there."""

    version: int = 110
    may_be_es: bool = True
    has_extensions: bool = False

    @property
    def converts_integers(self) -> bool:
        return self.version >= 120 and not self.may_be_es


class Unit(NamedTuple):
    dialect: Dialect
    body: Block


def name_of(symbol: Symbol) -> Expr:
    return Expr("name", (), symbol, symbol.type)


def assignment(target: Expr, value: Expr) -> Stmt:
    return Stmt("expr", (Expr("=", (target, value), None, target.type),))


def parts(*exprs: Expr) -> list[Expr]:
    """These expressions and all within them, outermost first."""
    found = list(exprs)
    for expr in found:
        found += expr.args
        if expr.op == "construct":
            found += expr.value.sizes
    return found


def statements(block: Iterable[Stmt]) -> Iterator[Stmt]:
    """These statements and all within them, in order."""
    pending = list(block)[::-1]
    while pending:
        yield (statement := pending.pop())
        for inner in (*reversed(statement.blocks), statement.spec.members or ()):
            pending += reversed(inner)


def own_exprs(statement: Stmt) -> tuple[Expr, ...]:
    return *statement.spec.qualifiers, *statement.spec.sizes, *statement.exprs


def all_parts(block: Iterable[Stmt]) -> list[Expr]:
    return parts(*(expr for statement in statements(block) for expr in own_exprs(statement)))


def mentions(block: Iterable[Stmt]) -> list[Symbol]:
    """A variable for each time that one is named."""
    return [expr.value for expr in all_parts(block) if expr.op == "name"]


def map_expr(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """From the leaves up."""
    if expr.op == "construct" and expr.value.sizes:
        expr = expr._replace(value=map_spec(expr.value, change))
    if expr.args:
        expr = Expr(expr.op, tuple([map_expr(arg, change) for arg in expr.args]), expr.value, expr.type)
    return change(expr)


def map_spec(spec: Spec, change: Callable[[Expr], Expr]) -> Spec:
    if not spec.qualifiers and not spec.sizes and not spec.members:
        return spec
    qualifiers, sizes = (tuple(map_expr(each, change) for each in exprs) for exprs in (spec.qualifiers, spec.sizes))
    return Spec(qualifiers, spec.name, sizes, spec.members and map_exprs(spec.members, change))


def map_exprs(block: Iterable[Stmt], change: Callable[[Expr], Expr]) -> Block:
    return tuple(
        Stmt(
            each.kind,
            tuple([map_expr(expr, change) for expr in each.exprs]),
            tuple([map_exprs(inner, change) for inner in each.blocks]),
            map_spec(each.spec, change),
            each.subject,
        )
        for each in block
    )


def substituted(block: Iterable[Stmt], values: dict[Symbol, Expr]) -> Block:
    return map_exprs(block, lambda expr: values.get(expr.value, expr) if expr.op == "name" else expr)


def map_bodies(block: Block, change: Callable[[Block], Iterable[Stmt]]) -> Block:
    """Change each run of statements that control passes straight through, innermost first.

    That leaves out parameters, the start of a `for`, and the body of a `switch`, which is entered at any label.
    """

    def within(statement: Stmt) -> Stmt:
        if not statement.blocks:
            return statement
        skipped = statement.kind in ("function", "prototype", "for", "while", "switch")
        blocks = [tuple(map(within, inner)) for inner in statement.blocks]
        return statement._replace(blocks=(*blocks[:skipped], *(tuple(change(inner)) for inner in blocks[skipped:])))

    return tuple(map(within, block))
