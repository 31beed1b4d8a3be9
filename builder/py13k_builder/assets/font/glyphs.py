"""Each font's glyphs as they ship, for the report."""

from collections.abc import Mapping
from dataclasses import dataclass

from py13k_builder.assets.data_url import data_url
from py13k_builder.assets.font.check import opened
from py13k_builder.assets.font.pack import LoadedFont
from py13k_builder.assets.quiet import pygame
from py13k_compressor.font.subset import characters_in

SIZE, CELL, COLUMNS, MOST_GLYPHS = 24, 36, 32, 1024
INK, FAINT_INK, PAPER = "#dde3ee", "#66728a", "#1d2430"


@dataclass(frozen=True)
class FontCost:
    """`sheet` is a data URL. `measured` counts the characters that are kept only for the sake of the others."""

    file: str
    bytes: int
    kept: int
    measured: int
    total: int
    sheet: str


def font_costs(fonts: Mapping[str, LoadedFont], costs: Mapping[str, int]) -> list[FontCost]:
    found = []
    for name, font in fonts.items():
        if kept := sorted(filter(str.isprintable, characters_in(font.shipped))):
            shown = frozenset(kept if font.shown is None else font.shown)
            counts = len(kept), len(set(kept) - shown), sum(map(str.isprintable, characters_in(font.original)))
            found.append(FontCost(name, costs.get(name, 0), *counts, sheet(font.shipped, kept[:MOST_GLYPHS], shown)))
    return found


def sheet(content: bytes, characters: list[str], shown: frozenset[str]) -> str:
    surface = pygame.Surface((CELL * min(len(characters), COLUMNS), CELL * -(-len(characters) // COLUMNS)), 0, 24)
    surface.fill("#161b24")
    try:
        font = opened(content, SIZE)
    except (pygame.error, OSError):  # it has no such size
        font = None
    for at, character in enumerate(characters):
        cell = surface.fill(PAPER, (at % COLUMNS * CELL, at // COLUMNS * CELL, CELL - 1, CELL - 1))
        if font is None:
            continue
        try:
            glyph = font.render(character, True, INK if character in shown else FAINT_INK)
        except pygame.error:  # it has no width
            continue
        surface.subsurface(cell).blit(glyph, glyph.get_rect(center=(CELL // 2, CELL // 2)))
    return data_url(pygame.surfarray.array3d(surface).swapaxes(0, 1))
