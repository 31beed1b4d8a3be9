"""Pack by context mixing: the smallest for a real program, and the slowest to start.

The method is that of Mahoney's PAQ. Crinkler and Roadroller brought it to self-extractors, with contexts that are
searched for each program.
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from py13k_compressor.pack.alphabet import fit_alphabet
from py13k_compressor.pack.contexts import expression, selector, sources
from py13k_compressor.pack.extractor import self_extracting, shipped_function
from py13k_compressor.pack.literal import BITS_PER_DIGIT, digits_literal
from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.pack.packed import Packed
from py13k_compressor.pack.range_coder import RangeEncoder
from py13k_compressor.pack.startup import Work, symbol_width

# The bytes that `str.isalnum` accepts, read as Latin-1.
WORD = re.compile(b"[%b]+" % bytes(byte for byte in range(256) if chr(byte).isalnum()))


@dataclass(frozen=True)
class Encoded:
    """Code as a model has compressed it, and the work that the same model will do to unpack it."""

    model: MixModel
    digits: list[int]
    bits: list[float]
    work: Work


def encode(code: bytes, model: MixModel) -> Encoded:
    """Run the extractor's own model, but tell it each bit instead of having it read them."""
    encoder = RangeEncoder(fit_alphabet(model.alphabet, code).symbols(code), symbol_width(code))
    told = {
        "bit": ast.parse("encode(split, span)", mode="eval").body,
        "memory": ast.Name("shared_memory", ast.Load()),
    }
    memory: dict[object, object] = {}
    scope: dict[str, Any] = {"encode": encoder.encode, "shared_memory": memory}
    exec(compile(ast.Module([extractor(code, model, told)], []), "<encoder>", "exec"), scope)
    unpack: Callable[[str], object] = scope.pop("unpack")
    try:
        unpack("")
    except ZeroDivisionError:  # round constants can add up to exactly the pole of the odds
        return encode(code, replace(model, certainty=model.certainty + 1))

    work = Work(len(encoder.chances), encoder.surprises(), len(model.contexts), len(memory))
    return Encoded(model, encoder.digits(), encoder.bits_per_symbol(), work)


def pack_mix(code: bytes, encoded: Encoded) -> Packed:
    payload, stream = self_extracting(extractor(code, encoded.model), digits_literal(encoded.digits), code)
    bits = tuple(each * 8 / BITS_PER_DIGIT for each in encoded.bits)
    return Packed("mix", payload, stream, bits, encoded.work.seconds())


def extractor(code: bytes, model: MixModel, overrides: dict[str, ast.expr] | None = None) -> ast.FunctionDef:
    alphabet = fit_alphabet(model.alphabet, code)
    longest_word = max(map(len, WORD.findall(code)), default=0)
    # Whole numbers would be a few bytes shorter, but unpacking is 7% faster with floats alone.
    values: dict[str, object] = {
        "LENGTH": len(code),
        "IS_ASCII": code.isascii(),
        "SYMBOLS": alphabet.size,
        "ALPHABET": alphabet.table,
        "CONTEXT_COUNT": len(model.contexts),
        "USES_FOLLOWERS": "followers" in sources(model.all_contexts),
        "FIRST_WEIGHT": float(model.first_weight),
        "CERTAIN_SUM": model.certain_sum,
        "TWICE_CERTAIN_SUM": 2 * model.certain_sum,
        "SLOT_RATE": float(model.slot_rate),
        "SLOT_PUSH": float(model.slot_push),
        "SLOT_KEPT": float(model.slot_kept),
    }
    expressions = {
        "contexts": ast.Tuple([expression(context, longest_word) for context in model.contexts], ast.Load()),
        "bit_selector": selector(model.bit_selector, longest_word),
        "character_selector": selector(model.character_selector, longest_word),
    }
    return shipped_function("mix", values | expressions | (overrides or {}), inlined=expressions)
