"""The capital ship's turrets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.enemy import Enemy
from game.fleet import TURRET
from game.space import unit
from py13k.pose import Pose

if TYPE_CHECKING:
    from game.ship import Arena, Ship

HEIGHT = 1.7  # it stands this many times as far above or below the middle of its ship as its mount does
IMPENETRABLE = 99


class Turret(Enemy):
    """It rides on its carrier, and keeps up the carrier's shield for as long as it lives."""

    def __init__(self, carrier: Ship, mount: list[float]) -> None:
        x, y, z = mount
        self.carrier = carrier
        self.mount = x, y * HEIGHT, z
        super().__init__(TURRET, Pose(carrier.pose.to_world(*self.mount), carrier.pose.forward, carrier.pose.up * y))

    def act(self, world: Arena) -> None:
        carrier = self.carrier
        carrier.shield = IMPENETRABLE
        self.velocity = carrier.velocity * 1
        up = unit(carrier.pose.up * self.mount[1])
        self.hidden = up.dot(world.player.position - self.position) < -self.radius
        # Its barrels cannot dip into the deck, so there is shelter on the carrier's other side.
        goal = self.attack(world, world.player if self.hunts_player() else world.base)
        goal = goal - up * min(up.dot(goal - self.position), 0)
        self.move(Pose(carrier.pose.to_world(*self.mount), self.turn_to(goal), up + self.pose.up))
