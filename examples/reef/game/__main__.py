"""The window and the controls."""

import random
from contextlib import suppress

import pygame

from py13k.frame_clock import FrameClock
from py13k.high_dpi import open_high_dpi_window
from py13k.high_score import load_best, save_best

from .dive import Dive
from .hud import draw_hud
from .sounds import Sounds
from .view import View

WINDOW_SIZE = 1280, 720
F, P, W, ENTER, ESCAPE = 9, 19, 26, 40, 41  # places on the keyboard, so W is Z on a French one
SCORES = "~/.reef-scores.1"  # the 1 is its format


def main() -> None:
    view = View(open_high_dpi_window("Reef", WINDOW_SIZE))
    dive, sounds, clock = Dive(random.getrandbits(32)), Sounds(), FrameClock()
    saved = dive.best = load_best(SCORES)
    turn = climb = kick = 0
    while True:
        for event in pygame.event.get():
            if event.type == pygame.MOUSEMOTION:
                (x, y), (width, height) = event.pos, pygame.display.get_window_size()
                turn, climb = x / width * 2 - 1, 1 - y / height * 2
            if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.scancode == W:
                kick = event.type == pygame.KEYDOWN
            key = event.type == pygame.KEYDOWN and event.scancode
            if event.type == pygame.QUIT or key == ESCAPE:
                return
            if key == F:
                with suppress(pygame.error):  # not every driver can
                    pygame.display.toggle_fullscreen()
            if key == ENTER or (key == P and dive.paused):
                dive.begin()
            elif key == P or event.type == pygame.WINDOWFOCUSLOST:
                dive.pause()
        dive.advance(clock.tick(), turn, climb, kick)
        if dive.best > saved:
            saved = dive.best
            save_best(SCORES, saved)
        sounds.follow(dive)
        view.draw(dive)
        draw_hud(view, dive)
        pygame.display.flip()


if __name__ == "__main__":
    main()
