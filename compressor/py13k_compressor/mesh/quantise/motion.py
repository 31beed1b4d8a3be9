"""The motions that take a grid to itself: mirrors, quarter turns and shifts, and any mixture of them."""

from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from py13k_compressor.mesh.quantise.rings import Vector


class Motion(NamedTuple):
    """Coordinate `i` of an image is `point[axes[i]] * signs[i] + shift[i]`."""

    axes: Vector
    signs: Vector
    shift: Vector = (0, 0, 0)

    def move(self, point: Vector) -> Vector:
        (x, y, z), signs, shift = self
        return point[x] * signs[0] + shift[0], point[y] * signs[1] + shift[1], point[z] * signs[2] + shift[2]

    def move_all(self, points: np.ndarray) -> np.ndarray:
        images: np.ndarray = points[..., self.axes] * self.signs + self.shift
        return images

    @property
    def winding(self) -> int:
        """-1 for a reflection, whose image of a polygon has to be read backwards to face outwards."""
        return self.signs[0] * self.signs[1] * self.signs[2] * (1 if (self.axes[0] + 1) % 3 == self.axes[1] else -1)

    @property
    def is_mirror_at_origin(self) -> bool:
        return self.axes == (0, 1, 2) and self.winding < 0 and not any(self.shift)

    def flips(self, axis: int) -> bool:
        return self.axes[axis] == axis and self.signs[axis] < 0

    def then(self, other: "Motion") -> "Motion":
        x, y, z = other.axes
        signs = self.signs[x] * other.signs[0], self.signs[y] * other.signs[1], self.signs[z] * other.signs[2]
        return Motion((self.axes[x], self.axes[y], self.axes[z]), signs, other.move(self.shift))

    def inverse(self) -> "Motion":
        x, y, z = map(self.axes.index, range(3))
        turn = Motion((x, y, z), (self.signs[x], self.signs[y], self.signs[z]))
        return turn._replace(shift=turn.move((-self.shift[0], -self.shift[1], -self.shift[2])))


TURNS = [Motion((x, y, z), (a, b, c)) for x, y, z in permutations(range(3)) for a, b, c in product((1, -1), repeat=3)]
STILL = TURNS[0]
