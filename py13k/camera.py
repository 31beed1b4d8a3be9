"""A perspective camera that looks at a point, with +Y up."""

from collections.abc import Sequence
from math import pi, tan

import numpy as np
import pygame
from pygame import Vector3


class Camera:
    """Move it by changing `position` and `target`. `fov` is the degrees from the window's bottom to its top.

    The near plane is at a share, `near`, of the way to the target, and the far plane is at infinity. So depth is as
    precise for a model of any size.
    """

    def __init__(
        self,
        position: Sequence[float] | Vector3,
        target: Sequence[float] | Vector3,
        fov: float = 60,
        near: float = 0.01,
    ) -> None:
        self.position = Vector3(*position)
        self.target = Vector3(*target)
        self.fov = fov
        self.near = near

    def matrix(self) -> np.ndarray:
        """From the world to clip space, as `matrix @ point`, for the window as it is now."""
        width, height = pygame.display.get_window_size()
        sight = Vector3(*self.target) - Vector3(*self.position)
        forward = sight.normalize()
        right = (forward.cross((0, 1, 0)) or Vector3(1, 0, 0)).normalize()  # straight up or down, any side will do
        spread = tan(self.fov * pi / 360)
        axes = right / spread * height / width, right.cross(forward) / spread, forward, forward
        matrix = np.array([(*axis, -axis.dot(Vector3(*self.position))) for axis in axes])
        matrix[2, 3] -= 2 * self.near * sight.length()
        return matrix

    def ray(self, pixel: Sequence[float]) -> tuple[Vector3, Vector3]:
        """The origin and unit direction of what is under a pixel, counted from the top left as the mouse is."""
        width, height = pygame.display.get_window_size()
        x, y = pixel
        direction = np.linalg.solve(self.matrix()[[0, 1, 3], :3], (x / width * 2 - 1, 1 - y / height * 2, 1))
        return Vector3(*self.position), Vector3(*direction).normalize()
