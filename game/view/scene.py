"""A whole picture, from back to front."""

import moderngl
import pygame

from game.controls import Controls
from game.view.aether import Aether
from game.view.beams import Beams
from game.view.effects import Effects
from game.view.flare import Flare
from game.view.frame import Frame
from game.view.hud import Hud
from game.view.ships import Ships
from game.view.sky import Sky
from game.world import World


class Scene:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        # Colours are premultiplied, so one rule serves all: alpha 1 covers what is behind, and alpha 0 adds light.
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.sky = Sky()
        self.ships = Ships()
        self.aether = Aether()
        self.beams = Beams()
        self.effects = Effects()
        self.flare = Flare()
        self.hud = Hud()

    def draw(self, world: World, controls: Controls, blend: float) -> None:
        context, size = self.context, pygame.display.get_window_size()
        frame = Frame(world, blend, size)
        context.viewport = 0, 0, *size
        context.fbo.depth_mask = True
        context.clear()
        context.enable_only(context.BLEND)
        self.sky.draw(frame)

        context.enable(context.DEPTH_TEST)
        self.ships.draw(frame, world.ships)
        context.fbo.depth_mask = False  # light is hidden by hulls, but hides nothing
        self.aether.draw(frame)
        self.beams.draw(frame, world)
        self.effects.draw(frame)

        context.disable(context.DEPTH_TEST)
        self.flare.draw(frame)
        self.hud.draw(frame, world, controls.cursor)
