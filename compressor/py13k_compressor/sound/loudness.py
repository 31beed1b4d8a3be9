"""Set a song's volume, so that it never clips."""

import math
from dataclasses import replace

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.render import render
from py13k_compressor.sound.score import Score

MIDI_PEAK = 0.6  # which leaves room for effects
HIGHEST_PEAK = 0.95
STEPS_PER_DOUBLING = 6  # coarse, so that every processor finds the same gain
MOST_RESONANCE = 30


def peak(sound: Effect | Score) -> float:
    samples = render(sound)
    return max(float(samples.max()), -float(samples.min()))


def check_stable(effect: Effect, file: str) -> None:
    if not (effect.echo and effect.cutoff):
        return
    if not peak(effect._replace(volume=1)) <= MOST_RESONANCE * max(abs(effect.sustain_volume), 1) * (
        1 + abs(effect.tremolo)
    ):
        cause = "the echo and the filter feed each other without end"
        raise InputError(Origin(file), cause, "Change the delay or the filter, or make one of them 0.")


def normalised(score: Score) -> Score:
    """For MIDI, which has no volume of its own."""
    return limited(scaled(score, MIDI_PEAK / (peak(score) or 1)))


def limited(score: Score) -> Score:
    """It is the same object, unless it would come near to clipping."""
    while (highest := peak(score)) > HIGHEST_PEAK:
        score = scaled(score, min(HIGHEST_PEAK / highest, 0.8))
    return score


def scaled(score: Score, gain: float) -> Score:
    gain = 2 ** (math.floor(math.log2(gain) * STEPS_PER_DOUBLING) / STEPS_PER_DOUBLING)
    instruments = [track.instrument._replace(volume=short(track.instrument.volume * gain)) for track in score.tracks]
    tracks = (replace(track, instrument=each) for track, each in zip(score.tracks, instruments, strict=True))
    return replace(score, tracks=tuple(tracks))


def short(volume: float) -> float:
    """One digit, if that is within a decibel, or else two."""
    rounded = float(f"{volume:.1g}")
    rounded = rounded if abs(rounded - volume) <= abs(volume) / 9 else float(f"{volume:.2g}")
    return int(rounded) if rounded.is_integer() else rounded
