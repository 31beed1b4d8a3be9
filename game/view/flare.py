"""The lens flare."""

from pygame import Vector2

from game.view.frame import SUN_DIRECTION, Frame
from py13k import program

# For each disc: its place on the line from the screen's centre (0) to the sun (1), its radius and its colour.
DISCS = (
    (0.68, 0.04, (1, 0.7, 0.4)),
    (0.45, 0.09, (1, 0.5, 0.4)),
    (0.2, 0.025, (0.7, 1, 0.7)),
    (-0.22, 0.06, (0.4, 0.9, 1)),
    (-0.5, 0.15, (0.5, 0.5, 1)),
    (-0.72, 0.035, (1, 0.8, 0.5)),
    (-1.1, 0.27, (0.5, 0.35, 0.6)),
)
OPACITY = 0.22
FADE_START, FADE_END = 0.85, 1.2  # 1 is the screen's edge


class Flare:
    def __init__(self) -> None:
        self.program = program("shaders/overlay.vert", "shaders/flare.frag")

    def draw(self, frame: Frame) -> None:
        x, y, depth = frame.camera.project(SUN_DIRECTION)
        reach = max(abs(x), abs(y))
        if reach < depth * FADE_END:
            opacity = OPACITY * min((FADE_END - reach / depth) / (FADE_END - FADE_START), 1)
            sun = Vector2(x * frame.aspect, y) / depth
            self.program.set(aspect=frame.aspect, facing=(1, 0), sun=sun)
            for place, radius, colour in DISCS:
                self.program.quad(centre=sun * place, extent=(radius, radius), ink=(*colour, opacity))
