"""Play a packed Aether in a real window, chasing the red marks, and save pictures to choose from.

python -m scripts.screenshot dist/aether.zip screenshots
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from scripts.desktop import Window, game_window, pixels_near

MARK_RED = 255, 77, 64
SUN_WHITE = 255, 255, 255
PICTURES = 300
CENTRE = np.array([640, 360])


def steer(window: Window, picture: Image.Image) -> None:
    """Put the cursor on the mark nearest the middle."""
    marks = pixels_near(picture, MARK_RED)
    if len(marks):
        nearest = marks[np.argmin(np.abs(marks - CENTRE).sum(1))]
        window.xdotool("mousemove", *marks[np.abs(marks - nearest).max(1) < 90].mean(0).astype(int))


def main(game: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with game_window([sys.executable, game]) as window:
        window.wait_for(lambda picture: len(pixels_near(picture, SUN_WHITE)), "the title").save(folder / "title.png")
        window.xdotool("key", "Return", "keydown", "w", "mousedown", 1)
        for number in range(PICTURES):
            picture = window.picture()
            steer(window, picture)
            picture.save(folder / f"{number:03}.png", compress_level=1)
            window.xdotool("key", "Return")  # flies again after a death, and does nothing otherwise


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
