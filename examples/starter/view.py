"""Draw a flight. Drawing reads the rules and never changes them."""

import numpy as np
import pygame

from py13k import Model, model, program, shader
from py13k.camera import Camera
from py13k.overlay import Overlay
from py13k.renderer import Renderer, transform
from py13k.screen_pass import ScreenPass
from py13k.target import RenderTarget
from py13k.window import use_screen
from rules import GEM, Flight

EYE_HEIGHT, EYE_DISTANCE, FIELD_OF_VIEW = 3.6, 7, 67
FLYING_HEIGHT, BANK = 0.9, 40  # the bank is in degrees, at full drift
RISE_FROM, RISE_OVER = -200, 80  # far things grow out of the sea
GLIDES_FROM = 0.5  # of full drift


class View:
    def __init__(self) -> None:
        # The build puts packed data in place of these calls, so their paths must be plain strings.
        self.macaw = model("models/macaw.glb")
        self.spire = model("models/spire.obj")
        self.gem = model("models/gem.obj")
        self.renderer = Renderer(program("shaders/model.vert", "shaders/model.frag"))
        self.sky = ScreenPass(shader("shaders/sky.frag"))
        self.reflection = RenderTarget(0.5)
        pygame.font.init()
        self.overlay = Overlay(pygame.font.Font(None, 96))

    def draw(self, flight: Flight) -> None:
        """The models are drawn twice: first from under the sea, which is how it reflects them."""
        context = self.renderer.program.context
        self.reflection.use()
        context.clear()
        self.draw_models(flight, camera_behind(flight, -EYE_HEIGHT))

        camera = camera_behind(flight, EYE_HEIGHT)
        use_screen()
        context.clear()
        self.sky.draw(
            view=camera.matrix(), eye=camera.position, flown=flight.distance, mirrored=self.reflection.texture
        )
        self.draw_models(flight, camera)
        self.overlay.begin()

    def draw_models(self, flight: Flight, camera: Camera) -> None:
        def show(model: Model, place: np.ndarray, burst: float = 0, clip: str = "") -> None:
            self.renderer.draw(model, camera, place, clip, flight.seconds, burst=burst)

        # A uniform keeps its value, so these hold for every model.
        self.renderer.program.set(eye=camera.position, flown=flight.distance)
        for thing in flight.things:
            size = thing.size * min(1, (thing.z - RISE_FROM) / RISE_OVER)
            if thing.kind == GEM:
                show(
                    self.gem,
                    transform((thing.x, FLYING_HEIGHT, thing.z), flight.seconds * 180, scale=size),
                    thing.burst,
                )
            else:
                show(self.spire, transform((thing.x, 0, thing.z), thing.x * 60, scale=size))
        place = transform((flight.x, FLYING_HEIGHT, 0), pitch=15, roll=-flight.drift * BANK)
        show(self.macaw, place, flight.burst, "glide" if abs(flight.drift) > GLIDES_FROM else "flap")


def camera_behind(flight: Flight, height: float) -> Camera:
    """It looks level, and lags a little in a turn."""
    x = flight.x - flight.drift
    return Camera((x, height, EYE_DISTANCE), (x, height, 0), FIELD_OF_VIEW)
