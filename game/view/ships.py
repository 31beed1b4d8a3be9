"""Hulls."""

import numpy as np

from game.fleet import ENEMY_KINDS, KESTREL
from game.ship import Ship
from game.view.frame import Frame
from py13k import program

FLASH_SECONDS = 0.15


class Ships:
    def __init__(self) -> None:
        self.program = program("shaders/ship.vert", "shaders/ship.frag")
        self.arrays = {}
        for kind in KESTREL, *ENEMY_KINDS:
            paint = np.column_stack([kind.hull.colours, kind.hull.glows]).repeat(3, 0)
            corners = np.column_stack([kind.hull.triangles.reshape(-1, 3), paint])
            buffer = self.program.context.buffer(corners.astype("f4").tobytes())
            self.arrays[kind] = self.program.vertices(buffer, "3f 4f", "position", "paint")

    def draw(self, frame: Frame, ships: list[Ship]) -> None:
        self.program.set(**frame.uniforms)
        for ship in ships:
            flash = max(1 - ship.since_hit / FLASH_SECONDS, 0)
            self.program.set(model=frame.pose(ship).moved(-frame.eye).matrix(), flash=flash)
            self.arrays[ship.kind].render()
