"""What the context-mixing encoder gives back."""

from dataclasses import dataclass

from py13k_compressor.pack.mix_model import MixModel
from py13k_compressor.pack.startup import Work


@dataclass(frozen=True)
class Encoded:
    """Code as a model has compressed it, and the work that the same model will do to unpack it."""

    model: MixModel
    digits: list[int]
    bits: list[float]
    work: Work
