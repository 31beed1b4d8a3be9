"""Turn a MIDI performance into a score: give each note an instrument, a place on the grid and one of a few levels.

A song's loudest moment is at about 0.6 of full scale, and every note ends in a fade of 2 ms. A note that is 40 dB below
the loudest is dropped. A game's own effect at a volume of 1 is about a third as loud as a default tone.
"""

import math
from collections import defaultdict
from functools import partial
from itertools import pairwise
from statistics import median

from py13k_compressor.sound.band import Band
from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.grid import Grid, choose_grid
from py13k_compressor.sound.performance import Performance, Played
from py13k_compressor.sound.score import Instrument, Note, Score, Track
from py13k_compressor.sound.shipped.units import FADE, FULL_LEVEL, TENTHS

LEVELS = (100, 63, 40, 25, 16, 10, 6, 4, 3, 2, 1)  # about 4 dB apart
LEVEL_SLACK = 1.42  # 3 dB
FAINTEST = 0.01  # of the loudest note
LENGTH_SLACK = 0.25  # of a note's length


def arrange(performance: Performance, band: Band, file: str) -> Score:
    """The tracks' volumes are right only in proportion to each other."""
    grid, parts = choose_grid(performance, file), defaultdict(list)
    faintest = max(note.gain for note in performance.notes) * FAINTEST
    for note in performance.notes:
        if note.gain > faintest:
            instrument, pitch = band.voice(note)
            parts[note.channel, instrument].append((note, pitch))
    ordered = sorted(parts.items(), key=lambda part: (isinstance(part[0][1], Effect), part[0][0]))
    tracks = (track(instrument, played, grid) for (_, instrument), played in ordered)
    return Score(grid.tempos, tuple(tracks))


def track(instrument: Instrument, played: list[tuple[Played, int]], grid: Grid) -> Track:
    steps = sum(count for count, _ in grid.tempos)
    ringing = math.inf
    if isinstance(instrument, Effect):
        ringing = math.ceil((instrument.samples + FADE) * TENTHS / min(size for _, size in grid.tempos))
    # Of two that strike one key at once, the louder is kept.
    struck = {
        (min(grid.step(note.start), steps - 1), pitch): note
        for note, pitch in sorted(played, key=lambda each: (each[0].gain, each[0].end))
    }
    ordered, loudest = sorted(struck.items()), max(note.gain for note, _ in played)
    levels = steady_levels([FULL_LEVEL * note.gain / loudest for _, note in ordered])
    gaps = [after[0][0] - before[0][0] for before, after in pairwise(ordered)]
    notes, lengths = [], set[int]()
    for ((start, pitch), note), level, gap in zip(ordered, levels, [*gaps, 0], strict=True):
        held = math.inf if note.is_drum else usual(grid.step(note.end - note.start) or 1, gap, lengths)
        notes.append(Note(start, pitch, int(min(held, ringing, steps - start)), level))
    return Track(instrument._replace(volume=instrument.volume * loudest), 0, tuple(notes))


def usual(length: int, gap: int, earlier: set[int]) -> int:
    """The gap to the next note, or else a length that the track has had already, if either is near enough."""
    slack = int(length * LENGTH_SLACK)
    if abs(length - gap) <= slack:
        return gap
    near = (each for step in range(min(slack, 99) + 1) for each in (length - step, length + step))
    earlier.add(found := next((each for each in near if each in earlier), length))
    return found


def steady_levels(wanted: list[float]) -> list[int]:
    """With as few changes as keep every note within the slack."""
    runs: list[tuple[set[int], list[float]]] = []
    for each in wanted:
        near = {level for level in LEVELS if off_by(level, each) <= LEVEL_SLACK} or {LEVELS[-1]}
        if runs and not runs[-1][0].isdisjoint(near):
            runs[-1][0].intersection_update(near)
            runs[-1][1].append(each)
        else:
            runs.append((near, [each]))
    levels: list[int] = []
    for near, run in runs:
        levels += [min(sorted(near), key=partial(off_by, median(run)))] * len(run)
    return levels


def off_by(level: float, other: float) -> float:
    return max(level / other, other / level)
