"""Pilots for Reef. They have only a player's controls, but the gatherer knows the whole map."""

import math

import numpy as np

from examples.reef.game.dive import PLUME_MIDDLE, Dive
from examples.reef.game.diver import STEEPEST
from examples.reef.game.seabed import CHUNK, Seabed, grid

Controls = tuple[float, float, float]
WINDOW = grid(-CHUNK, CHUNK + 1)
ROOMY = -0.06  # a way through leads only by densities below this
UNREACHED = 999
THIRSTY = 0.5
LOOK_AHEAD = 3
STEPS = np.argwhere(np.ones((3, 3, 3))) - 1


def steer(dive: Dive, way: np.ndarray) -> Controls:
    """Turn to face a way, and swim once it is roughly ahead."""
    error = (math.atan2(way[0], -way[2]) - dive.diver.yaw + math.pi) % math.tau - math.pi
    climb = math.atan2(way[1], math.hypot(way[0], way[2])) / STEEPEST
    is_ahead = dive.diver.axes()[2] @ way > 0.8 * np.linalg.norm(way)
    return float(np.clip(error * 2, -1, 1)), float(np.clip(climb, -1, 1)), float(is_ahead)


def cruise(dive: Dive) -> Controls:
    """Flat out on a diagonal, which needs new chunks most often, and just over the rock."""
    ahead = (dive.diver.place + np.outer(range(10), (1, 0, 1))).astype(int)
    is_blocked = dive.seabed.near(ahead, np.zeros(3, int)).max() > -0.25
    turn, climb, _ = steer(dive, np.array([1, 2 if is_blocked else -0.3, 1]))
    return turn, climb, 1


class Chart:
    """The number of steps through the water from one place to every whole point within a chunk of it."""

    def __init__(self, seabed: Seabed, place: np.ndarray) -> None:
        middle = np.round(place * (1, 0, 1)).astype(int)
        self.corner = middle + WINDOW[0, 0, 0]
        water = seabed.near(middle, WINDOW) < ROOMY
        self.steps = np.full(water.shape, UNREACHED)
        front = np.linalg.norm(middle + WINDOW - place, axis=3) < 1.5
        count = 0
        while (front := front & water).any():
            self.steps[front], water[front] = count, False
            count += 1
            padded = np.pad(front, 1)
            front = np.any([np.roll(padded, way, axis) for axis in range(3) for way in (-1, 1)], 0)[1:-1, 1:-1, 1:-1]

    def steps_to(self, place: np.ndarray) -> int:
        point = np.round(place).astype(int) - self.corner
        is_charted = (point >= 0).all() and (point < self.steps.shape).all()
        return int(self.steps[tuple(point)]) if is_charted else UNREACHED

    def way_from(self, place: np.ndarray) -> np.ndarray:
        point = np.round(place)
        for _ in range(LOOK_AHEAD):
            point = min(point + STEPS, key=self.steps_to)
        return np.asarray(point - place)


class Gatherer:
    """Swims to the nearest pearl, or to the nearest vent once half of its air is gone."""

    def __init__(self) -> None:
        self.goal: tuple[int, bool] | None = None
        self.chart: Chart | None = None
        self.thirsty = False
        self.planned = -math.inf

    def __call__(self, dive: Dive) -> Controls:
        self.thirsty = dive.air < (0.95 if self.thirsty else THIRSTY)
        goal, place = (dive.pearls, self.thirsty), dive.diver.place
        if goal != self.goal or dive.time > self.planned + 8:
            self.goal, self.planned, here = goal, dive.time, Chart(dive.seabed, place)
            plumes = [vent + PLUME_MIDDLE for vent in dive.seabed.vents.values()]
            targets = plumes if self.thirsty else dive.seabed.pearls.values()
            charted = [target for target in targets if here.steps_to(target) < UNREACHED]
            self.chart = Chart(dive.seabed, min(charted, key=here.steps_to)) if charted else None
        return steer(dive, self.chart.way_from(place)) if self.chart else cruise(dive)
