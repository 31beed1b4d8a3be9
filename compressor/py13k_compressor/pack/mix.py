"""Pack by context mixing: the smallest for a real program, and the slowest to start.

The method is that of Mahoney's PAQ. Crinkler and Roadroller brought it to self-extractors, with contexts that are
searched for each program.
"""

import ast
import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from py13k_compressor.pack import compiled
from py13k_compressor.pack.alphabet import fit_alphabet
from py13k_compressor.pack.contexts import expression, selector, sources
from py13k_compressor.pack.encoded import Encoded
from py13k_compressor.pack.extractor import literal_digits, self_extracting, shipped_function, unpacked
from py13k_compressor.pack.literal import BITS_PER_DIGIT, digits_literal
from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.pack.octal import Split
from py13k_compressor.pack.packed import Packed
from py13k_compressor.pack.range_coder import SymbolEncoder
from py13k_compressor.pack.startup import Work, symbol_width

# The bytes that `str.isalnum` accepts, read as Latin-1.
WORD = re.compile(b"[%b]+" % bytes(byte for byte in range(256) if chr(byte).isalnum()))
CACHE_PREFIX = ".cache/py13k-"  # in the player's home
# The real extractor is slow, so where the compiled model decodes it all, the extractor need agree only on this much.
SAMPLE = 1500


def encode(code: bytes, model: MixModel) -> Encoded:
    try:
        return compiled.encode(code, model) if compiled.library() else plain_encode(code, model)
    except ZeroDivisionError:  # round constants can add up to exactly the pole of the odds
        return encode(code, replace(model, certainty=model.certainty + 1))


def plain_encode(code: bytes, model: MixModel) -> Encoded:
    """Run the extractor's own model, but tell it each bit instead of having it read them."""
    encoder = SymbolEncoder(fit_alphabet(model.alphabet, code).symbols(code), symbol_width(code))
    told = {
        "bit": ast.parse("encode(split, span)", mode="eval").body,
        "memory": ast.Name("shared_memory", ast.Load()),
    }
    memory: dict[object, object] = {}
    scope: dict[str, Any] = {"encode": encoder.encode, "shared_memory": memory}
    exec(compile(ast.Module([extractor(code, model, told)], []), "<encoder>", "exec"), scope)
    unpack: Callable[[str], object] = scope.pop("unpack")
    unpack("")
    tables = sum(not isinstance(key, str) for key in memory)
    work = Work(len(encoder.chances), encoder.surprises(), len(model.contexts), tables)
    return Encoded(model, encoder.digits(), encoder.bits_per_symbol(), work)


def pack_mix(split: Split, encoded: Encoded, cache_name: str = "") -> Packed:
    """`encoded` is of the split's `rest`. With a `cache_name`, a player unpacks it only once."""
    rest, at, code = split.rest, split.at, split.code
    values: dict[str, object] = {"HAS_OCTAL": bool(split.run), "OCTAL_AT": at, "IS_CACHED": bool(cache_name)}
    values |= {"CACHE_FILE": CACHE_PREFIX + cache_name, "DIGEST": hashlib.sha256(code).hexdigest()[32:]}
    function = extractor(rest, encoded.model, values)
    payload, stream = self_extracting(function, digits_literal(encoded.digits + split.digits), code)
    if not unpacks(payload, split, encoded):
        raise RuntimeError("the self-extractor does not unpack to its input")
    bits = (*encoded.bits[:at], *[3] * len(split.run), *encoded.bits[at:])
    costs = tuple(each * 8 / BITS_PER_DIGIT for each in bits)
    return Packed("mix", payload, stream, costs, encoded.work.seconds(), is_cached=bool(cache_name))


def unpacks(payload: bytes, split: Split, encoded: Encoded) -> bool:
    """All is read from the payload that ships, whose extractor is made to stop after a sample."""
    if not compiled.library() or len(split.rest) <= SAMPLE:
        return unpacked(payload) == split.code
    digits = literal_digits(payload)
    count = len(encoded.digits)
    if not compiled.decodes_to(split.rest, replace(encoded, digits=digits[:count])):
        return False
    head = compiled.digits_read(split.rest, encoded, SAMPLE)
    shorter = payload.replace(b"<%d:" % len(split.rest), b"<%d:" % SAMPLE, 1)
    sample = replace(split, rest=split.rest[:SAMPLE])
    return unpacked(shorter, digits[:head] + digits[count:]) == sample.code


def extractor(code: bytes, model: MixModel, overrides: Mapping[str, object]) -> ast.FunctionDef:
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
        "USES_CALL": "call" in sources(model.all_contexts),
        "HAS_OCTAL": False,
        "IS_CACHED": False,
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
    return shipped_function("mix", values | expressions | dict(overrides), inlined=expressions)
