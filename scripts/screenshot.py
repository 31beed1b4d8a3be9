"""Play a packed Aether in a real window, chasing the red marks, and keep the frame with the most going on.

python -m scripts.screenshot dist/aether.zip docs/aether.png
"""

import sys
import time

import numpy as np
from PIL import Image

from scripts.desktop import Window, game_window, pixels_near

MARK_RED = 255, 77, 64
SUN_WHITE = 255, 255, 255
ENEMY_COLOURS = (200, 30, 25), (200, 160, 25)
SECONDS = 90
CENTRE = np.array([640, 360])


def steer(window: Window, picture: Image.Image) -> None:
    """Put the cursor on the mark nearest the middle."""
    marks = pixels_near(picture, MARK_RED)
    if len(marks):
        nearest = marks[np.argmin(np.abs(marks - CENTRE).sum(1))]
        window.xdotool("mousemove", *marks[np.abs(marks - nearest).max(1) < 90].mean(0).astype(int))


def interest(picture: Image.Image) -> float:
    """High when the sun and a near enemy are both well inside the frame."""
    middle = picture.crop((160, 70, 1120, 480))
    sun = min(len(pixels_near(middle, SUN_WHITE)), 3000)
    tracker = min(len(pixels_near(middle, MARK_RED)), 500)
    return sun * tracker * sum(min(len(pixels_near(middle, colour, 30)), 400) for colour in ENEMY_COLOURS)


def main(game: str, output: str) -> None:
    with game_window([sys.executable, game], "Aether") as window:
        window.wait_for(lambda picture: len(pixels_near(picture, SUN_WHITE)), "the title")
        window.xdotool("key", "Return", "keydown", "w", "mousedown", 1)
        best, deadline = -1.0, time.monotonic() + SECONDS
        while time.monotonic() < deadline:
            picture = window.picture()
            steer(window, picture)
            if (score := interest(picture)) > best:
                best, chosen = score, picture
            window.xdotool("key", "Return")  # flies again after a death, and does nothing otherwise
        chosen.save(output, optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
