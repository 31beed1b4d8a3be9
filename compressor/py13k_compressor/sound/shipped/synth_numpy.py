"""`synth.py` for a game that has numpy anyway. Only what feeds back on itself is done a sample at a time."""

from functools import cache
from typing import Any

import numpy as np

from py13k_compressor.sound.shipped.units import (
    BUZZ,
    MASTER_VOLUME,
    NOISE,
    RATE,
    SAW,
    SHORTEST_ATTACK,
    SLIDE_UNIT,
    SQUARE,
    TANGENT,
    TRIANGLE,
)

TAU = np.pi * 2

HAS_CURVE = True
IS_STEADY = False
HAS_REPEAT = True
HAS_NEGATIVE_REPEAT = True


@cache
def synthesise(
    volume: float = 1,
    frequency: float = 220,
    attack: float = 0,
    sustain: float = 0,
    release: float = 0.1,
    shape: float = 0,
    curve: float = 1,
    slide: float = 0,
    delta_slide: float = 0,
    jump: float = 0,
    jump_time: float = 0,
    repeat: float = 0,
    noise: float = 0,
    modulation: float = 0,
    crush: float = 0,
    echo: float = 0,
    sustain_volume: float = 1,
    decay: float = 0,
    tremolo: float = 0,
    cutoff: float = 0,
    lead: float = 0,
) -> np.ndarray:
    attack = attack * RATE + lead or SHORTEST_ATTACK
    decay *= RATE
    sustain *= RATE
    release *= RATE
    echo *= RATE
    length = int(attack + decay + sustain + release + echo)
    crush = int(crush * 100) or 1
    jump_time = int(jump_time * RATE) or 1
    if HAS_REPEAT:
        repeat = int(repeat * RATE) or length
        period = abs(repeat) if HAS_NEGATIVE_REPEAT else repeat
        # A repeat starts the slide again. Once the pitch has jumped, it also starts the wait for another jump.
        wait = -jump_time % period
    gain = abs(np.tan(cutoff * TAU / RATE))

    at: Any = np.arange(length)
    slid = (at % period if HAS_REPEAT else at) + 1
    step = (
        (np.full(length, frequency) if IS_STEADY else frequency)
        + ((at + wait) // (jump_time + wait) if HAS_REPEAT else at >= jump_time) * jump
        + slid * (slide + (slid + 1) * delta_slide / (2 * RATE)) / SLIDE_UNIT
    ) * (TAU / RATE)
    if noise:
        step *= 1 + noise * np.sin(at**3)
    phase = np.append(0, step * np.cos(modulation * TAU / RATE * at)).cumsum()[:-1]
    if lead and modulation:
        for each in range(length - 1):
            phase[each + 1] = phase[each] + step[each] * np.cos(modulation * TAU / RATE * phase[each])
    wave: Any = (
        np.sin(np.fmod(phase, TAU) ** 3)
        if shape == BUZZ
        else (np.fmod(phase / TAU, 1) < curve / 2) * 2.0 - 1
        if shape == SQUARE
        else np.sin(phase**3)
        if shape == NOISE
        else np.tan(phase).clip(-1, 1)
        if shape == TANGENT
        else 1 - phase / TAU % 1 * 2
        if shape == SAW
        else abs(phase / TAU % 1 * 4 - 2) - 1
        if shape == TRIANGLE
        else np.sin(phase)
    )
    if HAS_CURVE:
        wave = np.copysign(abs(wave) ** curve, wave)
    if HAS_REPEAT:
        wave *= 1 - tremolo + tremolo * np.sin(TAU * at / repeat)
    wave *= (
        np.interp(
            at,
            (0, attack, attack + decay, length - echo - release, length - echo),
            (0, 1, sustain_volume, sustain_volume, 0),
        )
        * volume
        * MASTER_VOLUME
    )
    if crush > 1 or echo or cutoff:
        wave = wave.tolist()
        sample = band = low = 0.0
        for at in range(length):
            if (at + 1) % crush == 0:
                sample = wave[at]
                if echo:
                    sample = (sample + min(1, (length - at) / echo) * wave[int(at - echo)]) / 2
                if cutoff:
                    high = (sample - (gain + 0.5) * band - low) / (1 + (gain + 0.5) * gain)
                    band += gain * high
                    low += gain * band
                    sample = high if cutoff > 0 else low
                    low += gain * band
                    band += gain * high
            wave[at] = sample
    return np.array(wave, "f")
