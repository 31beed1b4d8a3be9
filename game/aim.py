"""What the cursor points at."""

from collections.abc import Sequence

from pygame import Vector3

from game.camera import Camera
from game.laser import LASER_RANGE
from game.ship import Ship

SHORTEST_RANGE = 12  # from the camera: any nearer would be beside or behind the guns


def cursor_aim(camera: Camera, cursor: tuple[float, float], targets: Sequence[Ship]) -> Vector3:
    """The first surface under the cursor, or else the point under it at the range of the nearest target ahead.

    The guns are not where the camera is, so a shot is under the cursor at one range only. This picks the useful one.
    """
    eye, ray = camera.pose.position, camera.ray(cursor)
    start, end = eye + ray * SHORTEST_RANGE, eye + ray * LASER_RANGE
    shares = [ship.kind.hull.first_hit(ship.pose.to_local(start), ship.pose.to_local(end)) for ship in targets]
    surfaces = [share for share in shares if share is not None]
    if surfaces:
        return start + (end - start) * min(surfaces)
    ranges = [eye.distance_to(ship.position) for ship in targets if ray.dot(ship.position - start) > 0]
    return eye + ray * min([*ranges, LASER_RANGE])
