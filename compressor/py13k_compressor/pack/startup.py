"""Estimate the time and memory that unpacking takes from counted operations, and trim a model to fit.

The weights were fitted with CPython 3.11 on a two-core AMD EPYC virtual machine, to its slow runs, so that the
allowance holds on a busy machine too.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from py13k_compressor.pack.mix_model import MixModel

# The model is freed before the game starts, so the libraries that a game loads do not add to this.
MOST_MEGABYTES = 110
BYTES_PER_TABLE = 600
# Microseconds, fitted to measurements.
PER_BIT, PER_READ, PER_UPDATE, PER_TABLE = 2.0, 0.26, 0.55, 2.0


@dataclass(frozen=True)
class Work:
    """`lessons` are the bits that the model learns from, and `tables` the distinct values that its contexts take."""

    bits: int
    lessons: int
    contexts: int
    tables: int

    def seconds(self) -> float:
        each_context = PER_READ * self.bits + PER_UPDATE * self.lessons
        return (PER_BIT * self.bits + self.contexts * each_context + PER_TABLE * self.tables) / 1e6

    def megabytes(self) -> float:
        return self.tables * BYTES_PER_TABLE / 1e6

    def fits(self, allowance: float) -> bool:
        return self.seconds() <= allowance and self.megabytes() <= MOST_MEGABYTES

    def contexts_that_fit(self, allowance: float) -> int:
        """The most contexts, but at least one, that would fit if each made an equal share of the tables."""
        counts = range(self.contexts, 1, -1)
        shares = (replace(self, contexts=count, tables=self.tables * count // self.contexts) for count in counts)
        return next((share.contexts for share in shares if share.fits(allowance)), 1)


def lzma_seconds(length: int, number_length: int) -> float:
    """For code of `length` bytes, with `number_length` bytes of its stream read as one number."""
    return 0.005 + 3e-8 * length + 7e-10 * number_length * number_length


def symbol_width(code: bytes) -> int:
    return 7 if code.isascii() else 8


def affordable(model: MixModel, code: bytes, allowance: float) -> MixModel:
    """The most of a model that should unpack `code` within the allowance: at least its first context."""
    while len(model.contexts) > 1 and not expected_work(model, code).fits(allowance):
        model = model.first(len(model.contexts) - 1)
    return model


def expected_work(model: MixModel, code: bytes) -> Work:
    """A forecast from how often the code repeats itself, far cheaper than running the model."""
    bits, novelty, count = len(code) * symbol_width(code), distinct_runs(code), len(model.contexts)
    # Both are a little above what real programs need, so that few have to be encoded twice.
    lessons = min(bits, int((2.2 + 3 / count) * len(code) + 4.7 * novelty))
    return Work(bits, lessons, count, int(0.7 * novelty * count))


@lru_cache(4)
def distinct_runs(code: bytes) -> int:
    return len({code[at : at + 4] for at in range(len(code))})
