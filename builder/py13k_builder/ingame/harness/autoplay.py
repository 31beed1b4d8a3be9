"""The feed when there is no replay: a steady clock, and a player who knows what most games want.

It presses Enter and space, and clicks down the middle of the window. Then it moves with the arrows and W, A, S and D,
aims with the mouse, holds space and the left button, and taps Z, X, Ctrl, Shift, E, R and 1. Each move is followed by
its opposite, so that a menu's cursor is back on its first item by the next Enter. It never presses Escape, Q, N or P.
Each frame takes 1/60 s, or longer if the game asks. If a game draws nothing for a minute of that time, the player gives
up.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

import pygame

from py13k_builder.ingame.harness.screen import picture_size
from py13k_builder.ingame.harness.timeline import Action

FRAME_TIMES = 17, 17, 16  # milliseconds: 60 frames a second
PATIENCE, FEWEST_TRIES = 60_000, 1000  # milliseconds and beats without a frame
TAP, GLIDE_STEP = 70, 35  # milliseconds
# Down the middle of the window, which is where a menu's first button is. "Quit" comes lower.
BUTTON_HEIGHTS = 0.5, 0.43, 0.36, 0.29, 0.57
# A menu's cursor goes there and back again, so that Enter still finds it on "Play".
THERE_AND_BACK = (("RIGHT", "d"), ("LEFT", "a")), (("DOWN", "s"), ("UP", "w"))
OTHER_KEYS = "z", "x", "LCTRL", "LSHIFT", "e", "r", "1"

Script = Iterator[Action | int]
"""Actions, and between them pauses in milliseconds."""


class Autoplay:
    """Input goes by the clock rather than by frames, so it reaches a game that waits for it without drawing."""

    def __init__(self, seed: int, give_up: Callable[[], None]) -> None:
        self.script = Player(Random(seed)).play()
        self.give_up = give_up
        self.due: int | None = None
        self.frame_times = cycle(FRAME_TIMES)
        self.owed = self.waited = self.tries = 0

    def beat(self, now: int, until: int, wants_input: bool) -> tuple[int, list[Action]]:
        later, self.owed = max(now + self.owed, until), 0
        self.waited += later - now
        self.tries += 1
        if self.waited > PATIENCE and self.tries > FEWEST_TRIES and later > now:
            self.give_up()
        actions: list[Action] = []
        if wants_input:
            # While the game is not listening the player waits, rather than piling up a whole menu's worth of keys.
            self.due = later if self.due is None else max(self.due, later - TAP)
            while self.due <= later:
                if isinstance(step := next(self.script), int):
                    self.due += step
                else:
                    actions.append(step)
        return later, actions

    def next_frame(self) -> None:
        self.owed, self.waited, self.tries = next(self.frame_times), 0, 0


class Player:
    """Never presses Escape, Q, N or P, and never closes the window."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.position = 0, 0

    def play(self) -> Script:
        yield ["window", "WINDOWSHOWN", {}]  # a real window's queue never starts empty, and some games count on that
        yield 3 * TAP
        for name in "RETURN", "SPACE", "RETURN":
            yield from self.tap(name)
        for height in BUTTON_HEIGHTS:
            yield from self.glide(0.5, height, GLIDE_STEP)
            yield from self.click()
        for (there, back), other in zip(cycle(THERE_AND_BACK), cycle(OTHER_KEYS)):
            yield from self.bout(there, back)
            for name in "RETURN", "SPACE", other:
                yield from self.tap(name)
            yield from self.glide(0.5, self.chance.choice(BUTTON_HEIGHTS), 2 * GLIDE_STEP)
            yield from self.click()

    def bout(self, *ways: tuple[str, ...]) -> Script:
        """Move each way in turn, aiming about and holding fire."""
        yield from keys("down", "SPACE")
        yield ["press", pygame.BUTTON_LEFT, *self.position]
        for names in ways:
            yield from keys("down", *names)
            across, down = self.chance.uniform(0.2, 0.8), self.chance.uniform(0.2, 0.8)
            yield from self.glide(across, down, self.chance.randrange(250, 700))
            yield from keys("up", *names)
        yield from self.glide(0.5, BUTTON_HEIGHTS[1], 2 * GLIDE_STEP)
        yield ["release", pygame.BUTTON_LEFT, *self.position]
        yield from keys("up", "SPACE")

    def tap(self, name: str) -> Script:
        for way in "down", "up":
            yield from keys(way, name)
            yield TAP

    def click(self) -> Script:
        for way in "press", "release":
            yield [way, pygame.BUTTON_LEFT, *self.position]
            yield TAP

    def glide(self, across: float, down: float, duration: int) -> Script:
        """Move the mouse to a place given in fractions of the window."""
        width, height = picture_size() or (0, 0)
        for steps_left in range(duration // GLIDE_STEP, 0, -1):
            x, y = self.position
            step = round((across * width - x) / steps_left), round((down * height - y) / steps_left)
            self.position = x + step[0], y + step[1]
            yield ["move", *self.position, *step]
            yield GLIDE_STEP


def keys(way: str, *names: str) -> Script:
    for name in names:
        code, place = getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name.upper()}")
        text = chr(code) if code < 128 else ""
        yield [way, code, place, 0, text]
        if way == "down" and text and text.isprintable():
            yield ["text", text]
