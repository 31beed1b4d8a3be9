"""Price code under a model, quickly enough to search with. numba makes it about fifty times faster."""

from math import fsum

from compressor.pack.contexts import sources
from compressor.pack.literal import BITS_PER_DIGIT
from compressor.pack.mix import encode
from compressor.pack.parameters import Model

try:
    from compressor.pack.kernels import model_bits as compiled_bits
except ImportError:
    FAST_SCORER = False
else:
    FAST_SCORER = True


def score(code: bytes, model: Model) -> float:
    """The bytes of `pack(code, "mix").stream` with all of this model, which `affordable` should have trimmed."""
    bits = compiled_bits(code, model) if FAST_SCORER and code else plain_bits(code, model)
    return bits / BITS_PER_DIGIT + extractor_bytes(model, code)


def plain_bits(code: bytes, model: Model) -> float:
    return fsum(encode(code, model).bits)


def extractor_bytes(model: Model, code: bytes) -> float:
    return 425 + 15 * len(sources(model.all_contexts)) + 2.5 * sum(map(len, model.all_contexts))
