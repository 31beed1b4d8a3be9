"""The kinds of ship."""

from dataclasses import dataclass

from game.hull import Hull
from py13k import mesh


@dataclass(eq=False)
class Kind:
    """Speeds are in units a second, and turns in degrees a second. `colour` is that of its lasers and flames."""

    hull: Hull
    armour: int
    speed: float
    turn_rate: float
    reload: float
    shot_speed: float
    colour: tuple[float, float, float]


KESTREL = Kind(Hull(mesh("game/models/kestrel.obj"), 2.4), 20, 46, 85, 0.11, 420, (0.15, 0.7, 1))
RAIDER = Kind(Hull(mesh("game/models/raider.obj"), 5), 3, 24, 50, 1, 130, (1, 0.2, 0.1))
STINGER = Kind(Hull(mesh("game/models/stinger.obj"), 4.6), 2, 33, 65, 0.7, 160, (0.5, 1, 0.15))
ENEMY_KINDS = RAIDER, STINGER
