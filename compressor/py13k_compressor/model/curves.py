"""Thin the keys of one number's curve: as few straight pieces as stay within a tolerance.

Each piece is the longest that a cone of slopes allows (Sklansky and Gonzalez, 1980), and ends on a whole number.
"""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

FIRST_WINDOW = 128  # samples


@dataclass(frozen=True)
class Grid:
    """The times at which a clip is measured, in ticks. Keys may lie at those that are `knots`.

    A jump is two samples at one time, and both are knots.
    """

    ticks: np.ndarray
    knots: np.ndarray


def round_unit(most: float) -> float:
    """The largest of 1, 2 and 5, times a power of ten, that is no more than this."""
    exponent = floor(log10(most := float(f"{most:.6g}")))
    return max(unit for digit in (1, 2, 5) for e in (exponent - 1, exponent) if (unit := float(f"{digit}e{e}")) <= most)


def thinned(grid: Grid, samples: np.ndarray, tolerance: float) -> tuple[float, ...]:
    """Its unit, and then a step in ticks and one in units for each key. Empty if it may stay at zero."""
    low, high = samples.min(), samples.max()
    if max(-low, high) <= tolerance:
        return ()
    unit = round_unit(tolerance * 1.5)
    values, slack = samples / unit, tolerance / unit
    if (middle := round((low + high) / 2 / unit)) - slack <= low / unit and high / unit <= middle + slack:
        return unit, 0, middle
    # Both ends are the nearest whole numbers, so that a loop still closes.
    keys = [(0, round(values[0]))]
    while keys[-1][0] < len(values) - 1:
        keys.append(next_key(grid, values, slack, *keys[-1]))
    while keys[1:] and keys[-1][1] == keys[-2][1]:
        keys.pop()
    while keys[1:] and keys[0][1] == keys[1][1]:
        keys.pop(0)
    steps = np.diff([(round(grid.ticks[at]), value) for at, value in keys], axis=0, prepend=0)
    return unit, *steps.ravel().tolist()


def next_key(grid: Grid, values: np.ndarray, slack: float, start: int, value: int) -> tuple[int, int]:
    window = FIRST_WINDOW
    while True:
        ahead = slice(start + 1, start + 1 + window)
        gaps, rises = np.maximum(grid.ticks[ahead] - grid.ticks[start], 1e-9), values[ahead] - value
        least = np.maximum.accumulate((rises - slack) / gaps) * gaps
        most = np.minimum.accumulate((rises + slack) / gaps) * gaps
        if least[-1] > most[-1] or ahead.stop >= len(values):
            break
        window *= 4
    nearest = np.rint(values[ahead]) - value
    ends = np.clip(nearest, np.ceil(least.round(6)), np.floor(most.round(6)))
    if ahead.stop >= len(values):
        ends[-1] = nearest[-1]
    reachable = np.flatnonzero(grid.knots[ahead] & (least.round(6) <= ends) & (ends <= most.round(6)))
    if len(reachable):
        return start + 1 + int(reachable[-1]), value + int(ends[reachable[-1]])
    at = start + 1 + int(grid.knots[start + 1 :].argmax())  # the curve bends within one tick
    return at, round(values[at])
