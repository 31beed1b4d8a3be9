"""Lettering and symbols in outlined strokes, measured in half-heights of the screen from its centre."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from py13k import program

if TYPE_CHECKING:
    Ink = tuple[float, float, float]

# A glyph is one line through at most seven points of a numeric keypad:  7 8 9
#                                                                        4 5 6
#                                                                        1 2 3
GLYPHS = {
    "A": 1489364, "B": 1795631, "C": 9713, "D": 178631, "E": 9745413, "F": 974541, "G": 971365, "H": 174693,
    "I": 798213, "K": 714943, "L": 713, "M": 17593, "N": 1739, "O": 17931, "P": 17964, "Q": 397135, "R": 1796453,
    "S": 974631, "T": 7982, "U": 7139, "V": 729, "W": 71539, "Y": 75952,
    "0": 17931, "1": 482, "2": 796413, "3": 7965631, "4": 74693, "5": 974631, "6": 971364, "7": 793, "8": 4793146,
    "9": 647931, "/": 28,
}  # fmt: skip
CORNER, ARROW, DIAMOND, BAR = 896, 862, 24862, 28
ADVANCE = 3.2  # in half-heights of a letter
SLANT = 0.2
LIGHT, BOLD = 0.001, 0.003  # added to the half-width of a stroke
STROKES, FLOATS, CAPACITY = 6, 10, 1000


class Pen:
    """It gathers glyphs, and draws them all at once."""

    def __init__(self) -> None:
        self.program = program("shaders/pen.vert", "shaders/pen.frag")
        self.buffer = self.program.context.buffer(reserve=CAPACITY * FLOATS * 4)
        self.array = self.program.vertices(
            self.buffer, "2f 2f 3f f f f/i", "centre", "facing", "colour", "weight", "slant", "path"
        )
        self.numbers: list[float] = []

    def symbol(self, path: int, x: float, y: float, across: float, up: float, ink: Ink, slant: float = 0) -> None:
        """`across` and `up` lead from its centre to the keypad's 6, and so both size it and turn it."""
        self.numbers += x, y, across, up, *ink, BOLD, slant, path

    def write(self, text: str, x: float, y: float, size: float, ink: Ink, align: float = 0.5) -> None:
        """`align` says where along the text `x` is: 0 at its first letter and 1 at its last."""
        x -= (len(text) - 1) * size * ADVANCE * align
        for letter in text:
            self.numbers += x, y, size, 0, *ink, LIGHT, SLANT, GLYPHS.get(letter, 0)
            x += size * ADVANCE

    def flush(self, half_width: float, half_height: float) -> None:
        self.buffer.write(np.array(self.numbers, "f4"))
        for outline in True, False:  # all the outlines first, so that none cuts into another stroke
            self.program.set(extent=(half_width, half_height), outline=outline)
            self.array.render(vertices=STROKES * 6, instances=len(self.numbers) // FLOATS)
        self.numbers = []
