"""The whole game, one fixed step at a time."""

from dataclasses import dataclass
from math import sin
from random import choice

from pygame import Vector3

from game.aim import cursor_aim
from game.camera import CATCH_UP, Camera, chase_place
from game.controls import Controls
from game.enemy import Enemy, scatter
from game.fleet import ENEMY_KINDS
from game.laser import LASER_RANGE, Laser, fire
from game.player import Player
from game.ship import STEP, Ship
from py13k.pose import Pose

ARRIVAL_DISTANCE = 170
LOST_DISTANCE = 450  # an enemy that is outrun gives up, and makes room for another
FIRST_GAP, SHORTEST_GAP, GAP_SHRINK = 7.0, 2.0, 0.94
MOST_ENEMIES = 12
KILL_SCORE = 100
TITLE_CONTROLS = Controls(thrust=1)


@dataclass
class Hit:
    ship: Ship
    point: Vector3
    fatal: bool


class World:
    def __init__(self) -> None:
        self.time = 0.0
        self.player = Player(Pose(Vector3(), Vector3(0, 0, -1), Vector3(0, 1, 0)))
        self.started = False
        self.clear()
        self.eye = self.previous_eye = self.eye_place()

    def clear(self) -> None:
        self.enemies: list[Enemy] = []
        self.lasers: list[Laser] = []
        self.score = 0
        self.gap = FIRST_GAP
        self.next_arrival = 0.0

    def start(self) -> None:
        """A new ship takes over where the last one was, so the camera never cuts."""
        self.player = Player(self.player.heading)
        self.started = True
        self.clear()

    @property
    def playing(self) -> bool:
        return self.started and self.player.armour > 0

    @property
    def ships(self) -> list[Ship]:
        return [ship for ship in (self.player, *self.enemies) if ship.armour > 0]

    def step(self, controls: Controls) -> list[Hit]:
        """Gives the hits of this step, for the view to show."""
        self.time += STEP
        # Shots leave before anything moves, so they start from what the player saw.
        if self.playing:
            self.send_enemies()
            if controls.firing:
                aim = cursor_aim(Camera(self.eye, controls.aspect), controls.cursor, self.enemies)
                self.lasers += fire(self.player, aim)
            for enemy in self.enemies:
                self.lasers += enemy.attack(self.player)

        if self.player.armour > 0:
            self.player.fly(controls if self.started else TITLE_CONTROLS)
        for enemy in self.enemies:
            enemy.fly(self.player)
        self.previous_eye, self.eye = self.eye, self.eye.towards(self.eye_place(), CATCH_UP)
        return self.fly_lasers()

    def eye_place(self) -> Pose:
        heading = self.player.heading
        if self.playing:
            return chase_place(heading)
        if self.started:  # stand back from the wreck
            return chase_place(heading).moved(heading.forward * -14)
        position = heading.to_world(sin(self.time / 3) * 0.5 - 4.2, 2.2, 1.2)
        return Pose(position, heading.to_world(-1.2, 0.4, -4.5) - position, heading.up)

    def send_enemies(self) -> None:
        """They come ever sooner, and at once if there is none left. A lone one arrives in view."""
        self.next_arrival -= STEP
        if not self.enemies or (self.next_arrival < 0 and len(self.enemies) < MOST_ENEMIES):
            bearing = (self.player.heading.forward + scatter(1 if self.enemies else 0.15)).normalize()
            position = self.player.position + bearing * ARRIVAL_DISTANCE
            self.enemies.append(
                Enemy(choice(ENEMY_KINDS), Pose(position, -bearing, self.player.heading.up + scatter(0.3)))
            )
            self.next_arrival = self.gap = max(self.gap * GAP_SHRINK, SHORTEST_GAP)

    def fly_lasers(self) -> list[Hit]:
        hits = []
        for laser in list(self.lasers):
            hit = laser.fly(self.ships)
            if hit or laser.travelled > LASER_RANGE:
                self.lasers.remove(laser)
            if hit:
                ship, point = hit
                ship.armour -= 1
                ship.since_hit = 0
                hits.append(Hit(ship, point, not ship.armour))
                if not ship.armour and laser.owner is self.player:
                    self.score += KILL_SCORE
        near = self.player.position.distance_to
        self.enemies = [enemy for enemy in self.enemies if enemy.armour and near(enemy.position) < LOST_DISTANCE]
        return hits
