"""The chase camera, and the way between the world and the screen."""

import numpy as np
from pygame import Vector3

from py13k.pose import Pose

ZOOM = 1.6  # the cotangent of half the vertical field of view, which makes that 64 degrees
NEAR, FAR = 0.3, 3000
CHASE_OFFSET = 0, 2.2, 7.4
CATCH_UP = 0.2  # the share of the gap to its place that the camera closes in a step


def chase_place(heading: Pose) -> Pose:
    return Pose(heading.to_world(*CHASE_OFFSET), heading.forward, heading.up)


class Camera:
    """The view from a pose. Screen points run from -1 to 1 both ways, as the cursor does."""

    def __init__(self, pose: Pose, aspect: float) -> None:
        self.pose = pose
        self.aspect = aspect
        depth = NEAR - FAR
        projection = [
            (ZOOM / aspect, 0, 0, 0),
            (0, ZOOM, 0, 0),
            (0, 0, (FAR + NEAR) / depth, 2 * FAR * NEAR / depth),
            (0, 0, -1, 0),
        ]
        # It takes offsets from the camera, not positions, so that 32-bit floats stay exact however far you fly.
        self.view_projection = projection @ pose.moved(-pose.position).matrix().T

    def ray(self, cursor: tuple[float, float]) -> Vector3:
        """The direction in which a screen point looks."""
        x, y, z, w = np.linalg.inv(self.view_projection) @ (*cursor, 0, 1)
        return (Vector3(x, y, z) / w).normalize()

    def project(self, offset: Vector3) -> tuple[float, float, float]:
        """Gives x, y and depth. Dividing by the depth gives the screen point, but only if that is positive."""
        x, y, _, depth = (self.view_projection @ (*offset, 1)).tolist()
        return x, y, depth
