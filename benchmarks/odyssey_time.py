"""What a frame of Odyssey costs, through the scripted player's whole game at each zoom.

python -m benchmarks.odyssey_time
"""

import os
import random
import statistics
import tempfile
from contextlib import chdir
from time import process_time

import numpy as np

from benchmarks.code_size import line
from scripts.odyssey_player import Player
from scripts.odyssey_project import GAME

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
with chdir(GAME):  # the art is loaded on import
    import pygame

    from odyssey.home import HomeRealm
    from odyssey.rules import THE_END
    from odyssey.session import ZOOMS, Session
    from odyssey.speakers import Speakers
    from odyssey.view import View

FRAME = 17  # milliseconds
THINKING, BOWING = 20, 600  # frames for each move, and under the tree


def frames(zoom: int, speakers: Speakers) -> tuple[list[float], list[float]]:
    """Milliseconds of CPU for each frame, and for showing it."""
    random.seed(1)
    realm = HomeRealm()
    realm.create("Odysseus", 0)
    session, hero, player = Session(realm), realm.heroes[0], Player(realm.world)
    session.zoom = zoom
    view, work, shown, bows = View(session), list[float](), list[float](), 0
    while bows < BOWING:
        bows += hero.chapter == THE_END
        move = None if bows or len(work) % THINKING else player.move(hero)
        start = process_time()
        if isinstance(move, str):
            realm.choose(hero, move)
        elif move is not None:
            realm.travel(hero, move)
        session.advance(FRAME)
        speakers.play(session)
        view.draw(FRAME)
        drawn = process_time()
        pygame.display.flip()
        work.append((drawn - start) * 1000)
        shown.append((process_time() - drawn) * 1000)
    return work, shown


def main() -> None:
    speakers = Speakers()
    line("CPU ms a frame", "Frames", "Mean", "95th percentile", "99th", "Longest", "Showing it, mean")
    line("---", *["---:"] * 6)
    for zoom, scale in enumerate(ZOOMS):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            work, shown = frames(zoom, speakers)
        figures = statistics.mean(work), *np.percentile(work, [95, 99, 100]), statistics.mean(shown)
        line(f"Zoom {scale}", len(work), *(f"{figure:.1f}" for figure in figures))


if __name__ == "__main__":
    main()
