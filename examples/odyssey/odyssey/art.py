"""The tiles and the font, and the screen that they are drawn on.

assets/tiles.png has five tiles in a row, numbered from 0. assets/figures.png has those of twice the size.
assets/font.png has ASCII from the space to z.
"""

from functools import lru_cache

import pygame

from .layout import HEIGHT, TILE, WIDTH
from .rules import THE_END, Hero

COLUMNS = 5
GLYPH_WIDTH, GLYPH_HEIGHT = 6, 9
BAR = 104
LINES_KEPT = 999
SPACE, SPACE_WIDTH = 32, 3

# Each ground is a row: a corner, a side, two opposite corners, three corners, and the whole.
SHALLOWS, SURF, GRASS, UNDERGROWTH, HIGHLAND, FOG = 0, 5, 20, 25, 30, 35  # surf has a row for each of three frames
WAVES, PALM, FLOWERS, OLIVE, PINE, HILL, PEAK, RUINS, TEMPLE = 40, 43, 44, 45, 46, 47, 48, 49, 50
BARLEY, OAR_IN_LEAF, POINTER, HEROES = 52, 53, 54, 55  # each hero has two frames
BEFORE_FOES, GIRL, LETTER, WARES, FRIEZE, FOOTPRINT, CURSOR = 60, 68, 69, 70, 75, 76, 77  # a coin follows the wares
SHIP, SHEEP, EMPTY_HANDED, BEFORE_STRANGERS, FOLIAGE = 78, 79, 80, 85, 90
FIGURES = 100  # the first of the large ones
GREAT_FOES, GALLEY, RANGE, CLOUD, TRUNK = 100, 103, 104, 105, 106

INK, SEA, CREAM, GOLD, CLAY, LEAF, STONE, SLATE = (
    "#2a2038", "#24588c", "#fcf4dc", "#fccc48", "#d4543c", "#94b848", "#a8a0a8", "#605470",
)  # fmt: skip

pygame.init()
pygame.display.set_caption("Odyssey")
screen = pygame.display.set_mode((WIDTH, HEIGHT), pygame.SCALED | pygame.RESIZABLE)
sheet = pygame.image.load("assets/tiles.png").convert_alpha()
figures = pygame.image.load("assets/figures.png").convert_alpha()
font = pygame.image.load("assets/font.png").convert_alpha()


@lru_cache(None)
def tile(number: int, scale: float = 1) -> pygame.Surface:
    if number < FIGURES:
        cut = sheet.subsurface(number % COLUMNS * TILE, number // COLUMNS * TILE, TILE, TILE)
    else:
        cut = figures.subsurface((number - FIGURES) * TILE * 2, 0, TILE * 2, TILE * 2)
    return pygame.transform.scale_by(cut, scale)


def likeness(hero: Hero) -> int:
    """The first of the hero's two frames."""
    return (EMPTY_HANDED if hero.chapter == THE_END else HEROES) + hero.calling * 2


def stamp(number: int, x: float, y: float, scale: float = 1, is_mirrored: bool = False) -> None:
    """Draws a tile with its middle there."""
    picture = tile(number, scale)
    half = picture.get_width() / 2
    screen.blit(pygame.transform.flip(picture, True, False) if is_mirrored else picture, (x - half, y - half))


@lru_cache(LINES_KEPT)
def lettering(words: str, colour: str, scale: int) -> pygame.Surface:
    """A line of text. What the font lacks is a question mark, or is left out."""
    line = pygame.Surface((WIDTH, GLYPH_HEIGHT), pygame.SRCALPHA)
    x = 0
    for code in words.encode("ascii", "replace"):
        line.blit(font, (x, 0), ((code - SPACE) * GLYPH_WIDTH, 0, GLYPH_WIDTH, GLYPH_HEIGHT))
        x = x + SPACE_WIDTH if code == SPACE else line.get_bounding_rect().right + 1
    line.fill(colour, None, pygame.BLEND_MULT)
    return pygame.transform.scale_by(line.subsurface(0, 0, min(x, WIDTH), GLYPH_HEIGHT), scale)


def write(words: str, x: float, y: float, colour: str = CREAM) -> None:
    screen.blit(lettering(words, colour, 1), (x, y))


def label(words: str, x: float, y: float, colour: str = CREAM, scale: int = 1) -> None:
    """Centred and outlined, to be read over the map."""
    x -= lettering(words, colour, scale).get_width() // 2
    for around in range(9):
        screen.blit(lettering(words, INK, scale), (x + around % 3 - 1, y + around // 3 * (scale + 1) // 2 - 1))
    screen.blit(lettering(words, colour, scale), (x, y))


def bar(x: int, y: int, share: float, colour: str) -> None:
    screen.fill(INK, (x - 1, y - 1, BAR + 2, 5))
    screen.fill(SLATE, (x, y, BAR, 3))
    screen.fill(colour, (x, y, BAR * max(0, min(share, 1)), 3))
