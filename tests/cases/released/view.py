"""Draw a flight, with one model and one shader program. Drawing reads the rules and never changes them."""

import moderngl
import numpy as np
import pygame

from py13k import Part, mesh, program
from py13k.text import glyph
from rules import Flight

GLIDER, SKY, LETTER = 0, 3, 4  # what the shaders can draw, besides the rules' SPIRE and GEM
GLIDER_SIZE = 0.4


class View:
    def __init__(self) -> None:
        # The build puts packed data in place of these two calls, so their paths must be plain strings.
        self.scene = program("shaders/scene.vert", "shaders/scene.frag")
        self.parts = [self.upload(part) for part in mesh("models/shapes.obj")]
        self.parts[GLIDER] = self.upload(mesh("models/ball.obj")[0])

    def upload(self, part: Part) -> moderngl.VertexArray:
        """Each corner of a triangle gets its place and its face's colour."""
        corners = np.dstack([part.triangles, part.colours[:, None].repeat(3, 1)])
        return self.scene.vertices(self.scene.context.buffer(corners.tobytes()), "3f 3f", "position", "colour")

    def draw(self, flight: Flight) -> None:
        context = self.scene.context
        width, height = pygame.display.get_window_size()
        context.viewport = 0, 0, width, height
        context.enable(moderngl.DEPTH_TEST | moderngl.BLEND)
        context.clear()
        # A uniform keeps its value, so these hold for the rest of the frame.
        self.scene.quad(kind=SKY, aspect=width / height, flight=(flight.x, flight.drift, flight.distance))
        for thing in flight.things:
            self.place(thing.part, thing.x, thing.z, thing.size, thing.burst)
        self.place(GLIDER, flight.x, 0, GLIDER_SIZE, flight.burst)

    def place(self, part: int, x: float, z: float, size: float, burst: float) -> None:
        self.scene.set(kind=part, place=(x, z, size, burst))
        self.parts[part].render(instances=2)  # the second is its reflection

    def write(self, words: str, y: float, size: float) -> None:
        """Centred. `y` and `size` are in half-heights of the window, from its middle."""
        letters = [glyph(letter) for letter in words]
        scale = size / letters[0].height
        x = -sum(letter.width for letter in letters) * scale
        for letter in letters:
            half_width = letter.width * scale
            letter.use()
            self.scene.quad(kind=LETTER, place=(x + half_width, y, half_width, size))
            x += half_width * 2
