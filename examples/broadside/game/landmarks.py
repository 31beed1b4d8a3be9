"""The three far things to find, and the names of ports."""

from pygame import Vector3

from .kraken import LAIR
from .regions import Region

OLD_LIGHT, KRAKEN, GHOST = range(3)
LANDMARKS = (
    ("the Old Light", Vector3(-140, 10, -1150)),
    ("the Kraken", LAIR),
    ("the Ghost Ship", Vector3(-800, 0, 1250)),
)
SIGHTED_WITHIN, FINDERS_GOLD = 110, 300


def port_name(port: Region) -> str:
    x, z = port.berth
    first = "Rum", "Gull", "Salt", "Rope", "Shark", "Tar", "Pearl"
    return first[x % len(first)] + (" Bay", " Cove", "haven", " Point", "port")[z % 5]
