"""Lasers, and what they hit."""

from pygame import Vector3

from game.ship import STEP, Ship

LASER_RANGE = 400


class Laser:
    """It keeps none of its ship's speed, so it goes exactly where it is aimed."""

    def __init__(self, owner: Ship, aim: Vector3) -> None:
        self.owner = owner
        self.position = owner.muzzle
        self.velocity = ((aim - self.position) or owner.pose.forward).normalize() * owner.kind.shot_speed
        self.travelled = 0.0

    def fly(self, ships: list[Ship]) -> tuple[Ship, Vector3] | None:
        """Move one step, after the ships have. Gives the first ship in the way, and the point on it that was hit.

        The whole path is tested as each ship saw it, from its old pose to its new, so no speed is enough to tunnel.
        """
        start, end = self.position, self.position + self.velocity * STEP
        self.position = end
        self.travelled += start.distance_to(end)
        first, hit = 2.0, None
        for ship in ships:
            if ship is not self.owner:
                before, after = ship.previous.to_local(start), ship.pose.to_local(end)
                share = ship.kind.hull.first_hit(before, after)
                if share is not None and share < first:
                    first, hit = share, (ship, ship.pose.to_world(*before + (after - before) * share))
        return hit


def fire(ship: Ship, aim: Vector3) -> list[Laser]:
    """A laser at `aim`, if the ship's guns are ready."""
    if ship.since_shot < ship.kind.reload:
        return []
    laser = Laser(ship, aim)
    ship.since_shot = 0
    ship.shots += 1
    return [laser]
