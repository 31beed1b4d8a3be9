"""The picture of the land, on a dual grid: a cell lies between the middles of four regions, and has one at each corner.

Each ground covers the corners that are at least so high. The sheet has the five shapes that this can take, which are
turned to fit, so coasts always join.
"""

from functools import lru_cache

import pygame

from . import art
from .layout import TILE
from .rules import CITY, EAST, GOALS, LAST_CHAPTER, SOUTH, Region, World

CORNERS = 0, EAST, EAST + SOUTH, SOUTH  # clockwise
SHAPES = 0b0001, 0b0011, 0b0101, 0b0111, 0b1111  # a bit for each corner
FRAMES, FRAME_MILLISECONDS = 3, 400
FIELD = 3  # how far the barley reaches from the end of the road
# What may stand in each biome. 0 is nothing.
SCENERY = (
    (art.WAVES, 0, 0, 0, art.WAVES, 0, 0),
    (art.WAVES, 0, 0, 0, 0, 0, 0),
    (art.PALM, 0, 0, 0, 0, 0, 0),
    (art.FLOWERS, art.OLIVE, art.FLOWERS, art.SHEEP, art.OLIVE, 0, 0),
    (art.PINE, art.OLIVE, art.PINE, art.PINE, art.PINE, art.OLIVE, art.PINE),
    (art.HILL, art.PINE, art.HILL, art.HILL, art.HILL, 0, 0),
    (art.PEAK,) * 7,
)
MOORING = -2  # where the hero's ship lies


def scenery(region: Region, frame: int) -> tuple[int, complex]:
    """A tile, and where its middle is. What grows wild stands a little off the grid."""
    if region.site:
        return art.TEMPLE + region.luck % 2 if region.site == CITY else art.RUINS, 0
    if region.place == MOORING:
        return art.SHIP, frame % 2 * SOUTH
    if abs(region.place - GOALS[LAST_CHAPTER]) < FIELD:
        return art.BARLEY, frame % 2
    number = SCENERY[region.biome][region.luck % 7]
    if number == art.WAVES:
        number += (frame + region.luck) % FRAMES
    return number, region.luck % 5 - 2 + (region.luck // 5 % 5 - 2) * SOUTH


@lru_cache(None)
def edge(ground: int, *corners: bool) -> pygame.Surface:
    """The tile that covers those corners, of which there is at least one."""
    for turn in range(4):
        shape = sum(corners[(turn + bit) % 4] << bit for bit in range(4))
        if shape in SHAPES:
            break
    return pygame.transform.rotate(art.tile(ground + SHAPES.index(shape)), -90 * turn)


def cover(cell: pygame.Surface, ground: int, corners: list[bool]) -> None:
    if any(corners):
        cell.blit(edge(ground, *corners), (0, 0))


def paint(world: World, seen: set[complex], place: complex, frame: int) -> pygame.Surface:
    """The cell to the south-east of this place's middle."""
    hidden = [place + corner not in seen for corner in CORNERS]
    if all(hidden):
        return edge(art.FOG, *hidden)
    cell = pygame.Surface((TILE, TILE))
    cell.fill(art.SEA)
    regions = [world.places[place + corner] for corner in CORNERS]
    grounds = art.SHALLOWS, art.SURF + frame * art.COLUMNS, art.GRASS, art.UNDERGROWTH, art.HIGHLAND
    for biome, ground in enumerate(grounds):
        cover(cell, ground, [region.biome > biome for region in regions])
    for index in 0, 1, 3, 2:  # from the back to the front
        number, offset = scenery(regions[index], frame)
        offset += CORNERS[index] * TILE
        if number:
            cell.blit(art.tile(number), (offset.real - TILE / 2, offset.imag - TILE / 2))
    cover(cell, art.FOG, hidden)
    return cell
