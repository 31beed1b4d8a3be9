"""Nearly an effect's samples, several times sooner: the echo and the filter are applied to the whole wave at once."""

from functools import lru_cache

import numpy as np

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.shipped.synth_numpy import synthesise
from py13k_compressor.sound.shipped.units import RATE

ECHOES = 4
RINGING = 512  # samples


def draft(effect: Effect) -> np.ndarray:
    crush = int(effect.crush * 100) or 1
    dry = np.zeros(effect.samples, "f")
    made = dry_wave(effect._replace(crush=0, echo=0, cutoff=0))[: len(dry)]
    dry[: len(made)] = made
    held = dry[crush - 1 :: crush]
    if effect.echo:
        wave = filtered(held / 2, effect.cutoff)
        lag = max(round(effect.echo * RATE / crush), 1)
        fade = (np.arange(len(held), 0, -1, dtype="f") / lag).clip(0, 1)
        for _ in range(min(ECHOES, len(held) // lag)):
            wave = filtered((held + fade * np.concatenate([np.zeros(lag, "f"), wave[:-lag]])) / 2, effect.cutoff)
    else:
        wave = filtered(held, effect.cutoff)
    return np.concatenate([np.zeros(crush - 1, "f"), wave.repeat(crush)])[: len(dry)]


@lru_cache(4)
def dry_wave(effect: Effect) -> np.ndarray:
    return synthesise.__wrapped__(*effect)


def filtered(wave: np.ndarray, cutoff: float) -> np.ndarray:
    if not cutoff:
        return wave
    size = min(factor << ((len(wave) + RINGING) // factor).bit_length() for factor in (2, 3, 5))
    return np.fft.irfft(np.fft.rfft(wave, size) * response(size, cutoff), size)[: len(wave)]


@lru_cache(8)
def response(size: int, cutoff: float) -> np.ndarray:
    """That of the synthesiser's filter, by the bilinear transform."""
    turns = 1j * np.tan(np.pi * np.fft.rfftfreq(size) * 0.999999) / abs(np.tan(2 * np.pi * cutoff / RATE))
    return np.asarray((turns**2 if cutoff > 0 else 1) / (turns**2 + turns / 2 + 1), "F")
