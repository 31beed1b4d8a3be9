"""Reads a map made in Tiled (mapeditor.org): a .tmx with CSV tile layers, and sprites.png as its one tileset.

Everything is a tile, the hero and the slimes too, so a level is made by painting. Add layers as you like.
"""

from pathlib import Path
from xml.etree import ElementTree

TILE, SHEET_COLUMNS = 16, 6

# The tiles of sprites.png, counted from 1 as the map does. One that is not named here is scenery.
LAST_SOLID = 6  # the first row is ground
COIN, SLIME, SPIKES, MUSHROOM, LANTERN, DOOR = 7, 8, 9, 10, 11, 12
HERO, HERO_LEAPING, LIT_LANTERN = 13, 14, 17  # the run starts with the leap

# Tiled keeps a tile's flips in its top four bits. The topmost is left to right, and the others are ignored here.
TILE_BITS, MIRROR_BIT = 28, 31


class Thing:
    """A tile, wherever it has got to. `x` and `y` are its top left corner, and `dx` and `dy` are pixels a step."""

    def __init__(self, cell: int, x: float, y: float) -> None:
        self.tile = cell % (1 << TILE_BITS)
        self.facing = -1 if cell >> MIRROR_BIT else 1
        self.x = x
        self.y = y
        self.dx: float = 0
        self.dy: float = 0


def read_level(path: Path) -> list[Thing]:
    """From the bottom layer to the top."""
    return [
        Thing(int(cell), column * TILE, row * TILE)
        for layer in ElementTree.parse(path).iter("data")
        for row, line in enumerate(str(layer.text).split())
        for column, cell in enumerate(line.split(","))
        if cell not in ("", "0")
    ]
