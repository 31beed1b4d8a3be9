"""How much of a loaded image a game can see."""

from collections.abc import Iterable
from enum import IntEnum

from py13k_builder.assets.readings import Reading

MEASURES = frozenset({"get_size", "get_width", "get_height", "get_rect", "get_rect(...)"})


class Sight(IntEnum):
    RGBA = 0  # only what `convert_alpha()` makes of it
    CONVERTED = 1  # that, or what `convert()` does: so its depth and colorkey, but not its palette or order of channels
    SURFACE = 2
    FILE = 3


def sight_of(readings: Iterable[Reading]) -> Sight:
    def through(methods: frozenset[str] | None) -> Sight:
        if methods is None or not methods <= MEASURES | {"convert_alpha", "convert", "get_alpha"}:
            return Sight.SURFACE
        return Sight.RGBA if methods <= MEASURES | {"convert_alpha"} else Sight.CONVERTED

    return max((through(each.methods) for each in readings), default=Sight.FILE)
