"""Where to shoot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.laser import first_hit
from game.space import unit

if TYPE_CHECKING:
    from pygame import Vector3

    from game.ship import Arena, Ship

AIM_REFINEMENTS = 10
SHORTEST_RANGE, LONGEST_RANGE = 12, 400  # from the camera: any nearer would be beside or behind the guns
AHEAD = 0.8  # the cosine of the widest angle at which an enemy can be the target
ASSISTANCE = 0.04  # in radians: a cursor this near the lead marker counts as on it


def lead(gunner: Ship, target: Ship) -> Vector3:
    """Where to aim so that the shot and the target arrive together."""
    aim, muzzle, drift = target.position, gunner.muzzle(), target.velocity / gunner.weapon.speed
    for _ in range(AIM_REFINEMENTS):
        aim = target.position + drift * muzzle.distance_to(aim)
    return aim


def nearest_target(world: Arena) -> Ship | None:
    eye = world.eye
    ahead = [enemy for enemy in world.targets() if unit(enemy.position - eye.position).dot(eye.forward) > AHEAD]
    return min(
        [enemy for enemy in ahead if not enemy.hidden],
        key=lambda enemy: eye.position.distance_to(enemy.position),
        default=None,
    )


def cursor_aim(world: Arena, ray: Vector3) -> Vector3:
    """The first surface under the cursor, or else the point under it at the range of the nearest target.

    The guns are not where the camera is, so a shot is under the cursor at one range only. This picks the useful one.
    """
    eye = world.eye.position
    marker = lead(world.player, world.target) if world.target else eye + ray * LONGEST_RANGE
    if ray.distance_to(unit(marker - eye)) < ASSISTANCE and world.target:
        return marker
    others = [ship for ship in world.ships if ship is not world.player]
    hit = first_hit(others, eye + ray * SHORTEST_RANGE, eye + ray * LONGEST_RANGE, False)
    return hit[1] if hit else eye + ray * max(eye.distance_to(marker), SHORTEST_RANGE * 2)
