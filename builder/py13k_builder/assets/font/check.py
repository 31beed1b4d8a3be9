"""Subset a font, and make sure with pygame that it still draws the same."""

import io
from collections.abc import Iterator

from PIL import ImageFont

from py13k_builder.assets.quiet import muted, pygame
from py13k_compressor.font.hinter import is_drawn
from py13k_compressor.font.subset import characters_in, subset_font

SIZES = 7, 8, 10, 12, 13, 16, 20, 24, 31, 48
LINE, MOST_TO_DRAW = 64, 1500
MOST_TO_STRIP = 2**21  # bytes: a larger font takes long, and its metadata hardly counts
LIGATURES, MOST_TO_PAIR = "office waffle", 130


def smallest_font(content: bytes, wanted: str | None, *, keeps_names: bool, keeps_notice: bool = True) -> bytes:
    """It keeps every character if fewer would draw differently, and failing that it is left as it is."""
    present = characters_in(content)
    drawn = "".join(sorted(present)) if wanted is None else wanted
    if not present or not (before := pictures(content, drawn, keeps_names)):
        return content
    for characters in dict.fromkeys([wanted, None]):
        if characters is None and len(content) > MOST_TO_STRIP:
            break
        smaller = subset_font(content, characters, keeps_names=keeps_names, keeps_notice=keeps_notice)
        if smaller and pictures(smaller, drawn, keeps_names) == before:
            return smaller
    return content


def pictures(content: bytes, characters: str, keeps_names: bool) -> list[object]:
    """Empty if pygame cannot use the font."""
    try:
        with muted():
            return [fact for size in SIZES for fact in facts(content, size, characters, keeps_names)]
    except (pygame.error, OSError, ValueError):
        return []


def opened(content: bytes, size: int) -> pygame.font.Font:
    """Where FreeType refuses a font, pygame gives an object that crashes the process. Pillow raises OSError."""
    ImageFont.truetype(io.BytesIO(content), size)
    pygame.font.init()
    return pygame.font.Font(io.BytesIO(content), size)


def facts(content: bytes, size: int, characters: str, keeps_names: bool) -> Iterator[object]:
    font = opened(content, size)
    yield font.get_height(), font.get_linesize(), font.get_ascent(), getattr(font, "name", "") if keeps_names else ""
    text = "".join(filter(is_drawn, characters))
    if size == SIZES[-1]:  # kerning
        yield from (font.size(first.join(text[:MOST_TO_PAIR])) for first in text[:MOST_TO_PAIR])
    text = text[:: len(text) // MOST_TO_DRAW + 1] + "".join(each for each in LIGATURES if each in characters)
    for line in (text[at : at + LINE] for at in range(0, len(text), LINE)):
        yield font.size(line), font.metrics(line)
        for is_smooth in (False, True) if font.size(line)[0] else ():
            font.set_underline(is_smooth)
            yield hash(pygame.image.tobytes(font.render(line, is_smooth, "white"), "RGBA"))
