"""Flat shapes and lettering over the picture, measured in half-heights of the screen from its centre."""

from __future__ import annotations

from typing import TYPE_CHECKING

from py13k import program
from py13k.text import glyph

if TYPE_CHECKING:
    from pygame import Vector2

    Ink = tuple[float, float, float, float]
    Pair = tuple[float, float] | Vector2

TRACKER, ARROW, RETICLE, BAR, LETTER = range(5)  # as overlay.frag numbers them
LETTER_SPACING = 0.22  # as a share of the height


class Overlay:
    def __init__(self) -> None:
        self.program = program("shaders/overlay.vert", "shaders/overlay.frag")

    def shape(self, shape: int, centre: Pair, extent: Pair, ink: Ink, facing: Pair = (1, 0)) -> None:
        self.program.quad(shape=shape, centre=centre, extent=extent, ink=ink, facing=facing)

    def write(self, text: str, x: float, y: float, height: float, ink: Ink, align: float = 0.5) -> None:
        """`align` says where along the text `x` is: 0 at its left end and 1 at its right."""
        widths = [glyph(letter).width / glyph(letter).height * height for letter in text]
        gap = LETTER_SPACING * height
        x -= (sum(widths) + gap * (len(text) - 1)) * align
        for letter, width in zip(text, widths, strict=True):
            glyph(letter).use()
            self.shape(LETTER, (x + width / 2, y), (width / 2, height / 2), ink)
            x += width + gap
