"""A synthesiser that follows the behaviour of Frank Force's ZzFX, a sample at a time.

A parameter that none of a game's effects uses is folded away, with the code that it turns off.
"""

import math
from array import array
from functools import cache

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

HAS_CURVE = True
HAS_DECAY = True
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
) -> "array[float]":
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
    gain = abs(math.tan(cutoff * math.tau / RATE))

    wave = array("f", [0]) * length
    phase = sample = band = low = 0.0
    for at in range(length):
        if (at + 1) % crush == 0:
            sample = (
                math.sin(math.fmod(phase, math.tau) ** 3)
                if shape == BUZZ
                else (math.fmod(phase / math.tau, 1) < curve / 2) * 2 - 1
                if shape == SQUARE
                else math.sin(phase**3)
                if shape == NOISE
                else max(-1, min(1, math.tan(phase)))
                if shape == TANGENT
                else 1 - phase / math.tau % 1 * 2
                if shape == SAW
                else abs(phase / math.tau % 1 * 4 - 2) - 1
                if shape == TRIANGLE
                else math.sin(phase)
            )
            if HAS_CURVE:
                sample = math.copysign(abs(sample) ** curve, sample)
            if HAS_REPEAT and tremolo:
                sample *= 1 - tremolo + tremolo * math.sin(math.tau * at / repeat)
            sample *= (
                (
                    at / attack
                    if at < attack
                    else 1 - (at - attack) / decay * (1 - sustain_volume)
                    if HAS_DECAY and at < attack + decay
                    else sustain_volume
                    if at < attack + decay + sustain
                    else sustain_volume * max(0, length - echo - at) / (release or 1)
                )
                * volume
                * MASTER_VOLUME
            )
            if echo:
                # Before the echo begins, this reads from the end, which is still silent.
                sample = (sample + min(1, (length - at) / echo) * wave[int(at - echo)]) / 2
            if cutoff:
                # A state-variable filter with a Q of 2. A negative cutoff takes its low-pass output.
                high = (sample - (gain + 0.5) * band - low) / (1 + (gain + 0.5) * gain)
                band += gain * high
                low += gain * band
                sample = high if cutoff > 0 else low
                low += gain * band
                band += gain * high
        wave[at] = sample
        slid = (at % period if HAS_REPEAT else at) + 1
        step = (
            frequency
            + ((at + wait) // (jump_time + wait) if HAS_REPEAT else at >= jump_time) * jump
            + slid * (slide + (slid + 1) * delta_slide / (2 * RATE)) / SLIDE_UNIT
        ) * (math.tau / RATE)
        if noise:
            step *= 1 + noise * math.sin(at**3)
        phase += step * math.cos(modulation * math.tau / RATE * (phase if lead else at))
    return wave
