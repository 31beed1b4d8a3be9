"""How enemies fly and aim."""

from math import acos, degrees
from random import gauss

from pygame import Vector3

from game.fleet import Kind
from game.laser import Laser, fire
from game.ship import STEP, Ship
from py13k.pose import Pose

AIM_REFINEMENTS = 10
FIRING_RANGE = 130
FIRING_CONE = 12  # degrees either side of the nose
AIM_SCATTER = 1.1
TOO_CLOSE = 36
RETREAT_DISTANCE = 90
RETREAT_SECONDS = 3.5


def lead(muzzle: Vector3, target: Ship, shot_speed: float) -> Vector3:
    """Where to aim so that the shot and the target arrive together."""
    aim = target.position
    for _ in range(AIM_REFINEMENTS):
        aim = target.position + target.velocity * muzzle.distance_to(aim) / shot_speed
    return aim


def scatter(spread: float) -> Vector3:
    return Vector3(gauss(0, spread), gauss(0, spread), gauss(0, spread))


def angle_off(pose: Pose, point: Vector3) -> float:
    """In degrees, from straight ahead."""
    offset = point - pose.position
    return degrees(acos(min(max(pose.forward.dot(offset) / (offset.length() or 1), -1), 1)))


class Enemy(Ship):
    """It makes passes: in with its guns on the target, then away to one side before it would collide."""

    def __init__(self, kind: Kind, pose: Pose) -> None:
        super().__init__(kind, pose)
        self.retreat = Vector3()
        self.retreat_left = 0.0

    def fly(self, target: Ship) -> None:
        self.retreat_left -= STEP
        if self.retreat_left < 0 and self.position.distance_to(target.position) < TOO_CLOSE:
            self.retreat = self.position + self.pose.forward.cross(scatter(1)).normalize() * RETREAT_DISTANCE
            self.retreat_left = RETREAT_SECONDS
        goal = self.retreat if self.retreat_left > 0 else lead(self.muzzle, target, self.kind.shot_speed)

        axis = self.pose.forward.cross(goal - self.position) or self.pose.up  # dead astern, any way round will do
        pose = self.pose.turned(axis.normalize(), min(angle_off(self.pose, goal), self.kind.turn_rate * STEP))
        self.velocity = pose.forward * self.kind.speed
        self.move(pose.moved(self.velocity * STEP))

    def attack(self, target: Ship) -> list[Laser]:
        aim = lead(self.muzzle, target, self.kind.shot_speed)
        if self.position.distance_to(aim) < FIRING_RANGE and angle_off(self.pose, aim) < FIRING_CONE:
            return fire(self, aim + scatter(AIM_SCATTER))
        return []
