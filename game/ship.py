"""What everything with a hull has: a pose, guns and armour."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from pygame import Vector3

from game.space import STEP

if TYPE_CHECKING:
    from game.controls import Controls
    from game.fleet import Kind
    from py13k.pose import Pose

    class Arena(Protocol):
        """What a ship can see of the world, and do in it."""

        base: Ship
        ships: list[Ship]
        obstacles: list[Ship]
        target: Ship | None
        controls: Controls
        eye: Pose
        time: float

        @property
        def player(self) -> Ship: ...
        def targets(self) -> list[Ship]: ...
        def report(self, what: int, ship: Ship) -> None: ...
        def fire(self, ship: Ship, aim: Vector3, target: Ship | None) -> None: ...
        def hurt(self, ship: Ship, point: Vector3, damage: float) -> None: ...


NEAR_MISS = 12
WRECK_DRAG = 2  # as in particle.vert, so that a wreck stays inside its fireball


class Ship:
    """By itself it only rolls on the spot, as the base does, or lies still like an asteroid."""

    hidden = False  # from the player, by its own carrier

    def __init__(self, kind: Kind, pose: Pose) -> None:
        self.kind = kind
        self.weapon = kind.weapon
        self.radius = kind.hull.radius
        self.armour: float = kind.armour
        self.shield: float = 0
        self.velocity = Vector3()
        self.since_shot: float = 9
        self.since_hit: float = 9
        self.shots = 0
        self.provoked = False
        self.pose = pose
        self.move(pose)

    def move(self, pose: Pose) -> None:
        """End a step at `pose`."""
        self.previous, self.pose = self.pose, pose
        self.position = pose.position
        # A shot that stays outside this sphere neither hit the ship in this step nor came near it.
        self.surroundings = self.radius + self.position.distance_to(self.previous.position) + NEAR_MISS
        self.since_shot += STEP
        self.since_hit += STEP

    def act(self, world: Arena) -> None:
        self.move(self.pose.turned(self.pose.forward, self.kind.turn_rate * STEP) if self.kind.turn_rate else self.pose)

    def drift(self) -> None:
        """A step as a wreck."""
        self.velocity *= 1 - WRECK_DRAG * STEP
        self.move(self.pose.moved(self.velocity * STEP))

    def hunts_player(self) -> bool:
        """A capital ship keeps to its siege, and leaves the player to its turrets."""
        return self.provoked and not self.kind.hull.mounts

    def health(self) -> float:
        return self.armour / self.kind.armour

    def repair(self, armour: float) -> None:
        self.armour = min(self.armour + armour, self.kind.armour)

    def muzzle(self) -> Vector3:
        """Where the next shot leaves from. The guns take turns."""
        guns = self.kind.hull.guns
        return self.pose.to_world(*guns[self.shots % len(guns)])

    def decay(self) -> float:
        """How far a wreck has come apart, from 0 until it is gone at 1. Large ones take longer."""
        return 0 if self.armour > 0 else self.since_hit / (3 + self.radius / 9)
