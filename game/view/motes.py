"""The motes that make speed visible: one small cube of them, tiled around the camera."""

from game.view.chance import cloud
from game.world import World
from py13k import program
from py13k.particles import Particles

TILES = 8  # along each side, as in motes.vert
# One for each mote of the cube. None is red or green, as the enemy's shots are.
COLOURS = (0.1, 0.9, 0.9), (0.1, 0.5, 1), (0.2, 0.8, 1), (0.5, 0.35, 1), (0.3, 0.6, 1)
BRIGHTNESS, RADIUS = 1.7, 0.13
EXPOSURE = 2  # in steps


class Motes:
    def __init__(self) -> None:
        self.motes = Particles(program("shaders/motes.vert", "shaders/glow.frag"), len(COLOURS))
        self.motes.spawn(cloud(len(COLOURS)) * 9, (0, 0, 0), COLOURS, BRIGHTNESS, RADIUS)

    def draw(self, world: World, blast: tuple[float, ...]) -> None:
        self.motes.draw(TILES**3, smear=(world.previous_eye.position - world.eye.position) * EXPOSURE, blast=blast)
