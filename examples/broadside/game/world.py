"""Everything at sea, and the rules that join it up."""

from __future__ import annotations

from random import uniform
from typing import TYPE_CHECKING

from pygame import Vector3

from .barrel import Barrel
from .body import BARREL, SHIP
from .events import REWARDED, SPLASHED, STRUCK, WRECKED
from .foe import Foe
from .fort import Fort
from .kraken import LASH_DAMAGE, LASH_REACH, clear_of_kraken, kraken_gap
from .landmarks import FINDERS_GOLD, LANDMARKS, SIGHTED_WITHIN, port_name
from .regions import DRAUGHT, LANE, REGION, land_height, middle_of, region, region_at, spiral, square_of
from .route import find_route
from .ship import Ship
from .space import NORTH, UP, bearing
from .voyage import REPAIR

if TYPE_CHECKING:
    from .body import Body
    from .events import Event
    from .gunnery import Ball
    from .regions import Region, Square
    from .voyage import Voyage

MOST_FOES, MOST_BARRELS = 5, 7
SPAWNED_AT, DROPPED_AT = 260, 400
PORT_REACH, PORT_MENDING = 30, 8
NEWS_SECONDS = 5


class World:
    def __init__(self, voyage: Voyage) -> None:
        self.voyage = voyage
        x, z, heading, harm = voyage.berth
        self.player = Ship(clear_of_kraken(Vector3(x, 0, z)), NORTH.rotate_y(heading), voyage.levels)
        self.player.hull -= harm
        self.bodies: list[Body] = [self.player]
        self.balls: list[Ball] = []
        self.events: list[Event] = []
        self.route: list[Square] = []
        self.peaceful = True
        self.time = self.next_muster = 0.0
        self.tell("")

    def tell(self, news: str) -> None:
        self.news, self.news_ends = news, self.time + NEWS_SECONDS

    def is_hostile(self) -> bool:
        return not (self.peaceful or self.player.sunk)

    def targets_of(self, ship: Ship) -> list[Body]:
        """Gunners train on ships and forts, and not on barrels."""
        others = [body for body in self.bodies[1:] if body.bounty and not body.sunk]
        return others if ship is self.player else [self.player]

    def step(self, seconds: float) -> None:
        self.time += seconds
        if self.time > self.news_ends:
            self.tell("")
        if self.time > self.next_muster:
            self.next_muster = self.time + 1
            self.muster()
            self.lash()
            self.explore()
        if self.route:
            self.follow_route()
        for body in self.bodies:
            body.step(self, seconds)
        self.balls = [ball for ball in self.balls if ball.step(self, seconds)]
        position = self.player.pose.position
        self.bodies[1:] = [
            body
            for body in self.bodies[1:]
            if body.sunk <= body.wreck_seconds and body.distance_to(position) < DROPPED_AT
        ]

    def muster(self) -> None:
        """Man the forts nearby, and put a foe or a barrel in a random direction, if there is sea there."""
        position, kills = self.player.pose.position, self.voyage.kills
        for square in spiral(*square_of(position, REGION), 2):
            land = region(*square)
            if land.has_fort and all(body.distance_to(land.site) for body in self.bodies):
                self.bodies.append(Fort(land.site))
        kinds = [body.kind for body in self.bodies[1:]]
        direction = NORTH.rotate_y(uniform(0, 360))
        place = position + direction * SPAWNED_AT
        if land_height(place) < -DRAUGHT:
            if kinds.count(SHIP) < min(2 + kills // 5, MOST_FOES):
                self.bodies.append(Foe(place, -direction, kills))
            elif kinds.count(BARREL) < MOST_BARRELS:
                self.bodies.append(Barrel(place, 1))

    def lash(self) -> None:
        """The Kraken strikes whatever is at its arms."""
        for body in self.bodies:
            position = body.pose.position
            if kraken_gap(position) < LASH_REACH and not body.sunk:
                self.events.append((SPLASHED, position, UP))
                self.hurt(body, LASH_DAMAGE, position, body)
                if body is self.player:
                    self.tell("The Kraken strikes! Stand clear")

    def explore(self) -> None:
        """Once a second: what the ship has come to, and where a save would put her."""
        player, voyage = self.player, self.voyage
        position = player.pose.position
        if player.hull > 0:
            for number, (name, place) in enumerate(LANDMARKS):
                if player.distance_to(place) < SIGHTED_WITHIN and not voyage.found >> number & 1:
                    voyage.found |= 1 << number
                    self.reward(
                        FINDERS_GOLD, "You have found " + name + ", the last of the three" * (voyage.found == 7)
                    )
            land = region_at(position)
            if land.has_port and player.distance_to(middle_of(land.berth)) < PORT_REACH:
                player.hull += PORT_MENDING
                self.tell("The shipwrights of " + port_name(land) + " mend your hull")
            heading = int(NORTH.zx.angle_to(player.course.zx))
            voyage.berth = int(position.x), int(position.z), heading, max(int(player.full_hull - player.hull), 0)

    def hurt(self, body: Body, damage: float, place: Vector3, by: Body) -> None:
        self.events.append((STRUCK, place, UP))
        if body.hull > 0 and (body.kind == BARREL or not self.peaceful):
            body.hull -= damage
            if body.hull <= 0:
                body.sunk = 0.01
                self.events.append((WRECKED, body.pose.position, UP))
                if body is self.player:
                    self.voyage.founder()
                if by is self.player and body.bounty:
                    self.voyage.kills += 1
                    self.reward(body.bounty, "Plunder")

    def reward(self, gold: int, why: str) -> None:
        self.voyage.gold += gold
        self.tell(f"{why:s}: {gold:d} gold")
        self.events.append((REWARDED, self.player.pose.position, UP))

    def buy(self, upgrade: int) -> None:
        """Hull comes with its new planks, and a carpenter starts by mending everything."""
        player, voyage = self.player, self.voyage
        if voyage.can_buy(upgrade) and not player.sunk:
            voyage.gold -= voyage.price(upgrade)
            voyage.levels[upgrade] += 1
            lacking = (player.full_hull - player.hull) * (upgrade != REPAIR)
            player.full_hull = player.strength()
            player.hull = player.full_hull - lacking
            self.events.append((REWARDED, player.pose.position, UP))

    def set_course(self, port: Region) -> None:
        self.route = find_route(square_of(self.player.pose.position, LANE), port.berth)
        self.tell(("Sailing to " if self.route else "There is no route to ") + port_name(port))

    def follow_route(self) -> None:
        """She shortens sail while she turns, so as to keep within the lanes."""
        player, mark = self.player, middle_of(self.route[0])
        wanted = bearing(player.pose.position, mark)
        player.steer(wanted)
        player.sail = max(wanted.dot(player.course), 0) ** 3
        if player.distance_to(mark) < LANE * 0.7:
            self.route = self.route[1:]
            player.sail *= bool(self.route)
