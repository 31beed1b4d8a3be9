"""Play a game on a fake clock with fixed chance and input, and print a hash of every frame.

python replay.py FRAMES LAST_FRAME.png (ZIP | MODULE)
"""

import hashlib
import random
import runpy
import sys
from functools import partial
from math import cos, sin

import moderngl
import numpy as np
import pygame

PRESSES = {"RETURN": (3, 4), "w": (2, 30), "a": (60, 70)}

frames, picture, game = int(sys.argv[1]), sys.argv[2], sys.argv[3]
frame = 0


class Clock:
    def tick(self, rate):
        return 60 + frame % 7


def flip():
    global frame
    size = pygame.display.get_window_size()
    pixels = moderngl.get_context().fbo.read((0, 0, *size))
    print(hashlib.sha256(pixels).hexdigest())
    frame += 1
    for name, (down, up) in PRESSES.items():
        if frame in (down, up):
            key, scancode = getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name.upper()}")
            kind = pygame.KEYDOWN if frame == down else pygame.KEYUP
            pygame.event.post(pygame.event.Event(kind, key=key, scancode=scancode))
    if frame == frames:
        pygame.image.save(pygame.image.frombytes(pixels, size, "RGB", True), picture)
        pygame.event.post(pygame.event.Event(pygame.QUIT))


random.seed(1)
np.random.default_rng = partial(np.random.default_rng, 1)
pygame.time.Clock, pygame.display.flip = Clock, flip
pygame.mouse.get_pressed = lambda: (frame > 10, False, False)
pygame.mouse.get_pos = lambda: (640 + int(90 * sin(frame / 3)), 360 + int(60 * cos(frame / 4)))
if game.endswith(".zip"):
    runpy.run_path(game, run_name="__main__")
else:
    sys.path.insert(0, "")
    runpy.run_module(game, run_name="__main__")
