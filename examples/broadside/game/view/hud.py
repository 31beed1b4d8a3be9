"""The title, and the words and gauges over the game."""

import pygame
from pygame import Vector3

from py13k.overlay import Overlay, texture_of
from py13k.pose import Pose

from ..landmarks import LANDMARKS
from ..logbook import CAPTAINS
from ..session import Session
from ..ship import PORT, STARBOARD
from ..space import NORTH, UP
from ..voyage import MOST_LEVELS, UPGRADES
from ..world import World
from .quill import Quill

GOLD, PALE, FAINT, BLOOD, DARK = (
    (1, 0.8, 0.4, 1),
    (1, 0.95, 0.85, 1),
    (1, 0.95, 0.85, 0.75),
    (0.9, 0.2, 0.15, 1),
    (0, 0, 0, 0.5),
)
CONTROLS = (
    "W S  sail    A D  rudder    Q E  broadsides    Drag and wheel  look",
    "M  chart    P  peace    F  fullscreen    N  sound    R  new voyage    Esc  leave",
)
SMALL, MEDIUM, LARGE = 0.037, 0.052, 0.17
ZOOM = 1.8  # the distance at which a metre is a half-height of the window
GAUGES_WITHIN = 170
NEWS_HEIGHT = -0.72
COMPASS_HEIGHT, COMPASS_SIZE, COMPASS_REACH = 0.74, 0.18, 220


class Hud:
    def __init__(self) -> None:
        self.overlay = Overlay(Quill())
        blank = pygame.Surface((1, 1))
        blank.fill("white")
        dial = pygame.Surface((256, 256), pygame.SRCALPHA)
        pygame.draw.circle(dial, "white", (128, 128), 126)
        self.blank, self.dial = texture_of(blank), texture_of(dial)

    def draw(self, session: Session, eye: Pose) -> None:
        write, world = self.overlay.write, session.world
        if session.on_title:
            self.title(session)
        elif world.player.sunk:
            write("Sunk, with half the gold", 0, 0.5, MEDIUM * 2, BLOOD)
            write("Enter  sail from home again", 0, 0.35, MEDIUM, PALE)
        elif not session.on_chart:
            self.purse(world)
            self.gauges(world, eye)
            self.compass(world, eye)
        if world.news:
            self.overlay.picture(self.blank, 0, NEWS_HEIGHT, self.overlay.aspect, MEDIUM * 1.2, DARK)
            write(world.news, 0, NEWS_HEIGHT, MEDIUM, GOLD)

    def title(self, session: Session) -> None:
        write, left = self.overlay.write, 0.1 - self.overlay.aspect
        write("Broadside", left, 0.72, LARGE, GOLD, 1)
        for number, name in enumerate(CAPTAINS):
            write(name, left, 0.42 - number * 0.11, MEDIUM, GOLD if number == session.captain else FAINT, 1)
        write(self.tally(session.world), left, -0.04, SMALL, PALE, 1)
        write("Up Down  captain    Enter  set sail", left, -0.12, SMALL, GOLD, 1)
        self.overlay.picture(self.blank, 0, -0.89, self.overlay.aspect, 0.11, DARK)
        for number, line in enumerate(CONTROLS):
            write(line, 0, -0.84 - number * 0.08, SMALL, PALE)

    def tally(self, world: World) -> str:
        voyage = world.voyage
        return f"{voyage.gold:d} gold    {voyage.kills:d} sunk    {voyage.found.bit_count():d} of 3 wonders"

    def purse(self, world: World) -> None:
        write, voyage, left = self.overlay.write, world.voyage, 0.06 - self.overlay.aspect
        write(self.tally(world), left, 0.92, SMALL * 1.2, GOLD, 1)
        write("At peace" * world.peaceful, 0, 0.92, SMALL * 1.2, PALE)
        for number, name in enumerate(UPGRADES):
            level = voyage.levels[number]
            words = f"{number + 1:d}  {name:s} {'I' * level:s}" + f"  {voyage.price(number):d}" * (level < MOST_LEVELS)
            write(words, left, 0.83 - number * 0.08, SMALL, GOLD if voyage.can_buy(number) else FAINT, 1)

    def gauges(self, world: World, eye: Pose) -> None:
        """The player's hull, sail and guns, and the hull of each foe that is hurt."""
        player = world.player
        self.gauge(0, -0.88, player.full_hull / 500, player.hull / player.full_hull, BLOOD)
        self.gauge(0, -0.92, 0.1, player.sail, PALE)
        for side, key in (PORT, "Q"), (STARBOARD, "E"):
            has_mark = any(player.bears_on(side, target) for target in world.targets_of(player))
            colour = GOLD if has_mark else FAINT
            self.gauge(side * 0.54, -0.88, 0.1, 1 - player.loading[side], colour)
            self.overlay.write(key + "  fire!" * has_mark, side * 0.54, -0.82, SMALL, colour)
        for body in world.targets_of(player):
            x, y, behind = eye.to_local(body.pose.position + UP * 23)
            if -GAUGES_WITHIN < behind < -1:
                self.gauge(x * ZOOM / -behind, y * ZOOM / -behind, 0.06, body.hull / body.full_hull, BLOOD)

    def compass(self, world: World, eye: Pose) -> None:
        """Seen from above, with the way that the camera faces at the top. What is far off lies on its rim."""
        here = world.player.pose.position
        marks: list[tuple[str, Vector3, tuple[float, ...]]] = [
            ("N", here + NORTH * COMPASS_REACH * 9, PALE),
            ("•", here, PALE),
        ]
        marks += [("•", body.pose.position, BLOOD) for body in world.targets_of(world.player)]
        marks += [("?", place, GOLD) for at, (_, place) in enumerate(LANDMARKS) if not world.voyage.found >> at & 1]
        across = self.overlay.aspect - COMPASS_SIZE - 0.08
        self.overlay.picture(self.dial, across, COMPASS_HEIGHT, COMPASS_SIZE, COMPASS_SIZE, DARK)
        for words, place, colour in marks:
            x, _, y = (place - here) * COMPASS_SIZE / max(here.distance_to(place), COMPASS_REACH)
            right = eye.right
            self.overlay.write(
                words, across + x * right.x + y * right.z, COMPASS_HEIGHT + x * right.z - y * right.x, SMALL, colour
            )

    def gauge(self, x: float, y: float, width: float, share: float, colour: tuple[float, ...]) -> None:
        self.overlay.picture(self.blank, x, y, width + 0.004, 0.011, DARK)
        self.overlay.picture(self.blank, x - width * (1 - share), y, width * share, 0.007, colour)
