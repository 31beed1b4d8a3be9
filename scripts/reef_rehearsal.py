"""Have the gatherer play Reef by mouse and keyboard, and write that play down as a replay.

python -m scripts.reef_rehearsal tests/replays/reef.replay
"""

import random
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from examples.reef.game.dive import Dive
from py13k_builder.tools.verify.format import Replay, replay_bytes
from py13k_builder.tools.verify.playback import BUILT_IN
from scripts.reef_pilot import Gatherer

WIDTH, HEIGHT = 480, 270
SEED, FRAMES, TITLE_FRAMES, MILLISECONDS = 1, 150, 5, 66
ENTER = [pygame.K_RETURN, pygame.KSCAN_RETURN, 0, ""]
W = [pygame.K_w, pygame.KSCAN_W, 0, ""]
ESCAPE = [pygame.K_ESCAPE, pygame.KSCAN_ESCAPE, 0, ""]


def rehearse(seed: int) -> tuple[Replay, Dive]:
    """The game's own loop, without the drawing."""
    dive, pilot = Dive(random.Random(seed).getrandbits(32)), Gatherer()
    frames, held = [], False
    for number in range(FRAMES):
        actions: list[list[Any]] = [] if number else [["size", WIDTH, HEIGHT]]
        if number == TITLE_FRAMES:
            actions += ["down", *ENTER], ["up", *ENTER]
            dive.begin()
        turn, climb, kick = pilot(dive) if dive.air else (0, 0, 0)
        x, y = round((turn + 1) / 2 * WIDTH), round((1 - climb) / 2 * HEIGHT)
        actions.append(["move", x, y, 0, 0])
        if kick != held:
            held = not held
            actions.append(["down" if held else "up", *W])
        frames.append([[0, MILLISECONDS, *actions]])
        dive.advance(MILLISECONDS / 1000, x / WIDTH * 2 - 1, 1 - y / HEIGHT * 2, held)
    return replace(BUILT_IN, seed=seed, frames=(*frames, [[0, 0, ["down", *ESCAPE]]])), dive


if __name__ == "__main__":
    replay, ending = rehearse(SEED)
    Path(sys.argv[1]).write_bytes(replay_bytes(replay))
    print(f"Pearls taken: {ending.pearls}")
