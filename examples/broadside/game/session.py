"""What the player does: choosing a captain, sailing, turning the camera and reading the chart."""

from __future__ import annotations

import pygame
from pygame import Vector3
from pygame.math import clamp

from py13k.pose import Pose

from .logbook import CAPTAINS, load, save
from .regions import CHARTED_RINGS, REGION, Region, land_height, region, spiral
from .ship import PORT, STARBOARD
from .space import UP, flat
from .voyage import UPGRADES, Voyage
from .world import World

# These are places on the keyboard, so that W, A, S and D lie together in every layout.
A, D, E, F, M, N, P, Q, R, S, W = 4, 7, 8, 9, 16, 17, 19, 20, 21, 22, 26
ONE, ENTER, ESCAPE, DOWN, UP_ARROW = 30, 40, 41, 81, 82
LONGEST_STEP, LONGEST_FRAME = 0.04, 0.2
SAVE_SECONDS = 10
DRAG_DEGREES = 180  # for a drag as long as the window's height
CHART_SIZE = 0.9  # in half-heights of the window, from its middle to its edge
CHART_SCALE = (CHARTED_RINGS + 0.5) * REGION / CHART_SIZE
CHART_MIDDLE = Vector3(0.5, 0, 0.5) * REGION
CLICK_REACH = 90  # metres on the chart
ASK_AGAIN = "Press R again to give up all, and begin a new voyage"


class Session:
    def __init__(self) -> None:
        self.survey = spiral(0, 0, CHARTED_RINGS)
        self.charted: list[Region] = []
        self.held: set[int] = set()
        self.on_title, self.on_chart, self.has_sound = True, False, True
        self.orbit, self.tilt, self.zoom = 25.0, 9.0, 46.0
        self.cursor = Vector3()  # the place on the chart that it points at
        self.choose(0)

    def choose(self, captain: int) -> None:
        self.captain = captain % len(CAPTAINS)
        voyage = load(self.captain)
        self.embark(voyage or Voyage())
        if not voyage:
            self.world.tell("This captain's log could not be read, and is set aside")

    def embark(self, voyage: Voyage) -> None:
        self.world = World(voyage)
        self.world.peaceful = self.on_title
        self.astern = -self.world.player.course
        self.next_save = 0.0

    def keep(self) -> None:
        self.next_save = self.world.time + SAVE_SECONDS
        if not (self.on_title or save(self.captain, self.world.voyage)):
            self.world.tell("The log could not be saved")

    def notice(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.scancode)
            self.press(event.scancode)
        if event.type == pygame.KEYUP:
            self.held.discard(event.scancode)
        if event.type == pygame.MOUSEWHEEL:
            self.zoom = clamp(self.zoom * 0.9**event.y, 22, 130)
        if event.type == pygame.MOUSEMOTION:
            width, height = pygame.display.get_window_size()
            x, y = event.pos
            self.cursor = Vector3(x * 2 - width, 0, y * 2 - height) / height * CHART_SCALE + CHART_MIDDLE
            if any(event.buttons):
                self.orbit -= event.rel[0] * DRAG_DEGREES / height
                self.tilt = clamp(self.tilt + event.rel[1] * DRAG_DEGREES / height, 0, 75)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and self.on_chart:
            for port in self.pointed_ports():
                self.world.set_course(port)

    def pointed_ports(self) -> list[Region]:
        """One at most."""
        ports = [land for land in self.charted if land.has_port and land.site.distance_to(self.cursor) < CLICK_REACH]
        return sorted(ports, key=lambda port: port.site.distance_to(self.cursor))[:1]

    def press(self, key: int) -> None:
        world = self.world
        if key == N:
            self.has_sound ^= True
        elif self.on_title:
            if key in (UP_ARROW, DOWN):
                self.choose(self.captain + (key == DOWN) * 2 - 1)
            self.on_title = world.peaceful = key != ENTER
        elif key == ENTER and world.player.sunk:
            self.embark(world.voyage)
        elif key == R:
            if world.news == ASK_AGAIN:
                self.embark(Voyage())
            world.tell(ASK_AGAIN)
        elif key == ESCAPE and not self.on_chart:
            self.keep()
            self.on_title = True
            self.embark(world.voyage)
        elif key in (M, ESCAPE):
            self.on_chart ^= True
        elif key == P:
            world.peaceful ^= True
        elif key in (W, A, S, D):
            world.route = []
        elif key - ONE in range(len(UPGRADES)):
            world.buy(key - ONE)

    def advance(self, seconds: float) -> None:
        """One more region is surveyed in each frame. The world waits behind the chart, until a course is set."""
        for square in self.survey:
            self.charted.append(region(*square))
            break
        world, player, held = self.world, self.world.player, self.held
        seconds = min(seconds, LONGEST_FRAME) * (bool(world.route) or not self.on_chart)
        if self.on_title:
            self.orbit += seconds
        elif not player.sunk:
            player.sail = clamp(player.sail + ((W in held) - (S in held)) * seconds, 0, 1)
            player.rudder = (D in held) - (A in held)
            for key, side in (Q, PORT), (E, STARBOARD):
                if key in held:
                    player.fire(side)
        steps = int(seconds / LONGEST_STEP) + 1
        for _ in range(steps):
            world.step(seconds / steps)
        self.astern = self.astern.slerp(-player.course, seconds * 2)
        if world.time > self.next_save:
            self.keep()

    def eye(self) -> Pose:
        """The camera swings after the ship as she turns, and rises over any land that it meets."""
        focus = flat(self.world.player.pose.position) + UP * 11
        back = self.astern.rotate_y(self.orbit)
        position = focus + back.rotate(self.tilt, back.cross(UP)) * self.zoom
        position.y = max(position.y, land_height(position) + 7)
        return Pose(position, focus - position, UP)
