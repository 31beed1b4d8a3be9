"""What every ship has: a pose, guns and armour."""

from pygame import Vector3

from game.fleet import Kind
from py13k.pose import Pose

STEP = 1 / 60


class Ship:
    def __init__(self, kind: Kind, pose: Pose) -> None:
        self.kind = kind
        self.pose = self.previous = pose
        self.velocity = Vector3()
        self.armour = kind.armour
        self.since_shot = self.since_hit = 9.0
        self.shots = 0

    @property
    def position(self) -> Vector3:
        return self.pose.position

    @property
    def muzzle(self) -> Vector3:
        """Where the next shot leaves from. The guns take turns."""
        guns = self.kind.hull.guns
        return self.pose.to_world(*guns[self.shots % len(guns)].tolist())

    def move(self, pose: Pose) -> None:
        """End a step at `pose`."""
        self.previous, self.pose = self.pose, pose
        self.since_shot += STEP
        self.since_hit += STEP
