"""Pack code with a given packer, or with the one that is smallest within a start-up allowance.

- A model lists its contexts best first. A large program drops them from the end until the estimate fits, and a very
  large one gets `lzma`. A forced `mix` is trimmed in the same way, but keeps at least one context.
- A small program drops them too, for as long as they cost more in the extractor than they save.
- A packer that cannot earn back its extractor is not tried, so a tiny program is only deflated.
- A fast build never tries `mix`, and gives zopfli one round.
- A model may not need more than 110 MB, however long the allowance.

The estimate is a weighted count of operations: bits decoded, slots read, slots updated and tables made. No stopwatch is
involved, so every machine builds the same bytes. A forecast from how much the program repeats itself picks the number
of contexts. Encoding then counts the real work, and is done again with fewer if the forecast fell short.
"""

import zlib
from math import fsum

from py13k_compressor.pack.deflate import deflate
from py13k_compressor.pack.encoded import Encoded
from py13k_compressor.pack.extractor_size import extractor_bytes
from py13k_compressor.pack.literal import BITS_PER_DIGIT
from py13k_compressor.pack.lzma import compress, pack_lzma
from py13k_compressor.pack.mix import encode, pack_mix
from py13k_compressor.pack.mix_model import DEFAULT_MODEL, MixModel
from py13k_compressor.pack.octal import split_octal
from py13k_compressor.pack.packed import Packed
from py13k_compressor.pack.startup import affordable, expected_work

PACKERS = ("auto", "deflate", "lzma", "mix")

# Below these sizes under zlib, a packer cannot earn back its self-extractor.
LEAST_FOR_MIX, LEAST_FOR_LZMA = 1300, 1000
# Neither zopfli nor any build of zlib differs from another by this much.
BEST_ZOPFLI_RATIO = 0.88
USUAL_ZOPFLI_RATIO = 0.97
BEST_LZMA_RATIO = 0.96  # of its best settings to its usual ones
LEAST_LZMA_EXTRACTOR = 80
# With fewer than this, mixing loses to lzma.
FEWEST_CONTEXTS = 3
LONGEST_TO_PRUNE = 16_000
LEAST_TO_CACHE = 1.5  # estimated seconds: about 0.7 on an idle machine
CACHE_BYTES = 170
MOST_TO_HURRY = 9000  # bytes: with more, the contexts always save more than that


def pack(
    code: bytes,
    packer: str = "auto",
    *,
    allowance: float = 2.5,
    model: MixModel = DEFAULT_MODEL,
    fast: bool = False,
    cache_name: str = "",
) -> Packed:
    """Pack UTF-8 source. `allowance` is in CPU seconds. `fast` gives up some bytes for a much quicker build.

    If it is slow to unpack, a player keeps the result under `cache_name`, unless that is empty.
    """
    match packer:
        case "deflate":
            return deflate(code, fast=fast)
        case "lzma":
            return pack_lzma(code, compress(code, fast=fast), allowance, fast=fast)
        case "mix":
            return mixed(code, model, allowance, cache_name)
        case "auto":
            return smallest(code, allowance, model, fast, cache_name)
    raise ValueError(f"the packer must be one of {', '.join(PACKERS)}, not {packer!r}")


def smallest(code: bytes, allowance: float, model: MixModel, fast: bool, cache_name: str) -> Packed:
    zlib_size = len(zlib.compress(code, 9))
    found: list[Packed] = []

    def could_win(size: float) -> bool:
        return all(size <= len(packed.stream) for packed in found)

    tries_mix = not fast and zlib_size >= LEAST_FOR_MIX
    if tries_mix and expected_work(model.first(FEWEST_CONTEXTS), code).fits(allowance):
        packed = mixed(code, model, allowance, cache_name)
        if packed.startup <= allowance:
            found.append(packed)
    if zlib_size >= LEAST_FOR_LZMA:
        compressed = compress(code, fast=True)
        if not fast and could_win(len(compressed) * BEST_LZMA_RATIO):
            compressed = compress(code)
        if could_win(len(compressed) + LEAST_LZMA_EXTRACTOR):
            packed = pack_lzma(code, compressed, allowance, fast=fast)
            if packed.startup <= allowance:
                found.append(packed)
    if could_win(zlib_size * (USUAL_ZOPFLI_RATIO if fast else BEST_ZOPFLI_RATIO)):
        found.append(deflate(code, fast=fast))
    return min(found, key=lambda packed: (len(packed.stream), packed.startup))


def mixed(code: bytes, model: MixModel, allowance: float, cache_name: str) -> Packed:
    split = split_octal(code)
    encoded = encode_within(split.rest, model, allowance)
    if not cache_name or encoded.work.seconds() <= LEAST_TO_CACHE:
        return pack_mix(split, encoded)
    # The last contexts may save less than the cache that they make necessary.
    if len(encoded.digits) < MOST_TO_HURRY and expected_work(model.first(FEWEST_CONTEXTS), code).fits(LEAST_TO_CACHE):
        quick = encode_within(split.rest, model, LEAST_TO_CACHE)
        if quick.work.fits(LEAST_TO_CACHE) and size_of(quick, code) < size_of(encoded, code) + CACHE_BYTES:
            return pack_mix(split, quick)
    return pack_mix(split, encoded, cache_name)


def size_of(encoded: Encoded, code: bytes) -> float:
    return len(encoded.digits) + extractor_bytes(encoded.model, code)


def score(code: bytes, model: MixModel) -> float:
    """For a search: about the bytes of the stream, when all of this model is used."""
    return fsum(encode(code, model).bits) / BITS_PER_DIGIT + extractor_bytes(model, code)


def encode_within(code: bytes, model: MixModel, allowance: float) -> Encoded:
    """Encoding counts the real work. Where the forecast fell short of that, more of the model has to go."""
    encoded = encode(code, affordable(model, code, allowance))
    while (count := encoded.work.contexts_that_fit(allowance)) < encoded.work.contexts:
        encoded = encode(code, model.first(count))
    return without_unprofitable_contexts(code, encoded)


def without_unprofitable_contexts(code: bytes, encoded: Encoded) -> Encoded:
    """In a small program, the last contexts cost more in the extractor than they save."""
    while len(code) <= LONGEST_TO_PRUNE and encoded.work.contexts > 1:
        trial = encode(code, encoded.model.first(encoded.work.contexts * 4 // 5))
        if size_of(trial, code) >= size_of(encoded, code):
            break
        encoded = trial
    return encoded
