"""Pack by context mixing: the smallest for a real program, and the slowest to start."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from compressor.pack.alphabet import fit_alphabet
from compressor.pack.contexts import expression, sources
from compressor.pack.extractor import self_extracting
from compressor.pack.literal import BITS_PER_DIGIT, digits_literal
from compressor.pack.packed import Packed
from compressor.pack.parameters import Model
from compressor.pack.range_coder import RangeEncoder
from compressor.pack.specialise import Value, inline, specialise
from compressor.pack.startup import Work, symbol_width

# The bytes that `str.isalpha` accepts, read as Latin-1.
WORD = re.compile(b"[%b]+" % bytes(byte for byte in range(256) if chr(byte).isalpha()))


@dataclass(frozen=True)
class Encoded:
    """Code as a model has compressed it, and the work that the same model will do to unpack it."""

    model: Model
    digits: list[int]
    bits: list[float]
    work: Work


def encode(code: bytes, model: Model) -> Encoded:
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
    unpack("")

    work = Work(len(code), len(encoder.chances), encoder.surprises(), len(model.contexts), len(memory))
    return Encoded(model, encoder.digits(), encoder.bits_per_symbol(), work)


def pack_mix(code: bytes, encoded: Encoded) -> Packed:
    payload, stream = self_extracting(extractor(code, encoded.model), digits_literal(encoded.digits), code)
    bits = tuple(each * 8 / BITS_PER_DIGIT for each in encoded.bits)
    return Packed("mix", payload, stream, bits, encoded.work.seconds())


def extractor(code: bytes, model: Model, overrides: dict[str, ast.expr] | None = None) -> ast.FunctionDef:
    alphabet = fit_alphabet(model.alphabet, code)
    longest_word = max(map(len, WORD.findall(code)), default=0)
    values: dict[str, Value] = {
        "LENGTH": len(code),
        "IS_ASCII": code.isascii(),
        "SYMBOLS": alphabet.size,
        "ALPHABET": alphabet.table,
        "CONTEXT_COUNT": len(model.contexts),
        "USES_FOLLOWERS": "followers" in sources(model.all_contexts),
        "FIRST_WEIGHT": model.first_weight,
        "CERTAINTY": model.certainty,
        "TWICE_CERTAINTY": 2 * model.certainty,
        "SLOT_RATE": model.slot_rate,
        "SLOT_PUSH": model.slot_push,
        "SLOT_KEPT": model.slot_kept,
        "contexts": ast.Tuple([expression(context, longest_word) for context in model.all_contexts], ast.Load()),
    }
    return ast.fix_missing_locations(inline(specialise("mix", values | (overrides or {})), "contexts"))
