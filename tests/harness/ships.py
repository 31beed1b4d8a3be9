"""Ships put exactly where a test wants them."""

from pygame import Vector3

from game.fleet import RAIDER
from game.ship import STEP, Ship
from py13k.pose import Pose

AHEAD, UP = Vector3(0, 0, -1), Vector3(0, 1, 0)


def pose(position=(0, 0, 0), forward=AHEAD, up=UP):
    return Pose(Vector3(position), Vector3(forward), Vector3(up))


def ship(position, kind=RAIDER, velocity=(0, 0, 0), forward=AHEAD):
    made = Ship(kind, pose(position, forward))
    made.velocity = Vector3(velocity)
    return made


def follow(laser, ships, steps=240):
    """Let the ships coast and the laser fly, until it hits."""
    for _ in range(steps):
        for each in ships:
            each.move(each.pose.moved(each.velocity * STEP))
        if hit := laser.fly(ships):
            return hit
    return None
