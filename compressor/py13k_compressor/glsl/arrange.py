"""Choices that change nothing but how well one shader deflates: the order of its interface, and its swizzle letters."""

import random
from collections.abc import Mapping
from itertools import takewhile

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.glsl.language import SWIZZLE_SETS
from py13k_compressor.glsl.printer import Piece, pieces_of, text_of
from py13k_compressor.glsl.tree import NOTHING, Block, Stmt, Symbol

STEPS_PER_DECLARATION, MOST_STEPS = 12, 150


def is_movable(statement: Stmt) -> bool:
    """An input, output or uniform that names nothing else."""
    is_plain = statement.kind == "declare" and statement.exprs == (NOTHING,) and isinstance(statement.spec.name, str)
    is_bare = not statement.spec.sizes and not any(qualifier.args for qualifier in statement.spec.qualifiers)
    return is_plain and is_bare and bool(statement.subject) and statement.subject.storage in ("input", "output")


def numbered(declarations: list[Stmt]) -> list[list[Symbol]]:
    """A driver numbers inputs in their order, and outputs in theirs."""
    others = [each.subject for each in declarations if "uniform" not in each.spec.words]
    return [[symbol for symbol in others if symbol.storage == storage] for storage in ("input", "output")]


def best_order(body: Block, names: Mapping[Symbol, str]) -> Block:
    """Of the declarations that open the shader."""
    head = tuple(takewhile(lambda statement: statement.kind == "text", body))
    order = list(takewhile(is_movable, body[len(head) :]))
    rest = body[len(head) + len(order) :]
    before, after = (text_of(pieces_of(block), names) for block in (head, rest))

    def size(declarations: list[Stmt]) -> int:
        return deflated_size(before + text_of(pieces_of(tuple(declarations)), names) + after)

    chance, best = random.Random(0), size(order)
    for _ in range(min(STEPS_PER_DECLARATION * (len(order) - 1), MOST_STEPS)):
        start = chance.randrange(len(order))
        end = start + chance.choice((1, 1, 2, 3))
        others = order[:start] + order[end:]
        place = chance.randint(0, len(others))
        trial = others[:place] + order[start:end] + others[place:]
        if numbered(trial) == numbered(order) and (found := size(trial)) <= best:
            order, best = trial, found
    return (*head, *order, *rest)


def best_letters(pieces: list[Piece], names: Mapping[Symbol, str]) -> list[Piece]:
    """`v.xy` => `v.rg` or `v.st`, throughout."""

    def respelt(letters: str) -> list[Piece]:
        table = str.maketrans(SWIZZLE_SETS[0], letters)
        return [
            piece.translate(table) if before == "." and isinstance(piece, str) and piece.isalpha() else piece
            for before, piece in zip(["", *pieces], pieces, strict=False)
        ]

    return min(map(respelt, SWIZZLE_SETS), key=lambda each: deflated_size(text_of(each, names)))
