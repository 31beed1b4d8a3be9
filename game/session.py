"""What lasts from one game to the next: the clock, the best score, and the keys that begin, pause and end a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.controls import ENTER, KEYPAD_ENTER, LEFT_BUTTON, Devices, M, P, R
from game.space import STEP
from game.world import World
from py13k.high_score import load_best, save_best
from py13k.timestep import Timestep

if TYPE_CHECKING:
    from collections.abc import Iterator

    from game.events import Event

SCORES = "~/.aether-scores.1"  # the 1 is its format


class Session:
    def __init__(self) -> None:
        self.devices = Devices()
        self.world = World()
        self.timestep = Timestep(STEP)
        self.best = load_best(SCORES)
        self.paused = self.muted = False

    def flying(self) -> bool:
        return self.world.playing() and not self.paused

    def advance(self, seconds: float) -> Iterator[list[Event]]:
        """Take the steps that are due, giving what happened in each."""
        for _ in range(self.timestep.advance(0 if self.paused else seconds * self.world.pace())):
            yield self.world.step(self.devices.controls())
            self.devices.clicked = False
        if not self.flying():
            self.keep_score()

    def press(self, key: int) -> None:
        world = self.world
        self.muted ^= key == M
        # A click does not restart, or it would skip the score of anyone who dies firing.
        confirmed = key in (ENTER, KEYPAD_ENTER) or (key == LEFT_BUTTON and not world.lost)
        if key == R or (confirmed and world.lost):
            self.keep_score()
            self.world = World(world.time)
            self.fly()
        elif (confirmed and not self.flying()) or (key == P and self.paused):
            self.fly()
        elif key == P:
            self.pause()

    def fly(self) -> None:
        self.world.started, self.paused = True, False
        self.devices.centre()

    def pause(self) -> None:
        self.paused = self.world.playing()

    def keep_score(self) -> None:
        if self.world.score > self.best:
            self.best = self.world.score
            save_best(SCORES, self.best)
