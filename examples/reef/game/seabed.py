"""The rock, as a density at each whole point: above zero is rock, and below is water.

Nine chunks surround the diver. Each is made of tiles, one of which is little enough work for a frame. The densities of
the next ring of chunks are worked out in advance, so a chunk is whole by the time that it becomes one of the nine.
"""

import math
from functools import lru_cache

import numpy as np

from py13k.noise import simplex

TILE, CHUNK, HEIGHT = 12, 48, 36
SIGHT = 44  # less than a chunk, so the fog closes before the world ends

# All densities lie in one ring of memory, a column after another, where new ones overwrite those far behind. Past the
# top of a column comes the bedrock of the next, which makes a lid that keeps the fish and the diver under water.
RING = 2**22
STRIDES = 256 * HEIGHT, 1, HEIGHT

# The density at each height, before the noise: bedrock, a hollow storey for the caves, their roof, and open water.
STOREYS = 1, 3, 8, 15, 22, 31
FIRMNESS = 1.9, 0.5, -0.15, 0.15, -0.3, -1.5
# The first octave is the slow noise, which parts the open seabed from the crags. It is the same at every height.
OCTAVE_SIZES = (130, 1e9, 130), (44, 44, 44), (17, 13, 17), (7, 7, 7)
OCTAVE_WEIGHTS = 0.35, 0.6, 0.46, 0.2
BEDROCK, OPEN_WATER = 2, -0.3  # two densities
LATTICE_STEP, BELL_WIDTH, BELL_HEIGHT = 3, 2.5, 0.68  # bell curves of this shape, a step apart, add up to 1

MIDDLE = TILE // 2
HEADROOM, HIGHEST_ROOF, CAVE = 4, 11, 0.9  # a cave has a roof between these heights, over this share of its tile
ROOMY = -0.1  # where the density is below this, the diver has room to swim
OVER_THE_CRAGS = 27  # all water above this height is open sea
NEIGHBOURS = np.outer(STRIDES, (1, -1)).ravel()  # from a point's address to those of the six beside it
PEARL_FLOAT, OVER_A_PEARL = (0, 0.7, 0), (0, 2, 0)
VENT_RARITY, VENT_CEILING = 6, 24  # one open floor in so many has a vent, if it is below that height
CHIMNEY, CHIMNEY_TOP = (0.45, 0.25, 0.45), (0, 4, 0)  # its shape, as one over its radius on each axis

Tile = tuple[int, int]


def grid(start: int, stop: int) -> np.ndarray:
    """The whole points of a square of columns, indexed by x, y and z."""
    return np.mgrid[start:stop, :HEIGHT, start:stop].transpose(1, 2, 3, 0)


def blending(count: int, knots: np.ndarray) -> np.ndarray:
    """A matrix that spreads values at some knots over the whole numbers below `count`, with a bell curve round each."""
    return np.exp(-(((np.arange(count)[:, None] - knots) / BELL_WIDTH) ** 2)) * BELL_HEIGHT


# The noise is worked out on a coarser lattice, which reaches past the tile so that neighbours agree.
TILE_POINTS = grid(0, TILE)
LATTICE = grid(-LATTICE_STEP, TILE + LATTICE_STEP + 1)[::LATTICE_STEP, ::LATTICE_STEP, ::LATTICE_STEP]
ACROSS, UPWARD = blending(TILE, LATTICE[:, 0, 0, 0]), blending(HEIGHT, LATTICE[0, :, 0, 1])
PROFILE = np.interp(TILE_POINTS[..., 1], STOREYS, FIRMNESS)


def densities(origin: np.ndarray) -> np.ndarray:
    """Of the tile that starts at a point. Its bedrock carries the slow noise, for the shaders to colour by."""
    octaves = simplex((LATTICE + origin)[..., None, :] / OCTAVE_SIZES)
    octaves = (ACROSS @ octaves.transpose(1, 3, 0, 2) @ ACROSS.T).transpose(2, 0, 3, 1)
    rock = PROFILE + UPWARD @ (octaves @ OCTAVE_WEIGHTS)
    rock[:, 0] = BEDROCK + octaves[:, 0, :, 0]
    return rock


class Seabed:
    """A tile goes by the x and z of its first column. `corner` is the first point of the nine chunks."""

    def __init__(self, centre: np.ndarray) -> None:
        self.ring = np.zeros(RING, "f4")
        self.tiles: set[Tile] = set()
        self.pearls: dict[Tile, np.ndarray] = {}
        self.beds: dict[Tile, np.ndarray] = {}  # where a pearl will be, if it proves to have a way in
        self.vents: dict[Tile, np.ndarray] = {}
        while self.follow(centre):
            pass

    def at(self, addresses: np.ndarray) -> np.ndarray:
        """The densities at some addresses. A whole point's address is its product with `STRIDES`."""
        return self.ring.take(addresses & RING - 1)

    def near(self, points: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """The densities at some whole offsets from each of some whole points."""
        return self.at(np.add.outer(points @ STRIDES, offsets @ STRIDES))

    def follow(self, centre: np.ndarray) -> bool:
        """Drop the tiles that are left behind, and do a frame's work on the rest. Gives whether there was any.

        The work is to make the nearest missing tile. Once there is none, all rock within a chunk of the nine is known,
        and the work is to look for a way out of the nearest bed, which gets its pearl if there is one.
        """
        self.corner = (centre // CHUNK - 1).astype(int) * (CHUNK, 0, CHUNK)
        x, _, z = self.corner.tolist()
        wanted = surrounding(x, z, CHUNK)
        for tile in self.tiles - wanted:
            self.tiles.remove(tile)
            self.pearls.pop(tile, None)
            self.beds.pop(tile, None)
            self.vents.pop(tile, None)
        if missing := wanted - self.tiles:
            self.make(nearest(missing, centre)[0])
        elif missing := self.beds.keys() & surrounding(x, z, 0):
            tile = nearest(missing, centre)[0]
            if self.has_way_out(bed := self.beds.pop(tile)):
                self.pearls[tile] = bed
        return bool(missing)

    def has_way_out(self, pearl: np.ndarray) -> bool:
        """Whether roomy water leads from just above it to the open sea, in at most a chunk's steps.

        It is a breadth-first search. On a grid, the neighbours of one front are all in the last front or the next.
        """
        front = last = {(pearl.astype(int) + OVER_A_PEARL) @ STRIDES}
        for _ in range(CHUNK):
            beside = np.add.outer(np.fromiter(front, int), NEIGHBOURS)
            beside = beside[self.at(beside) < ROOMY]
            if (beside % HEIGHT > OVER_THE_CRAGS).any():
                return True
            front, last = set(beside.tolist()) - last, front
        return False

    def make(self, tile: Tile) -> None:
        """On the lowest floor of its middle column there may be a pearl's bed, if that is in a cave, or else a vent."""
        origin = np.array([tile[0], 0, tile[1]])
        points, rock = TILE_POINTS + origin, densities(origin)
        column = rock[MIDDLE, :, MIDDLE] > 0
        floor = column.argmin()
        spot = points[MIDDLE, floor, MIDDLE]
        roofed = (rock[:, floor + HEADROOM : floor + HIGHEST_ROOF] > 0).any(1).mean()
        if roofed > CAVE and not column[floor : floor + HEADROOM].any():
            self.beds[tile] = spot + PEARL_FLOAT
        if not column[floor:].any() and floor < VENT_CEILING and int(rock[0, 0, 0] * 1e4) % VENT_RARITY == 0:
            self.vents[tile] = spot + CHIMNEY_TOP
            rock = np.maximum(rock, 1 - np.linalg.norm((points - spot) * CHIMNEY, axis=3))
        self.ring[points @ STRIDES & RING - 1] = rock
        self.tiles.add(tile)

    def afloat(self, places: np.ndarray) -> np.ndarray:
        """For each place, the first whole point in open water that is at or above it."""
        points = places.astype(int)
        points[:, 1] += (self.near(points, TILE_POINTS[0, :, 0]) < OPEN_WATER).argmax(1)
        return points + 0.0


@lru_cache(2)
def surrounding(x: int, z: int, margin: int) -> set[Tile]:
    """The tiles of the nine chunks that start at a corner, and of a margin round them."""
    steps = range(-margin, 3 * CHUNK + margin, TILE)
    return {(x + across, z + along) for across in steps for along in steps}


def nearest(tiles: set[Tile], centre: np.ndarray) -> list[Tile]:
    """The tiles in order, by how far their middles are from a point."""
    here = (centre[::2] - MIDDLE).tolist()
    return sorted(tiles, key=lambda tile: math.dist(tile, here))
