"""Where the HUD marks an enemy."""

from dataclasses import dataclass

from pygame import Vector2, Vector3

from game.camera import ZOOM, Camera

EDGE_MARGIN = 0.08
SMALLEST_TRACKER = 0.04


@dataclass
class Mark:
    """In half-heights of the screen from its centre. A tracker has a radius, and an arrow has a direction instead."""

    centre: Vector2
    radius: float = 0
    direction: Vector2 | None = None


def mark(camera: Camera, position: Vector3, radius: float) -> Mark:
    x, y, depth = camera.project(position - camera.pose.position)
    side = Vector2(x * camera.aspect, y)
    if max(abs(x), abs(y)) < depth:
        return Mark(side / depth, max(radius * ZOOM / depth, SMALLEST_TRACKER))
    # No dividing by the depth here: behind the camera it is negative, and the arrow would point the wrong way.
    direction = (side or Vector2(0, -1)).normalize()
    overshoot = max(abs(direction.x) / (camera.aspect - EDGE_MARGIN), abs(direction.y) / (1 - EDGE_MARGIN))
    return Mark(direction / overshoot, 0, direction)
