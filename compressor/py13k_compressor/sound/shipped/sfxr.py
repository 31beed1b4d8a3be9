"""A synthesiser that follows the behaviour of jsfxr, the JavaScript port of Tomas Pettersson's sfxr.

Its parameters are the positions of that editor's sliders. It takes eight steps for each sample.
"""

import math
from array import array
from functools import cache

SQUARE = 0
SAW = 1
SINE = 2
NOISE = 3

LONGEST_STAGE = 100_000  # samples
STEPS = 8


@cache
def synthesise_sfxr(
    sound_vol: float = 0.5,
    base_freq: float = 0.3,
    wave_type: float = 0,
    env_attack: float = 0,
    env_sustain: float = 0.3,
    env_punch: float = 0,
    env_decay: float = 0.4,
    freq_limit: float = 0,
    freq_ramp: float = 0,
    freq_dramp: float = 0,
    vib_strength: float = 0,
    vib_speed: float = 0,
    arp_mod: float = 0,
    arp_speed: float = 0,
    duty: float = 0,
    duty_ramp: float = 0,
    repeat_speed: float = 0,
    pha_offset: float = 0,
    pha_ramp: float = 0,
    lpf_freq: float = 1,
    lpf_ramp: float = 0,
    lpf_resonance: float = 0,
    hpf_freq: float = 0,
    hpf_ramp: float = 0,
) -> "array[float]":
    attack = int(env_attack * env_attack * LONGEST_STAGE)
    sustain = int(env_sustain * env_sustain * LONGEST_STAGE)
    decay = int(env_decay * env_decay * LONGEST_STAGE)
    low_pass = lpf_freq**3 * 0.1
    damping = min(0.8, 5 / (1 + lpf_resonance**2 * 20) * (0.01 + low_pass))
    high_pass = hpf_freq**2 * 0.1
    delay = pha_offset * abs(pha_offset) * 1020
    phase = cycles = 0
    low = speed = high = 0.0
    history = [0.0] * 1024
    wave = array("f")
    for at in range(attack + sustain + decay + 2):
        if at == 0 or (repeat_speed and (at + 1) % int((1 - repeat_speed) ** 2 * 20_000 + 32) == 0):
            period = 100 / (base_freq * base_freq + 0.001)
            stretch = 1 - freq_ramp**3 * 0.01
            width = 0.5 - duty * 0.5
            has_jumped = arp_speed == 1
        if arp_mod and not has_jumped and at >= int((1 - arp_speed) ** 2 * 20_000 + 32):
            has_jumped = True
            period *= 1 + arp_mod**2 * (-0.9 if arp_mod > 0 else 10)
        stretch -= freq_dramp**3 * 1e-6
        period *= stretch
        if period > 100 / (freq_limit * freq_limit + 0.001):
            period = 100 / (freq_limit * freq_limit + 0.001)
            if freq_limit > 0:
                break
        length = max(STEPS, int(period * (1 + math.sin((at + 1) * vib_speed**2 * 0.01) * vib_strength * 0.5)))
        width = max(0, min(0.5, width - duty_ramp * 5e-5))
        delay += pha_ramp * abs(pha_ramp)
        lag = min(1023, abs(math.floor(delay)))
        high_pass = max(1e-5, min(0.1, high_pass * (1 + hpf_ramp * 3e-4)))
        total = 0.0
        for _ in range(STEPS):
            phase += 1
            if phase >= length:
                phase %= length
                cycles += 32
            part = phase / length
            sample = (
                math.sin((cycles + int(part * 32)) ** 3) * 0.8
                if wave_type == NOISE
                else math.sin(part * math.tau)
                if wave_type == SINE
                else (2 * part / width - 1 if part < width else 1 - 2 * (part - width) / (1 - width))
                if wave_type == SAW
                else (part < width) - 0.5
            )
            if lpf_freq != 1:
                low_pass = max(0, min(0.1, low_pass * (1 + lpf_ramp * 1e-4)))
                speed = (speed + (sample - low) * low_pass) * (1 - damping)
                sample = low + speed
            high = (high + sample - low) * (1 - high_pass)
            low = sample
            if pha_offset or pha_ramp:
                history.append(high)
                total += high + history[~lag]
            else:
                total += high * 2
        wave.append(
            total
            / STEPS
            * (math.exp(sound_vol) - 1)
            * (
                (at + 1) / attack
                if at < attack
                else 1 + (1 - (at - attack) / (sustain or 1)) * 2 * env_punch
                if at <= attack + sustain
                else 1 - (at - attack - sustain - 1) / (decay or 1)
            )
        )
    return wave or array("f", [0])
