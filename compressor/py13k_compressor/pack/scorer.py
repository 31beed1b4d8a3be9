"""Price code under a model, quickly enough to search with. numba makes it tens of times faster."""

from math import fsum

from py13k_compressor.pack.extractor_size import extractor_bytes
from py13k_compressor.pack.literal import BITS_PER_DIGIT
from py13k_compressor.pack.mix import encode
from py13k_compressor.pack.mix_model import MixModel

try:
    from py13k_compressor.pack.kernels import model_bits as compiled_bits
except ImportError:
    FAST_SCORER = False
else:
    FAST_SCORER = True


def score(code: bytes, model: MixModel) -> float:
    """The bytes of the stream, without the zip's headers, when all of this model is used: see `affordable`."""
    bits = compiled_bits(code, model) if FAST_SCORER and code else plain_bits(code, model)
    return bits / BITS_PER_DIGIT + extractor_bytes(model, code)


def plain_bits(code: bytes, model: MixModel) -> float:
    return fsum(encode(code, model).bits)
