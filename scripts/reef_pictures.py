"""Photograph Reef's school, cave and caustics for the docs.

python -m scripts.reef_pictures docs/pictures
"""

import math
import os
import sys
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from examples.reef.game.dive import LONGEST_STEP, Dive
from examples.reef.game.rays import length, unit
from examples.reef.game.view import View
from py13k.window import open_window
from py13k_builder.ingame.harness.opengl import read_window

SIZE, SAVED_SIZE = (1280, 720), (640, 360)


def face(dive: Dive, place: np.ndarray, target: np.ndarray) -> None:
    """Put the diver somewhere, looking at something, and let the seabed catch up."""
    x, y, z = unit(target - place)
    dive.diver.place, dive.diver.yaw, dive.diver.pitch = place + 0.0, math.atan2(x, -z), math.asin(y)
    while dive.seabed.follow(place):
        pass


def photograph(view: View, dive: Dive) -> Image.Image:
    view.draw(dive)
    return screenshot()


def screenshot() -> Image.Image:
    size = pygame.display.get_window_size()
    return Image.frombytes("RGB", size, pygame.image.tobytes(read_window(size), "RGB"))


def vantages(dive: Dive, target: np.ndarray, far: int, rise: float) -> list[np.ndarray]:
    """The places on a circle round a target that have a clear view of it."""
    ways = unit(np.array([(math.sin(turn), rise, math.cos(turn)) for turn in np.arange(0, math.tau, 0.4)]))
    lines = np.round(target + ways[:, None] * np.arange(2, far + 2)[:, None]).astype(int)
    return list(target + ways[dive.seabed.near(lines, np.zeros(3, int)).max(1) < -0.05] * far)


def targets(dive: Dive, subject: str) -> list[np.ndarray]:
    """The best first."""
    if subject == "school":
        fish = dive.fish.places
        return [fish[(length(fish[:, None] - fish) < 5).sum(1).argmax()]]
    things = dive.seabed.pearls if subject == "cave" else dive.seabed.vents
    return sorted(things.values(), key=lambda place: math.dist(place, dive.diver.place))


def stage(subject: str, seed: int, which: int, vantage: int, far: int, rise: float) -> Dive:
    dive = Dive(seed)
    dive.begin()
    while dive.time < 15:
        dive.advance(LONGEST_STEP, 0, 0, 0)
    target = targets(dive, subject)[which]
    face(dive, vantages(dive, target, far, rise)[vantage], target)
    return dive


# For each: the seed, which target, which vantage, how far away, and how steeply above.
SHOTS = {"school": (2, 0, 8, 7, -0.05), "cave": (1, 0, 0, 9, 0.12), "caustics": (6, 0, 1, 15, 0.25)}


def main() -> None:
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    context = open_window("Reef", SIZE)
    for subject, shot in SHOTS.items():
        picture = photograph(View(context), stage(subject, *shot)).resize(SAVED_SIZE, Image.Resampling.LANCZOS)
        picture.save(Path(sys.argv[1], f"reef-{subject}.webp"), quality=82, method=6)


if __name__ == "__main__":
    main()
