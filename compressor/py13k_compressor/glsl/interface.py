"""The uniforms and attributes that a program's stages declare, whether or not a driver keeps them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from py13k_compressor.glsl.conditions import BINARY
from py13k_compressor.glsl.include import shader_of
from py13k_compressor.glsl.language import TYPE_NAMES
from py13k_compressor.glsl.parse import parse
from py13k_compressor.glsl.parse_expressions import type_of
from py13k_compressor.glsl.preprocess import OpenCondition, preprocess
from py13k_compressor.glsl.tokens import WORD, blank_comments
from py13k_compressor.glsl.tree import Block, Expr, Stmt, Symbol, Type, statements
from py13k_compressor.problems import InputError

MOST_VARIANTS = 16
UNIFORMS = re.compile(r"\buniform\b([^;{}]*;)")
ATTRIBUTES = re.compile(r"\b(?:in|attribute)\b([^;{}()]*;)")  # a parameter ends at a bracket
DECLARED = re.compile(rf"({WORD.pattern})\s*[,;=\[]")


@dataclass(frozen=True)
class Declaration:
    """`type` is one element's. `sizes` has each of an array's, or None for one that only the driver can work out."""

    type: Type
    sizes: tuple[int | None, ...] = ()
    members: "Mapping[str, Declaration]" = field(default_factory=dict)

    def __str__(self) -> str:
        base = self.type.base
        name = base.name if isinstance(base, Symbol) else TYPE_NAMES.get(self.type, base)
        return name + "".join(f"[{size or ''}]" for size in self.sizes)


UNTYPED = Declaration(Type(""))


@dataclass
class Interface:
    """A name has a declaration for each way that the driver's conditions can go, and none if its type is not known.

    `blocks` has the name of each uniform block, under that name and under those of its instance or members.
    """

    uniforms: dict[str, list[Declaration]] = field(default_factory=dict)
    attributes: dict[str, list[Declaration]] = field(default_factory=dict)
    blocks: dict[str, str] = field(default_factory=dict)


@lru_cache(256)
def read_interface(vertex: str, fragment: str) -> Interface:
    """Callers share the result, and must not change it."""
    found = Interface()
    for text, attributes in (vertex, found.attributes), (fragment, {}):
        code = blank_comments(text)
        bodies = variants(text)
        for body in bodies:
            add_declarations(body, code, Interface(found.uniforms, attributes, found.blocks))
        # A game may set what a condition leaves out. In a text that cannot be parsed, a macro could declare any word.
        for names, pattern in (found.uniforms, UNIFORMS), (attributes, ATTRIBUTES):
            for name in loosely_declared(code, pattern) if bodies else WORD.findall(code):
                names.setdefault(name, [])
    return found


def loosely_declared(code: str, pattern: re.Pattern[str]) -> list[str]:
    """The names that a text declares in any branch, with no need for it to be a whole shader."""
    return [name for declaration in pattern.findall(code) for name in DECLARED.findall(declaration)]


@lru_cache(256)
def variants(text: str) -> tuple[Block, ...]:
    """The stage's tree for each outcome of its open conditions, or none if any is in doubt."""
    shader = shader_of(text)
    bodies: list[Block] = []
    pending: list[tuple[bool, ...]] = [()]
    for answers in pending:
        try:
            source = preprocess(shader, answers=answers)
            bodies.append(parse(source).unit.body)
        except OpenCondition:
            pending += (*answers, True), (*answers, False)
            if len(pending) > 2 * MOST_VARIANTS:
                return ()
        except (InputError, RecursionError):
            return ()
        else:
            if not source.is_complete:
                return ()
    return tuple(bodies)


def add_declarations(body: Block, code: str, found: Interface) -> None:
    declared = [each for each in body if each.kind == "declare"]
    structs = {each.spec.name: each.spec.members for each in statements(declared) if each.spec.members}
    constants: dict[Symbol, int | None] = {}

    def declaration(statement: Stmt) -> Declaration:
        type_ = type_of(statement.spec)._replace(dimensions=0)
        sizes = tuple(whole_number(each, constants) for each in (*statement.exprs[1:], *statement.spec.sizes))
        members = {each.subject.name: declaration(each) for each in structs.get(type_.base, ()) if each.subject}
        if isinstance(type_.base, Symbol):  # a condition may leave out some of a struct's members
            pattern = re.compile(rf"\bstruct\s+{type_.base.name}\s*\{{([^}}]*)")
            members |= {name: UNTYPED for name in loosely_declared(code, pattern) if name not in members}
        return Declaration(type_, sizes, members)

    for statement in declared:
        symbol, spec = statement.subject, statement.spec
        if block := spec.block:
            names = block.name, *([symbol.name] if symbol else block.members)
            found.blocks.update(dict.fromkeys(names if "uniform" in spec.words else (), block.name))
        elif symbol and "const" in spec.words:
            constants[symbol] = whole_number(statement.exprs[0], constants)
        elif symbol and spec.words & {"uniform", "in", "attribute"}:
            table = found.uniforms if "uniform" in spec.words else found.attributes
            table.setdefault(symbol.name, []).append(declaration(statement))


def whole_number(expr: Expr, constants: Mapping[Symbol, int | None]) -> int | None:
    """The value of plain arithmetic on literals and constants."""
    if expr.op == "literal":
        return expr.value if type(expr.value) is int else None
    if expr.op == "name":
        return constants.get(expr.value)
    if expr.op not in BINARY:
        return None
    left, right = (whole_number(each, constants) for each in expr.args)
    if left is None or right is None or right < 0 or (expr.op in "/%" and not right):
        return None
    value = BINARY[expr.op](left, right)
    return value if abs(value) < 2**31 else None
