"""The land, which is made one square region at a time and is the same in every voyage."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from pygame import Vector3

from py13k.noise import simplex

from .kraken import kraken_gap

if TYPE_CHECKING:
    from collections.abc import Iterator

Square = tuple[int, int]

CELL, CELLS = 6, 32  # heights are known at the corners of cells
REGION = CELL * CELLS
LANE_CELLS = 4  # routes are planned on larger squares, called lanes
LANE, LANES = CELL * LANE_CELLS, CELLS // LANE_CELLS
CHARTED_RINGS = 7  # of regions round the start
KEPT_REGIONS = 1000  # one that is forgotten is made again, the same
DRAUGHT = 3  # a ship needs this much water
WORLD = 180.3  # which slice of the noise this is

OPEN_SEA, SHOALS, PALM_ISLES, PINE_HILLS, CRAGS = range(5)
LOWEST_PEAKS = -DRAUGHT, 5, 13, 22  # of each biome after the first
LEAST_SHORE = 40  # corners, for anyone to settle


class Region:
    """`site` is where its port or fort stands, if it has one, and `berth` is the lane beside that."""

    def __init__(self, x: int, z: int) -> None:
        self.middle = Vector3(x + 0.5, 0, z + 0.5) * REGION
        self.corners = (np.mgrid[: CELLS + 1, :1, : CELLS + 1].T[:, 0] + np.array((x, 0, z)) * CELLS) * float(CELL)
        octaves = simplex(self.corners / np.reshape((460, 150, 44), (3, 1, 1, 1)) + WORLD)
        self.heights = self.corners[..., 1] = octaves[0] * 30 + octaves[1] * 17 + octaves[2] * 4 - 11
        self.biome = sum(self.heights.max() > peak for peak in LOWEST_PEAKS)
        self.lanes = [
            (x * LANES + across, z * LANES + down)
            for across in range(LANES)
            for down in range(LANES)
            if self.heights[down * LANE_CELLS :, across * LANE_CELLS :][: LANE_CELLS + 1, : LANE_CELLS + 1].max()
            < -DRAUGHT
        ]
        shore = self.corners[abs(self.heights - 3.5) < 1.5]
        settled = len(shore) > LEAST_SHORE and bool(self.lanes)
        self.has_port = settled and self.biome == PALM_ISLES
        self.has_fort = settled and self.biome == CRAGS
        if settled:
            gaps = np.linalg.norm(shore[:, None, ::2] - (np.array(self.lanes) + 0.5) * LANE, axis=2)
            corner, lane = divmod(int(gaps.argmin()), len(self.lanes))
            self.site, self.berth = Vector3(*shore[corner]), self.lanes[lane]


@lru_cache(KEPT_REGIONS)
def region(x: int, z: int) -> Region:
    return Region(x, z)


def square_of(place: Vector3, side: int) -> Square:
    return int(place.x // side), int(place.z // side)


def region_at(place: Vector3) -> Region:
    return region(*square_of(place, REGION))


def land_height(place: Vector3) -> float:
    """At the nearest corner. The Kraken counts as a cone."""
    ground = region_at(place).heights[round(place.z % REGION / CELL), round(place.x % REGION / CELL)]
    return max(ground, -DRAUGHT - kraken_gap(place))


def is_open(lane: Square) -> bool:
    """Whether it is deep enough all over, and clear of the Kraken."""
    return lane in region(lane[0] // LANES, lane[1] // LANES).lanes and kraken_gap(middle_of(lane)) > LANE / 2


def middle_of(lane: Square) -> Vector3:
    return Vector3(lane[0] + 0.5, 0, lane[1] + 0.5) * LANE


def spiral(x: int, z: int, rings: int) -> Iterator[Square]:
    """Outwards from a square, a step at a time."""
    across = down = 0
    step_across, step_down = 0, -1
    for _ in range((rings * 2 + 1) ** 2):
        yield x + across, z + down
        if across == down or (across == -down < 0) or (across == 1 - down > 0):  # at a corner
            step_across, step_down = -step_down, step_across
        across += step_across
        down += step_down
