"""Homeward: get the fox home before dark, with all the coins that it can find.

    py13k run      play it, as `python play.py` does
    py13k build    pack it, and see what each file costs

world.py is the game, scene.py draws it, and assets/level.tmx opens in Tiled. It is all plain pygame, but for `sfx` and
`song`: the effects in sounds/ paste into ZzFX's designer, and the tune opens in any MIDI editor.
"""

from pathlib import Path

import pygame

from best import keep_best
from level import read_level
from py13k import sfx, song
from scene import GOLD, RUST, Scene
from world import STEP_MILLISECONDS, World

TITLE = "HOMEWARD"
HERE = Path(__file__).parent
ASSETS, LEVEL, BEST_FILE = HERE / "assets", HERE / "assets/level.tmx", HERE / "best.txt"
FRAME_RATE = 60
MUSIC_VOLUME = 0.4
LONGEST_FRAME = 100  # in milliseconds: after a stall the game slows down, rather than leaping ahead


def controls() -> tuple[int, bool]:
    """Which way to run, and whether jump is held."""
    held = pygame.key.get_pressed()
    return held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_SPACE] or held[pygame.K_UP]


def main() -> None:
    pygame.init()
    pygame.display.set_caption(TITLE)
    scene, world, clock = Scene(ASSETS), World(read_level(LEVEL)), pygame.time.Clock()
    effects = (  # in the order of the events in world.py
        sfx("sounds/jump.zzfx"),
        sfx("sounds/coin.zzfx"),
        sfx("sounds/stomp.zzfx"),
        sfx("sounds/bounce.zzfx"),
        sfx("sounds/lantern.zzfx"),
        sfx("sounds/hurt.zzfx"),
        sfx("sounds/win.zzfx"),
    )
    song("sounds/homeward.mid").play(-1).set_volume(MUSIC_VOLUME)
    best = keep_best(BEST_FILE, 0)
    is_playing = False
    lag = 0
    while True:
        for event in pygame.event.get():
            key = event.type == pygame.KEYDOWN and event.key
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_RETURN and not is_playing:
                world, is_playing = World(read_level(LEVEL)), True

        # Every step is of one length, so a jump is the same at any frame rate.
        lag += min(clock.tick(FRAME_RATE), LONGEST_FRAME)
        while lag >= STEP_MILLISECONDS:
            lag -= STEP_MILLISECONDS
            events = world.step(*controls()) if is_playing else []
            for each in events:
                effects[each].play()
            scene.step(world, events)
            if is_playing and world.is_won:
                best, is_playing = keep_best(BEST_FILE, max(best, world.score)), False

        scene.draw(world)
        scene.write(f"SCORE {world.score}     TIME {world.seconds()}     BEST {best}", 4)
        if not is_playing:
            for y, colour in (23, RUST), (20, GOLD):
                scene.write("MADE IT" if world.is_won else TITLE, y, 4, colour)
            scene.write("PRESS ENTER", 60)
            scene.write("ARROWS TO RUN     SPACE TO JUMP", 150)
        scene.outline()
        pygame.display.flip()


if __name__ == "__main__":
    main()
