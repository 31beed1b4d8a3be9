"""What everything that draws needs to know."""

from typing import Any

from pygame import Vector3

from game.camera import ZOOM, Camera
from game.ship import STEP, Ship
from game.world import World
from py13k.pose import Pose

SUN_DIRECTION = Vector3(0.75, 0.12, -1).normalize()


class Frame:
    """The moment that is drawn. It lies between the last two steps, so motion is smooth at any frame rate."""

    def __init__(self, world: World, blend: float, size: tuple[int, int]) -> None:
        width, height = size
        self.blend = blend
        self.time = world.time - (1 - blend) * STEP
        self.aspect = width / height
        self.camera = Camera(world.previous_eye.towards(world.eye, blend), self.aspect)
        self.eye = self.camera.pose.position
        self.uniforms: dict[str, Any] = {
            "view": self.camera.view_projection,
            "lens": (ZOOM / self.aspect, ZOOM, 2 / ZOOM / height),
            "time": self.time,
            "sun": SUN_DIRECTION,
        }

    def pose(self, ship: Ship) -> Pose:
        return ship.previous.towards(ship.pose, self.blend)
