"""The scripted player's whole game of Odyssey, as a replay for `verify`. A frame of it lasts one tick.

python -m scripts.odyssey_rehearsal FILE
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import pygame

import scripts.odyssey_project  # noqa: F401
from odyssey.layout import MAP, TILE
from odyssey.rules import SHARED_REGIONS, THE_END, TICK_MILLISECONDS, Hero, World
from scripts.odyssey_player import Player

SEED = 5
BOWS = 25  # frames under the tree


def pressed(key: int) -> list[object]:
    return [["down", key, 0, 0, ""], ["up", key, 0, 0, ""]]


def frames() -> Iterator[list[object]]:
    """The actions in each frame. The game ticks before it reads them."""
    random.seed(SEED)
    world, hero = World(SHARED_REGIONS), Hero(0, "Odysseus", 0)
    player = Player(world)
    yield [*pressed(pygame.K_RETURN), ["wheel", 0, -1]]
    yield []
    world.clock = 1
    while hero.chapter < THE_END:
        world.clock += 1
        world.walk(hero)
        move = player.move(hero)
        if isinstance(move, str):
            choices = world.choices(hero)
            yield pressed(pygame.K_1 + [*choices].index(move))
            choices[move]()
        elif move is not None:
            way = (move - world.regions[hero.place].place) * TILE
            x, y = MAP.centerx + int(way.real), MAP.centery + int(way.imag)
            yield [["move", x, y, 0, 0], ["press", 1, x, y], ["release", 1, x, y]]
            world.travel(hero, move)
        else:
            yield []
    yield from [[]] * BOWS
    yield [["quit"]]


def write_replay(path: Path) -> None:
    lines = [[[0, TICK_MILLISECONDS, *actions]] for actions in frames()]
    header = {"py13k": "replay", "format": 1, "seed": SEED, "start": 0, "desktop": [960, 540], "frames": len(lines) - 1}
    path.write_text("".join(json.dumps(line) + "\n" for line in (header, *lines)))


if __name__ == "__main__":
    write_replay(Path(sys.argv[1]))
