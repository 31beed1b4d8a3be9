"""Estimate the time and memory that unpacking takes from counted operations, and trim a model to fit."""

from dataclasses import dataclass, replace
from functools import lru_cache

from compressor.pack.parameters import Model

MOST_MEGABYTES = 125


@dataclass(frozen=True)
class Work:
    """`lessons` are the bits that the model learns from, and `tables` the distinct values that its contexts take."""

    characters: int
    bits: int
    lessons: int
    contexts: int
    tables: int

    def seconds(self) -> float:
        each_context = 0.35 * self.characters + 0.15 * self.bits + 0.35 * self.lessons
        return (3 * self.characters + 1.2 * self.bits + self.contexts * each_context + 1.0 * self.tables) / 1e6

    def megabytes(self) -> float:
        return self.tables * 600 / 1e6

    def fits(self, allowance: float) -> bool:
        return self.seconds() <= allowance and self.megabytes() <= MOST_MEGABYTES


def lzma_seconds(length: int, number_length: int) -> float:
    """For code of `length` bytes, with `number_length` bytes of its stream read as one number."""
    return 0.003 + 2e-8 * length + 5e-10 * number_length * number_length


def symbol_width(code: bytes) -> int:
    return 7 if code.isascii() else 8


def affordable(model: Model, code: bytes, allowance: float) -> Model:
    """The most of a model that should unpack `code` within the allowance: at least its first context."""
    while len(model.contexts) > 1 and not expected_work(model, code).fits(allowance):
        model = replace(model, contexts=model.contexts[:-1])
    return model


def expected_work(model: Model, code: bytes) -> Work:
    """A forecast from how often the code repeats itself, far cheaper than running the model."""
    bits, novelty = len(code) * symbol_width(code), distinct_runs(code, 5)
    lessons = min(bits, 2 * len(code) + 5 * novelty)
    return Work(len(code), bits, lessons, len(model.contexts), novelty * len(model.contexts) // 2)


@lru_cache(4)
def distinct_runs(code: bytes, length: int) -> int:
    return len({code[at : at + length] for at in range(len(code))})
