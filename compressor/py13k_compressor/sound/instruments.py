"""The instruments that MIDI plays on, unless the settings give others."""

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.score import MIDDLE_C, Tone
from py13k_compressor.sound.shipped.units import NOISE

PIANO = Tone(1, 1, 1, 0.95)
BELL = Tone(1, 4, 1, 0.9)
GUITAR = Tone(1, 1, 2, 0.9)
HOLLOW = Tone(0.6, 2, 1, 1)
BRIGHT = Tone(0.6, 1, 2, 1)
MELLOW = Tone(0.6, 1, 1, 1)
OVERDRIVE = Tone(0.6, 2, 3, 0.99)
BLOCK = Tone(1, 4, 1, 0.5)

# By the first of General MIDI's programs, counted from 1, that each plays.
PROGRAMS = {
    1: PIANO,
    9: BELL,
    17: HOLLOW,
    25: GUITAR,
    30: OVERDRIVE,
    32: GUITAR,
    41: BRIGHT,
    46: GUITAR,
    48: PIANO,
    49: MELLOW,
    56: BRIGHT,
    65: HOLLOW,
    73: MELLOW,
    81: HOLLOW,
    82: BRIGHT,
    89: MELLOW,
    105: GUITAR,
    110: HOLLOW,
    113: BLOCK,
}

KICK = Effect(5, 130, slide=-2)
SNARE = Effect(2, 900, shape=NOISE)
HAT = Effect(1, 900, release=0.03, shape=NOISE)
CYMBAL = Effect(1, 900, release=0.4, shape=NOISE)

# Toms, bongos, congas, blocks and bells are the kick at a higher pitch.
DRUMS: dict[int, tuple[Effect, int]] = {
    **dict.fromkeys((35, 36), (KICK, MIDDLE_C)),
    **dict.fromkeys((38, 39, 40), (SNARE, MIDDLE_C)),
    **dict.fromkeys((46, 49, 52, 55, 57, 58, 74), (CYMBAL, MIDDLE_C)),
    **{key: (KICK, key + 22) for key in (41, 43, 45, 47, 48, 50)},
    **dict.fromkeys((61, 64, 66, 78, 79, 86, 87), (KICK, 72)),
    **dict.fromkeys((60, 62, 63, 65), (KICK, 77)),
    **dict.fromkeys((37, 56, 67, 68, 75, 76, 77), (KICK, 84)),
}


def tone_for(program: int) -> Tone:
    return PROGRAMS[max(first for first in PROGRAMS if first <= program)]


def drum_for(key: int) -> tuple[Effect, int]:
    """An effect, and the pitch to play it at."""
    return DRUMS.get(key, (HAT, MIDDLE_C))
