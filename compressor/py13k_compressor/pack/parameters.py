"""What can differ between one context-mixing model and another."""

from dataclasses import dataclass, replace
from math import sqrt

from py13k_compressor.pack.contexts import Context

MOST_CONTEXTS, MOST_TERMS, LONGEST_ALPHABET = 32, 6, 32
# The least and the greatest value of each constant.
CONSTANTS = {
    "first_weight": (0.01, 100.0),
    "certainty": (3.0, 600.0),
    "slot_rate": (0.01, 2.0),
    "slot_push": (0.0, 0.5),
    "slot_kept": (0.0, 0.8),  # nearer to 1, slots grow without limit
}


@dataclass(frozen=True)
class MixModel:
    """Contexts come best first, so a program too large for them all drops the last. docs/packers.md has the rest."""

    contexts: tuple[Context, ...]
    bit_selector: Context
    character_selector: Context
    alphabet: str
    first_weight: float
    certainty: float
    slot_rate: float
    slot_push: float
    slot_kept: float

    @property
    def all_contexts(self) -> tuple[Context, ...]:
        return self.bit_selector, self.character_selector, *self.contexts

    @property
    def certain_sum(self) -> float:
        """More contexts add up to more, so this keeps a model in tune when it is trimmed."""
        return float(round(self.certainty * sqrt(len(self.contexts))))

    def first(self, count: int) -> "MixModel":
        """The same model with only its best contexts."""
        return replace(self, contexts=self.contexts[:count])
