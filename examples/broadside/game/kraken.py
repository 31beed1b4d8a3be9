"""The Kraken's bulk. To ships, balls, routes and the camera it is a steep island, which strikes at what touches it."""

from pygame import Vector3

from .space import bearing, flat

LAIR = Vector3(900, 0, 550)
GIRTH = 46  # from its middle to that of a ship whose bow is at its arms
LASH_REACH, LASH_DAMAGE = 3, 10  # it strikes once a second
SEA_ROOM = 20


def kraken_gap(place: Vector3) -> float:
    """How much nearer a ship could sail. It is negative within the arms."""
    return flat(place).distance_to(LAIR) - GIRTH


def clear_of_kraken(place: Vector3) -> Vector3:
    """The nearest place with room to turn, for a voyage that was saved at its arms or among them."""
    return place + bearing(LAIR, place) * max(SEA_ROOM - kraken_gap(place), 0)
