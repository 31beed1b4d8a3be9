"""Fit an effect's envelope to the way that a recording's loudness rises and falls."""

import numpy as np

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.match.evolve import evolve
from py13k_compressor.sound.shipped.units import RATE

FRAMES = 100
SHORTEST_FRAME = 220  # samples


def fit_envelope(samples: np.ndarray, chance: np.random.Generator, *, with_echo: bool) -> Effect:
    frames = np.array_split(samples, min(FRAMES, max(len(samples) // SHORTEST_FRAME, 1)))
    loudness = np.array([np.sqrt(np.mean(frame**2)) for frame in frames])
    loudness /= loudness.max()
    moments = (np.arange(len(frames)) + 0.5) / len(frames)

    def cost(rows: np.ndarray) -> np.ndarray:
        attack, decay, sustain, release, level, echo = abs(rows.T[:, :, None]) + 1e-6

        def dry(time: np.ndarray) -> np.ndarray:
            held = 1 + (level - 1) * ((time - attack) / decay).clip(0, 1)
            left = 1 - (time - attack - decay - sustain) / release
            return np.asarray((time / attack).clip(0, 1) * held * left.clip(0, 1))

        model = dry(moments)
        if with_echo:
            fade = ((attack + decay + sustain + release + echo - moments) / echo).clip(0, 1)
            model = np.sqrt(model**2 + fade**2 * sum((dry(moments - echo * n) / 2**n) ** 2 for n in (1, 2, 3)))
        model *= (model @ loudness / ((model**2).sum(1) + 1e-9))[:, None]
        return np.asarray(((np.sqrt(model + 0.01) - np.sqrt(loudness + 0.01)) ** 2).sum(1))

    times = chance.dirichlet([0.5, 1, 1, 1, 1 if with_echo else 1e-3], 150)
    start = np.column_stack([times[:, :4], chance.random(150), times[:, 4] * with_echo])
    best = abs(evolve(cost, start, 60, chance)[0])
    attack, decay, sustain, release, _, echo = (best * len(samples) / RATE).tolist()
    level = min(float(best[4]), 2)
    return Effect(attack=attack, decay=decay, sustain=sustain, release=release, sustain_volume=level, echo=echo)
