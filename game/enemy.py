"""How enemies fly and fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.aim import lead
from game.laser import ships_near
from game.ship import Ship
from game.space import STEP, scatter, unit
from py13k.pose import Pose

if TYPE_CHECKING:
    from pygame import Vector3

    from game.ship import Arena

RADIAN = 57  # in degrees. Between two directions that are close, the distance is the angle in radians
FIRING_CONE = 0.2  # in radians, either side of the nose
TOO_CLOSE = 0.25  # as a share of its weapon's reach, so that a bomber stands off and an interceptor closes in
RETREAT_DISTANCE = 200
RETREAT_SECONDS = 5
OBSTACLE_RADIUS = 9  # it keeps clear of anything larger
AVOIDANCE = 3
CORKSCREW_RATE = 200  # degrees a second
WARP_SPEED, WARP_KEPT = 3000, 0.9
LEAN = 0.03


class Enemy(Ship):
    """It makes passes at the base, or at the player once provoked: in with its guns on them, then away to one side."""

    retreat: Vector3
    retreat_left: float = 0
    warp: float = WARP_SPEED  # what is left of the speed with which it arrived

    def act(self, world: Arena) -> None:
        self.shield = 0  # a turret that is left raises it again
        quarry = world.player if self.hunts_player() else world.base
        pose = self.pose
        goal = self.attack(world, quarry)
        self.retreat_left -= STEP
        if self.retreat_left > 0:
            goal = self.retreat
        elif self.position.distance_to(quarry.position) < quarry.radius + self.radius + self.weapon.reach * TOO_CLOSE:
            self.retreat = self.position + unit(unit(self.position - goal) + scatter(1)) * RETREAT_DISTANCE
            self.retreat_left = RETREAT_SECONDS

        self.warp *= WARP_KEPT
        sideways = pose.right.rotate(world.time * CORKSCREW_RATE, pose.forward)
        self.velocity = pose.forward * (self.kind.speed + self.warp) + sideways * self.kind.weave
        for obstacle in ships_near(world.obstacles, self.position, self.radius, self):
            away = self.position - obstacle.position
            self.velocity += unit(away) * (self.radius + obstacle.surroundings - away.length()) * AVOIDANCE
        # A small ship rolls into its turns, as an aircraft does.
        up = pose.up + unit(goal - self.position) * LEAN * (self.radius <= OBSTACLE_RADIUS)
        self.move(Pose(self.position + self.velocity * STEP, self.turn_to(goal), up))

    def attack(self, world: Arena, quarry: Ship) -> Vector3:
        """Fire if the quarry is in range and ahead. Gives the point to aim at."""
        if self.position.distance_to(quarry.position) > self.weapon.reach:
            return quarry.position
        aim = lead(self, quarry)
        if self.pose.forward.distance_to(unit(aim - self.position)) < FIRING_CONE:
            world.fire(self, aim, quarry)
        return aim

    def turn_to(self, goal: Vector3) -> Vector3:
        """Its heading after a step of turning at its fixed rate."""
        forward, wanted = self.pose.forward, unit(goal - self.position)
        axis = forward.cross(wanted) + self.pose.up * 1e-4  # dead astern, any way round will do
        angle = min(forward.distance_to(wanted) * RADIAN, self.kind.turn_rate * STEP)
        return forward.rotate(angle, unit(axis))
