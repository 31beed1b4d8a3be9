"""The motes that make speed visible: one small cube of them, tiled around the camera."""

from game.view.chance import between, mixes
from game.view.frame import Frame
from py13k import program
from py13k.particles import Particles

CUBE_SIZE = 10
TILES = 8  # along each side
MOTES = 12


class Aether:
    def __init__(self) -> None:
        self.motes = Particles(program("shaders/aether.vert", "shaders/glow.frag"), MOTES)
        places = between(0, CUBE_SIZE, MOTES * 3).reshape(-1, 3)
        colours = mixes((0.1, 0.9, 0.9), (0.5, 0.4, 1), MOTES)
        self.motes.spawn(places, (0, 0, 0), colours, 1.3, between(0.06, 0.12, MOTES), between(0, 9, MOTES))

    def draw(self, frame: Frame) -> None:
        eye = [place % (CUBE_SIZE * TILES) for place in frame.eye]
        self.motes.draw(TILES**3, eye=eye, cube=CUBE_SIZE, tiles=TILES, **frame.uniforms)
