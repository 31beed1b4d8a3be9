"""Pack by context mixing: the smallest for a real program, and the slowest to start.

The method is that of Mahoney's PAQ. Crinkler and Roadroller brought it to self-extractors, with contexts that are
searched for each program.

Each character is seven yes-or-no questions, or eight if the program is not ASCII. So stray characters in strings are
written as escapes. The model's `alphabet` first gives punctuation the numbers of the control characters, so that
characters which act alike share their first answers.

1. Each context is some view of the text so far. Each value that it takes has a table, with a slot for every question
   that has come up there. A slot is one float, which leans towards yes or no.
2. The slots that exist are multiplied by weights and added up. A context's weight is the sum of two: one chosen by the
   question and the `bit_selector`, the other by the `character_selector`.
3. The sum `s` gives the odds of a no, `((k - s) / (k + s)) ** 8`, which stands in for an exponential. An arithmetic
   decoder reads the answer with those odds.
4. If the prediction was more than 1% off, weights and slots move towards the answer.

Only `+ - * / //` touch a float, and IEEE 754 defines those exactly, so a zip decodes alike on every machine and Python.

Measured and not kept:

Each of these was measured on one to three minified games of 23 to 37 KB. A gain is of the coded data, and 0.1% is about
10 bytes; the code for most of them would take 20 to 45.

- A softmax over whole characters, or over their two halves, instead of bits: 4% to 8% worse.
- Bit histories with learnt values, instead of floats: 3% worse.
- Bit histories as well as floats: 0.8% against one set of weights, and a second look-up for each slot.
- Weights by how full a table is, or one for each table: 0.2% to 0.3%.
- Slot rates that fall with a count: 0.2%.
- Weight rates that fall with time, or by AdaGrad: up to 0.4%, with a division for each slot.
- A final learnt gain or bias, as a cheap SSE: 0.1%.
- Choosing weights by how many contexts are known, or by the last error: nothing.
- Learning from errors as small as 0.1%: 0.2%, for 40% more updates.
- The highest local name so far in the function: 0.4%.
- The start of this line or the last, for indentation: 0.2%.
- The last long word, the last name assigned, or the last new name: 0.1% to 0.3%.
- A macro for each long repeat, such as a GLSL function that several shaders share: 0.1% worse, for 3% less time.
- A Huffman tree in place of seven questions: 0.4% and 8% less time, for a table of about 110 bytes.
- Choosing the contexts for each game from 32: 0.3%, for seconds of build time. `tune` does it.
- Whether the text is inside a string: nothing.
- A context of twelve characters, as a match model: less than the shorter contexts that it would displace.
- One flat list for all slots, a dict for each context, or turning the garbage collector off: no faster.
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
