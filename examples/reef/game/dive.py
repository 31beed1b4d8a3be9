"""The rules: air runs out, vents refill it, and pearls are the score."""

import math

import numpy as np

from .diver import Diver
from .fish import Fish
from .seabed import TILE, Seabed

LONGEST_STEP = 1 / 15  # in a slower frame the game slows down, so that the seabed always keeps up with the diver
FIRST_BREATH, BURDEN = 60, 0.08  # the seconds that full air lasts, and how much faster it goes for each pearl
REFILL, LOW_AIR = 0.5, 0.25  # shares of full air: what a vent gives in a second, and when the diver starts to faint
PEARL_REACH, VENT_REACH = 2.5, 3.5
PLUME, PLUME_MIDDLE = (1, 0.35, 1), (0, 6, 0)  # a vent's reach is stretched upward, round its bubbles
LEVEL = 1, 0, 1
START_RANGE, START_HEIGHT = 9999, 30
DRIFT = 0.04, -0.25, 0.08  # the turn, climb and kick of a diver whom nobody steers


class Dive:
    """`air` is from 0 to 1. With none, as at the start, the diver drifts and the sea goes on.

    `gleam` is 1 as a pearl is taken, and fades.
    """

    def __init__(self, seed: int) -> None:
        """There is one sea. The seed chooses the place in it, and where the fish start."""
        chance = np.random.default_rng(seed)
        start = chance.random((1, 3)) * (START_RANGE, 0, START_RANGE) + np.array([0, START_HEIGHT, 0])
        self.seabed = Seabed(start[0])
        self.diver = Diver(self.seabed.afloat(start)[0])
        self.fish = Fish(self.seabed, chance)
        self.time = self.air = self.gleam = 0.0
        self.pearls = self.best = self.dives = 0
        self.breathing = self.paused = False

    def pause(self) -> None:
        """Between dives there is nothing to lose, and the sea goes on."""
        self.paused = self.air > 0

    def begin(self) -> None:
        """Go on after a pause, or start the next dive where the last one ended."""
        self.paused = False
        if not self.air:
            self.air, self.pearls = 1, 0
            self.dives += 1

    def advance(self, seconds: float, turn: float, climb: float, kick: float) -> None:
        if self.paused:
            return
        seconds = min(seconds, LONGEST_STEP)
        self.time += seconds
        self.gleam *= 0.1**seconds
        self.diver.advance(seconds, self.seabed, *((turn, climb, kick) if self.air else DRIFT))
        self.seabed.follow(self.diver.place)
        self.fish.advance(seconds, self.seabed, self.diver.place, self.diver.axes()[2] * LEVEL)
        if self.air:
            self.gather(seconds, self.diver.place)

    def gather(self, seconds: float, place: np.ndarray) -> None:
        """Pearls and vents lie in the middles of their tiles, so only the diver's own tile matters."""
        tile, pearls, vents = tuple(place[::2] // TILE * TILE), self.seabed.pearls, self.seabed.vents
        if tile in pearls and math.dist(pearls[tile], place) < PEARL_REACH:
            del pearls[tile]
            self.pearls += 1
            self.best = max(self.best, self.pearls)
            self.gleam = 1
        self.breathing = tile in vents and math.hypot(*(vents[tile] + PLUME_MIDDLE - place) * PLUME) < VENT_REACH
        gain = self.breathing * REFILL - (1 + self.pearls * BURDEN) / FIRST_BREATH
        self.air = min(max(self.air + gain * seconds, 0), 1)
