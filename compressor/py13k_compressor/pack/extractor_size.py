"""Estimate what a model costs in its self-extractor, without building one."""

from math import fsum

from py13k_compressor.pack.contexts import sources
from py13k_compressor.pack.mix_model import CONSTANTS, MixModel

BARE_EXTRACTOR, NON_ASCII_BYTES = 420, 10
SOURCE_BYTES = {
    "brackets": 28,
    "call": 36,
    "followers": 25,
    "first_word": 18,
    "shape": 14,
    "previous_word": 12,
    "earlier_word": 4,
    "marks": 4,
    "word_length": 3,
}


def extractor_bytes(model: MixModel, code: bytes) -> float:
    """A least-squares fit to the extractors of random models, usually within 5 bytes."""
    terms = [term for context in model.all_contexts for term in context]
    used = sources(model.all_contexts)
    if "earlier_word" in used:
        used.add("previous_word")
    return (
        BARE_EXTRACTOR
        + fsum(SOURCE_BYTES.get(source, 0) for source in used)
        + 1.6 * len(terms)
        + fsum(3.7 if term.skip else 0.7 for term in set(terms))
        + 0.8 * len(model.alphabet)
        + sum(len(f"{getattr(model, name):g}") for name in CONSTANTS)
        + (0 if code.isascii() else NON_ASCII_BYTES)
    )
