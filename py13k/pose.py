"""Where something is, and which way it faces."""

from __future__ import annotations

import numpy as np
from pygame import Vector3


class Pose:
    """Never changed once made. In its own space +X is right, +Y is up and -Z is forward, as in an .obj file."""

    def __init__(self, position: Vector3, forward: Vector3, up: Vector3) -> None:
        """`up` need only lean the right way."""
        self.position = position
        self.forward = forward.normalize()
        self.right = forward.cross(up).normalize()
        self.up = self.right.cross(self.forward)

    def to_world(self, x: float, y: float, z: float) -> Vector3:
        return self.position + self.right * x + self.up * y - self.forward * z

    def to_local(self, point: Vector3) -> Vector3:
        offset = point - self.position
        return Vector3(offset.dot(self.right), offset.dot(self.up), -offset.dot(self.forward))

    def moved(self, offset: Vector3) -> Pose:
        return Pose(self.position + offset, self.forward, self.up)

    def turned(self, axis: Vector3, degrees: float) -> Pose:
        """Anticlockwise, seen with the axis pointing at you."""
        return Pose(self.position, self.forward.rotate(degrees, axis), self.up.rotate(degrees, axis))

    def towards(self, other: Pose, share: float) -> Pose:
        """Part of the way to a pose that is less than a half turn away."""
        position = self.position.lerp(other.position, share)
        return Pose(position, self.forward.lerp(other.forward, share), self.up.lerp(other.up, share))

    def matrix(self) -> np.ndarray:
        """From its own space to the world's."""
        return np.array([(*self.right, 0), (*self.up, 0), (*-self.forward, 0), (*self.position, 1)]).T
