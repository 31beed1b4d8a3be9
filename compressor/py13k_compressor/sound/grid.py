"""Lay a grid of steps over a MIDI performance: as coarse as keeps every note in time."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from py13k_compressor.sound.performance import Performance
from py13k_compressor.sound.read.limits import check_length
from py13k_compressor.sound.shipped.units import RATE, TENTHS

MOST_SHIFT = 0.012  # seconds by which a note may move to reach a step
MOST_DRIFT = 0.005  # seconds by which a step may be early or late, so that close tempos can be one
LENGTH_SHARE = 0.25  # by which a note's length may change
LEAST_SIZE = 100 * TENTHS  # a note of one step must hold its fade
BAR_SLACK = 0.25  # beats past a bar line, which do not begin another bar


class Clock:
    def __init__(self, performance: Performance) -> None:
        self.ticks = np.array(list(performance.tempos), float)
        self.paces = np.array(list(performance.tempos.values())) / 1e6 / performance.ticks_per_beat
        self.starts = np.concatenate([[0], np.cumsum(np.diff(self.ticks) * self.paces[:-1])])

    def seconds(self, ticks: ArrayLike) -> np.ndarray:
        at = np.searchsorted(self.ticks, ticks, "right") - 1
        return np.asarray(self.starts[at] + (ticks - self.ticks[at]) * self.paces[at])


@dataclass(frozen=True)
class Grid:
    ticks: float  # in a step
    tempos: tuple[tuple[int, int], ...]

    def step(self, tick: float) -> int:
        return round(tick / self.ticks)


def loop_end(performance: Performance) -> float:
    """The tick of the bar line at which the song can start again in time."""
    last = max((note.start for note in performance.notes), default=0)
    since, bar = max((tick, bar) for tick, bar in performance.bars.items() if tick <= last)
    end = max(performance.end - BAR_SLACK * performance.ticks_per_beat, last + 1)
    return since + math.ceil((end - since) / bar) * bar


def choose_grid(performance: Performance, file: str) -> Grid:
    clock, end = Clock(performance), loop_end(performance)
    check_length(float(clock.seconds(end)), file)
    starts, ends = np.array([(note.start, note.end) for note in performance.notes], float).T
    onsets = clock.seconds(np.append(starts, end))
    lengths = clock.seconds(ends) - onsets[:-1]
    is_held = np.array([not note.is_drum for note in performance.notes])

    def suits(ticks: float) -> bool:
        moved = np.rint(np.append(starts, end) / ticks) * ticks
        held = clock.seconds(starts + np.maximum(np.rint((ends - starts) / ticks), 1) * ticks) - onsets[:-1]
        is_near = abs(held - lengths) <= np.maximum(lengths * LENGTH_SHARE, 4 * MOST_SHIFT)
        return bool(abs(clock.seconds(moved) - onsets).max() <= MOST_SHIFT and is_near[is_held].all())

    # The last is fine enough for a song at its average tempo, and bounds the number of steps.
    finest = end * MOST_SHIFT / 2 / float(onsets[-1])
    divisions = (count << doublings for doublings in range(1, 12) for count in (2, 3))
    sizes = (performance.ticks_per_beat / division for division in (1, 2, 3, *divisions))
    ticks = next((size for size in sizes if size >= finest and suits(size)), finest)
    times = clock.seconds(np.arange(max(round(end / ticks), 1) + 1) * ticks) * RATE * TENTHS
    return Grid(ticks, fewest_tempos(times.tolist()))


def fewest_tempos(times: list[float]) -> tuple[tuple[int, int], ...]:
    """Each run of steps goes on for as long as some one size keeps all of them in time."""
    slack = MOST_DRIFT * RATE * TENTHS
    tempos: list[tuple[int, int]] = []
    first = now = 0
    while first < len(times) - 1:
        count, low, high = 0, LEAST_SIZE, 2**62
        while first + count + 1 < len(times):
            wanted = times[first + count + 1] - now
            least, most = math.ceil((wanted - slack) / (count + 1)), math.floor((wanted + slack) / (count + 1))
            if max(low, least) > min(high, most):
                break
            count, low, high = count + 1, max(low, least), min(high, most)
        size = min(max(round((times[first + count] - now) / count), low), high) if count else LEAST_SIZE
        tempos.append((count or 1, size))
        first, now = first + (count or 1), now + (count or 1) * size
    return tuple(tempos)
