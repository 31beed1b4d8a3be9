"""The encoding half of `decode.asker`: a binary range coder (Martin, 1979), whose carries wait until the end."""

from math import log2

from py13k_compressor.mesh.decode import LEAST_SPAN, RADIX


class RangeEncoder:
    """Finds the digits from which a decoder gets the same answers. `bits` is what they have cost so far.

    The decoder answers yes when its offset is below the split, so each no adds the split to the number.
    """

    def __init__(self) -> None:
        self.span = 1
        self.places: list[int] = []  # what has been added at each digit, not yet carried
        self.bits = 0.0

    def put(self, answer: bool, yes: int, total: int) -> bool:
        while self.span < LEAST_SPAN:
            self.span *= RADIX
            self.places.append(0)
        span, split = self.span, (self.span - 2) * yes // total + 1
        if answer:
            self.span = split
        else:
            self.span -= split
            self.places[-1] += split
        self.bits += log2(span / self.span)
        return answer

    def digits(self) -> str:
        digits, carry = [], 0
        for place in reversed(self.places):
            carry, digit = divmod(carry + place, RADIX)
            digits.append(str(digit))
        return "".join(reversed(digits))
