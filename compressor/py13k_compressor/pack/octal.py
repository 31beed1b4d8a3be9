"""Keep a long run of octal digits, such as a game's models, out of the mixer, which would be slow to learn nothing."""

import re
from dataclasses import dataclass
from math import ceil

from py13k_compressor.pack.literal import BITS_PER_DIGIT, to_digits

RUN = re.compile(rb"[1-7][0-7]{1199,59999}")  # a shorter one cannot pay for the code, and a longer is slow to convert
LEAST_DISTINCT_SHARE = 0.9  # of its runs of six digits: with fewer, the mixer would find repeats


@dataclass(frozen=True)
class Split:
    """The code is `rest` with `run` put in at `at`."""

    rest: bytes
    run: bytes = b""
    at: int = 0

    @property
    def code(self) -> bytes:
        return self.rest[: self.at] + self.run + self.rest[self.at :]

    @property
    def digits(self) -> list[int]:
        return to_digits(int(self.run, 8), ceil(len(self.run) * 3 / BITS_PER_DIGIT)) if self.run else []


def split_octal(code: bytes) -> Split:
    found = max(RUN.finditer(code), key=lambda each: len(each[0]), default=None)
    if not found or len({found[0][at : at + 6] for at in range(len(found[0]))}) < LEAST_DISTINCT_SHARE * len(found[0]):
        return Split(code)
    return Split(code[: found.start()] + code[found.end() :], found[0], found.start())
