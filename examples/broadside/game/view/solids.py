"""Models and land, drawn twice: into the shadow map, and then lit."""

from collections.abc import Sequence
from math import hypot

import numpy as np
from pygame import Vector3

from py13k import Part, program
from py13k.pose import Pose

from ..space import NORTH, UP
from .textures import SHADOWS, textured

SHADOW_TEXELS = 1024, 512
SHADOWS_WITHIN = 250  # of the camera
UNMOVED = Pose(Vector3(), NORTH, UP)
Colour = tuple[float, float, float]


def painted(triangles: np.ndarray, colours: np.ndarray) -> np.ndarray:
    """A row for each corner: where it is, and its face's colour."""
    return np.hstack([triangles.reshape(-1, 3), colours.repeat(3, 0)])


def corners_of(model: Sequence[Part]) -> np.ndarray:
    return painted(model[0].triangles, model[0].colours)


class Solids:
    def __init__(self) -> None:
        self.programs = (
            program("shaders/shadow.vert", "shaders/shadow.frag"),
            textured(program("shaders/solid.vert", "shaders/solid.frag")),
        )
        self.context = self.programs[0].context
        self.depths = self.context.depth_texture(SHADOW_TEXELS)
        self.depths.use(SHADOWS)
        # Nothing reads the colours. Before OpenGL 4.1, a framebuffer is incomplete without the ones it would read.
        self.shadow_map = self.context.framebuffer(self.context.renderbuffer(SHADOW_TEXELS, 1), self.depths)
        self.queue: list[tuple[Solid, np.ndarray, bool, bool]] = []
        self.eye, self.width_seen = UNMOVED, 1.0  # how far to each side is in view, for each metre ahead

    def draw(self) -> None:
        """All that has been shown since the last time."""
        for stage, target in enumerate((self.shadow_map, self.context.screen)):
            target.use()
            target.clear()
            for solid, pose, *wanted in self.queue:
                if wanted[stage]:
                    self.programs[stage].set(pose=pose)
                    solid.arrays[stage].render(vertices=solid.drawn)
        self.queue = []


class Solid:
    def __init__(self, solids: Solids, corners: np.ndarray, scale: float = 1) -> None:
        self.solids, self.scale = solids, scale
        self.drawn = len(corners)
        self.middle = Vector3(*corners.mean(0)[:3]) * scale
        self.radius = np.ptp(corners, axis=0).max() * scale
        self.buffer = solids.context.buffer(corners.astype("f4").tobytes())
        self.arrays = [each.vertices(self.buffer, "3f 3f", "corner", "paint") for each in solids.programs]

    def show(self, pose: Pose = UNMOVED, livery: Colour = (0, 0, 0), writhing: float = 0, glow: float = 0) -> None:
        numbers = *pose.position, *pose.forward, *pose.up, *livery, self.scale, writhing, glow
        x, y, z = self.solids.eye.to_local(pose.position + self.middle)
        casts = hypot(x, y, z) < SHADOWS_WITHIN + self.radius
        is_seen = abs(x) < self.radius * 2 - z * self.solids.width_seen
        self.solids.queue.append((self, np.array(numbers), casts, is_seen))

    def release(self) -> None:
        self.buffer.release()
        for array in self.arrays:
            array.release()
