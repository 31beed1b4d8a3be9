"""The encoding half of shipped/mix.py: a binary range coder (Martin, 1979), whose carries wait until the end."""

from collections.abc import Iterator
from math import log2

from py13k_compressor.pack.literal import RADIX
from py13k_compressor.pack.shipped.mix import LEAST_SQUARED_ERROR


class RangeEncoder:
    """Finds the digits from which a decoder gets the same bits.

    The decoder reads a bit as one when its offset is below the split, so each zero adds the split to the number.
    """

    def __init__(self, radix: int) -> None:
        self.radix = radix
        self.span = 1.0
        self.places: list[float] = []  # what has been added at each digit, not yet carried
        self.chances: list[float] = []

    def put(self, bit: bool, split: float, span: float) -> bool:
        while self.span < span:
            self.span *= self.radix
            self.places.append(0.0)
        if bit:
            self.span = split
        else:
            self.span = span - split
            self.places[-1] += split
        self.chances.append(self.span / span)
        return bit

    def digits(self) -> list[int]:
        digits, carry = [], 0
        for place in reversed(self.places):
            carry, digit = divmod(carry + int(place), self.radix)
            digits.append(digit)
        return digits[::-1]


class SymbolEncoder(RangeEncoder):
    """Tells the model each bit of the symbols in turn."""

    def __init__(self, symbols: bytes, width: int) -> None:
        super().__init__(RADIX)
        self.width = width
        self.answers: Iterator[bool] = map("1".__eq__, "".join(f"{symbol:0{width}b}" for symbol in symbols))

    def encode(self, split: float, span: float) -> bool:
        return self.put(next(self.answers), split, span)

    def bits_per_symbol(self) -> list[float]:
        costs = [-log2(chance) for chance in self.chances]
        return [sum(symbol) for symbol in zip(*[iter(costs)] * self.width, strict=True)]

    def surprises(self) -> int:
        """How many bits were predicted badly enough to be learnt from."""
        return sum((1 - chance) * (1 - chance) > LEAST_SQUARED_ERROR for chance in self.chances)
