"""The times at which a clip may have keys, and those at which it is measured.

A change that takes under a millisecond is a jump, and a jump may come 0.05 ms early.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from py13k_compressor.model.curves import Grid
from py13k_compressor.model.shipped.model import EARLY
from py13k_compressor.model.skeleton import Clip

FRAME_RATES = 30, 24, 25, 60, 48, 50, 100, 120
USUAL_RATE, FINEST_RATE = 30, 100_000
SAMPLES_PER_KNOT = 4


@dataclass(frozen=True, eq=False)
class Timeline:
    """The arrays are in ticks. Keys may lie at `knots` and `jumps`. `others` are the file's keys between frames."""

    seconds: float
    ticks: int
    knots: np.ndarray
    jumps: np.ndarray
    others: np.ndarray

    @staticmethod
    def of(clip: Clip) -> "Timeline":
        """A tick is a frame of the clip, unless it jumps between frames."""
        seconds = round(max(clip.seconds, 0), 6)
        keys = np.unique(np.concatenate([[0, seconds], *(track.times for track in clip.tracks)]).clip(0, seconds))
        jumps = np.concatenate([[], *(track.jumps() for track in clip.tracks)]).clip(0, seconds)
        rate = next((each for each in FRAME_RATES if np.abs(np.rint(keys * each) / each - keys).max() < EARLY / 2), 0)
        frames = max(round(seconds * rate) if rate else ceil(seconds * USUAL_RATE), 1)
        stride = 1 if rate or not len(jumps) else ceil(seconds * FINEST_RATE / frames)
        per_second = frames * stride / (seconds or 1)
        jumps, others = np.setdiff1d(np.rint(jumps * per_second), 0), keys[:0] if rate else keys * per_second
        return Timeline(seconds, frames * stride, np.arange(frames + 1) * stride, jumps, others)

    @cached_property
    def grid(self) -> Grid:
        knots = np.union1d(self.knots, self.jumps)
        between = np.linspace(knots[:-1], knots[1:], SAMPLES_PER_KNOT, endpoint=False).ravel()
        places = np.union1d(between, self.others)
        # Just beside a jump, the decoder's rounded time and the file's may be on different sides of it.
        reach = 3 * EARLY * self.ticks / (self.seconds or 1)
        is_clear = np.searchsorted(self.jumps, places - reach) == np.searchsorted(self.jumps, places + reach)
        places = np.union1d(places[is_clear], [0, self.ticks, *self.jumps])
        places = np.sort(np.concatenate([places, self.jumps]))
        return Grid(places, np.isin(places, knots))

    @cached_property
    def times(self) -> np.ndarray:
        """Of the grid, in seconds. A jump's two samples lie on either side of it."""
        is_before = np.append(np.diff(self.grid.ticks) == 0, False)
        nudges = np.select([is_before, np.roll(is_before, 1)], [-2 * EARLY, 0.9 * EARLY])
        return np.asarray(self.grid.ticks * self.seconds / self.ticks + nudges).clip(0)

    def refined(self, is_rough: np.ndarray) -> "Timeline":
        """With another knot halfway between the two around each of these samples."""
        knots = np.unique(self.grid.ticks[self.grid.knots])
        after = np.unique(np.searchsorted(knots, self.grid.ticks[is_rough]).clip(1, len(knots) - 1))
        scale = 2 if (knots[after] - knots[after - 1]).min() < 2 else 1
        knots = np.union1d(knots * scale, (knots[after] + knots[after - 1]) * scale // 2)
        return replace(
            self, ticks=self.ticks * scale, knots=knots, jumps=self.jumps * scale, others=self.others * scale
        )
