"""A whole picture."""

from __future__ import annotations

from math import sin
from typing import TYPE_CHECKING

import pygame
from pygame import Vector3

from game.view.beams import Beams
from game.view.effects import Effects
from game.view.frame import SHARED_BYTES, Frame
from game.view.hud import Hud
from game.view.hulls import Hulls
from game.view.lens import Lens
from game.view.motes import Motes
from game.view.sky import Sky

if TYPE_CHECKING:
    import moderngl

    from game.events import Event
    from game.session import Session
    from game.world import World

BOOST_SHAKE = 0.15  # in degrees
PAUSED_EXPOSURE = 0.4


class Scene:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        # Colours are premultiplied, so one rule serves all: alpha 1 covers what is behind, and alpha 0 adds light.
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.shared = context.buffer(reserve=SHARED_BYTES)
        self.sky = Sky()
        self.hulls = Hulls()
        self.motes = Motes()
        self.beams = Beams()
        self.effects = Effects()
        self.lens = Lens()
        self.hud = Hud()
        context.gc_mode = "auto"  # so that the film of the window's last size is freed

    def follow(self, world: World, events: list[Event]) -> None:
        """Call it after each step."""
        for event in events:
            self.effects.show(world, *event)
        self.beams.leave_trails(world)

    def draw(self, session: Session) -> None:
        context, size, world = self.context, pygame.display.get_window_size(), session.world
        time = world.time
        shake = self.effects.shake(time) + world.player.boosting * BOOST_SHAKE * world.playing()
        frame = Frame(
            world, session.timestep.blend, size, Vector3(sin(time * 50), sin(time * 61), sin(time * 43)) * shake
        )
        frame.share(self.shared)
        self.lens.expose(size)
        context.enable_only(context.DEPTH_TEST | context.CULL_FACE)
        self.hulls.draw(frame, world, self.effects.blast)

        # Light is hidden by hulls, but hides nothing.
        context.enable_only(context.BLEND | context.DEPTH_TEST)
        context.fbo.depth_mask = False
        self.sky.draw()
        self.motes.draw(world, self.effects.blast)
        self.beams.draw(frame, world)
        self.effects.draw()

        alarm = max(1 - world.player.since_hit * 3, 0) / (1 + world.player.shield)
        exposure = PAUSED_EXPOSURE if session.paused else 1
        self.lens.draw(frame, alarm, exposure)
        self.hulls.smooth_edges(exposure)
        context.enable_only(context.BLEND)
        self.lens.draw_flare(frame)
        self.hud.draw(frame, session)
