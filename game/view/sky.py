"""What lies at infinity: the haze, the stars and the sun."""

import numpy as np

from game.view.chance import between, directions, in_ball, mixes
from game.view.frame import SUN_DIRECTION, Frame
from py13k import program
from py13k.particles import Particles

STARS = 1800
SUN_EMBERS = 900
SUN_RADIUS = 0.08  # on a sky of radius 1
HALOS = np.array([0.135, 0.22, 0.5])


class Sky:
    def __init__(self) -> None:
        self.haze = program("shaders/haze.vert", "shaders/haze.frag")
        self.lights = Particles(program("shaders/sky.vert", "shaders/glow.frag"), STARS + SUN_EMBERS + len(HALOS))
        still = 0, 0, 0
        colours = mixes((0.6, 0.75, 1), (1, 0.85, 0.7), STARS)
        sizes = 0.002 + between(0, 1, STARS) ** 14 * 0.008
        self.lights.spawn(directions(STARS), still, colours, between(0.3, 1.6, STARS), sizes, 0, 0)

        # Each ember rises out of the sun, fades, and starts again.
        sun = np.array(SUN_DIRECTION)
        offsets = directions(SUN_EMBERS) * SUN_RADIUS
        drift = offsets * between(0, 0.6, SUN_EMBERS)[:, None] ** 2 + in_ball(0.004, SUN_EMBERS)
        colours = mixes((1, 0.25, 0.05), (1, 0.6, 0.25), SUN_EMBERS)
        sizes, lives = between(0.005, 0.028, SUN_EMBERS), between(2, 6, SUN_EMBERS)
        self.lights.spawn(sun + offsets, drift, colours, 0.55, sizes, between(-60, 0, SUN_EMBERS), lives)
        self.lights.spawn(sun, still, (1, 0.5, 0.22), (3.5, 0.8, 0.35), HALOS, 0, 0)

    def draw(self, frame: Frame) -> None:
        self.haze.quad(unproject=np.linalg.inv(frame.camera.view_projection), **frame.uniforms)
        self.lights.draw(**frame.uniforms)
