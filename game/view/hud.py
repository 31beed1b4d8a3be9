"""Trackers, gauges, the score, and the words between games."""

from __future__ import annotations

from math import sin
from typing import TYPE_CHECKING

from game.aim import lead
from game.fleet import FOE
from game.player import FULL_SHIELD
from game.tracking import mark
from game.view.pen import ARROW, BAR, CORNER, DIAMOND, Pen
from game.waves import gap_after

if TYPE_CHECKING:
    from pygame import Vector2

    from game.session import Session
    from game.ship import Ship
    from game.view.frame import Frame
    from game.view.pen import Ink
    from game.world import World

WHITE, BLUE, STEEL, FAINT = (1, 1, 1), (0.3, 0.8, 1), (0.62, 0.74, 0.86), (0.15, 0.25, 0.35)
RED, AMBER = (1, 0.35, 0.3), (1, 0.75, 0.2)
SMALL, MEDIUM, LARGE, HUGE = 0.012, 0.016, 0.024, 0.07
MARGIN, LINE = 0.16, 0.06
NARROWEST = 1.2  # in a window of a lower aspect, the words shrink to fit
CELLS, PIPS = 20, 8  # in a gauge, and over a damaged enemy
LOW = 0.4  # the share of a gauge below which it is red
LABEL_ROOM = 0.1  # in a crowd, a distance is left out rather than written over another
ANNOUNCEMENT_SECONDS = 2
WEAPON_NAMES = "PULSE 1", "FLAK 2", "SEEKER 3"
HELP = (  # by mouse and keyboard, and by gamepad
    ("AIM", "MOUSE", "L STICK"),
    ("FIRE", "CLICK", "RT"),
    ("WEAPON", "1 2 3", "RB"),
    ("THRUST", "W S", "R STICK"),
    ("ROLL", "A D", "R STICK"),
    ("BOOST", "SHIFT", "LT"),
    ("PAUSE", "P", "START"),
    ("RESTART", "R", "BACK"),
    ("MUTE", "M", "Y"),
    ("FULLSCREEN", "F"),
    ("QUIT", "ESC"),
)
HELP_COLUMNS = 0, 0.45, 0.71


class Hud(Pen):
    def draw(self, frame: Frame, session: Session) -> None:
        world = session.world
        if session.flying():
            self.draw_marks(frame, world)
        x, y = session.devices.controls().cursor
        self.brackets(x * frame.aspect, y, 0.016, WHITE)
        self.flush(frame.aspect, 1)

        half_width = max(frame.aspect, NARROWEST)
        left = MARGIN - half_width
        has_pad = bool(session.devices.pads)
        prompt, pulsing = "PRESS ENTER OR A" if has_pad else "PRESS ENTER", (0.85 + 0.15 * sin(frame.time * 6),) * 3
        if session.flying():
            self.draw_gauges(world, left)
        elif world.lost:
            self.write("SHIP LOST" if world.lost is world.player else "BASE LOST", 0, 0.7, HUGE / 2, WHITE)
            self.write(f"WAVE {world.wave:d}  SCORE {world.score:d}  BEST {session.best:d}", 0, -0.7, MEDIUM, AMBER)
            self.write(prompt, 0, -0.8, MEDIUM, pulsing)
        else:
            self.write("PAUSED" if session.paused else "AETHER", left + HUGE, 0.7, HUGE, WHITE, 0)
            self.write("DEFEND THE BASE", left, 0.52, MEDIUM, BLUE, 0)
            self.write(f"BEST {session.best:d}", left, 0.44, MEDIUM, AMBER, 0)
            self.write(prompt, left, 0.1, LARGE, pulsing, 0)
            for row, words in enumerate(HELP):
                for column, word in enumerate(words[: 2 + has_pad]):
                    self.write(
                        word, left + HELP_COLUMNS[column], -0.26 - row * LINE, SMALL, WHITE if column else BLUE, 0
                    )
        self.flush(half_width, half_width / frame.aspect)

    def brackets(self, x: float, y: float, size: float, ink: Ink) -> None:
        across, up = 1, 0
        arm = min(size / 4 + 0.004, LARGE)
        for _ in range(4):
            self.symbol(CORNER, x + (across - up) * size, y + (across + up) * size, across * arm, up * arm, ink)
            across, up = -up, across

    def draw_marks(self, frame: Frame, world: World) -> None:
        self.labelled: list[Vector2] = []
        self.track(frame, world.base, BLUE)
        for ship in world.targets():
            # Red is after you, and amber is after the base.
            self.track(frame, ship, RED if ship.hunts_player() else AMBER)
        if world.target:
            (x, y), in_view = mark(frame.camera, lead(world.player, world.target) - world.target.velocity * frame.lag)
            if in_view:
                self.symbol(DIAMOND, x, y, MEDIUM, 0, WHITE)

    def track(self, frame: Frame, ship: Ship, ink: Ink) -> None:
        position = ship.position - ship.velocity * frame.lag
        place, scale = mark(frame.camera, position)
        x, y = place
        if not scale:
            outward = place.normalize() * LARGE
            for x, y in place, place - outward * 1.2:
                self.symbol(ARROW, x, y, outward.x, outward.y, ink)
        elif ship.hidden:
            self.symbol(DIAMOND, x, y, 0.006, 0, ink)
        else:
            size = min(ship.radius * scale * 0.7, 0.5) + LARGE
            self.brackets(x, y, size, ink)
            label = place - (0, size + 0.04)
            if all(label.distance_to(other) > LABEL_ROOM for other in self.labelled):
                self.labelled.append(label)
                self.write(f"{position.distance_to(frame.eye):.0f}", label.x, label.y, 0.01, ink)
            if ship.health() < 1 and ship.kind.side == FOE:
                self.write("/" * int(ship.health() * PIPS + 1), x, y + size + 0.03, 0.006, ink)

    def draw_gauges(self, world: World, left: float) -> None:
        player, base = world.player, world.base
        self.write(f"{world.score:06}", left, 0.86, LARGE, WHITE, 0)
        self.write(f"WAVE {world.wave:d}", -left, 0.86, LARGE, WHITE, 1)
        self.gauge("BASE", -0.36, 0.86, base.health(), base.since_hit)
        self.gauge("SHIELD", left, -0.74, player.shield / FULL_SHIELD, player.since_hit)
        self.gauge("HULL", left, -0.74 - LINE, player.health())
        self.gauge("BOOST", left, -0.74 - LINE * 2, player.boost)
        for number, name in enumerate(WEAPON_NAMES):
            ink = WHITE if number == world.controls.weapon else STEEL
            self.write(name, -left, -0.74 - number * LINE, SMALL, ink, 1)
        self.symbol(ARROW, -left - 0.34, -0.74 - world.controls.weapon * LINE, SMALL, 0, AMBER)

        if world.wave and gap_after(world.wave) - world.next_wave < ANNOUNCEMENT_SECONDS:
            self.write(f"WAVE {world.wave:d}", 0, 0.6, HUGE / 2, AMBER)
        if world.time % 1 < 0.7:
            if base.health() < LOW:
                self.write("BASE CRITICAL", 0, 0.75, MEDIUM, RED)
            elif player.health() < LOW:
                self.write("REPAIR AT THE BASE", 0, 0.75, MEDIUM, RED)

    def gauge(self, name: str, x: float, y: float, share: float, since_hit: float = 9) -> None:
        ink = RED if share < LOW or since_hit < 0.2 else BLUE
        self.write(name, x, y, SMALL, ink, 0)
        for cell in range(CELLS):
            self.symbol(BAR, x + 0.26 + cell * 0.025, y, MEDIUM, 0, ink if cell < share * CELLS else FAINT, 0.2)
