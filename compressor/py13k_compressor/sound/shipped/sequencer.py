"""Mix a song's notes into 32-bit samples. `sound/notation.py` writes what this reads.

Without numpy, a run of samples is one long integer, so that scaling and adding it take one operation each. A negative
sample then lends one unit to the next, which is far below what 16 bits can show.
"""

import math
from array import array
from functools import cache
from typing import Any

from py13k_compressor.sound.shipped.units import FADE, FULL_LEVEL, TENTHS, ZERO

USES_NUMPY = False
HAS_TONES = True
HAS_EFFECTS = True
HAS_TEMPOS = True
HAS_TIES = True
HAS_STEREO = True

if USES_NUMPY:
    import numpy as np

    from py13k_compressor.sound.shipped.synth_numpy import TAU, synthesise
else:
    from py13k_compressor.sound.shipped.synth import synthesise  # type: ignore[assignment]

TONE_CYCLES = 16
TONE_SAMPLES = 5394  # of those, an octave below middle C
FINE_GAIN = 16  # steps to each percent
UNIT = 671_088  # a sample of 1, which at the full gain is half of 2**31


@cache
def voice(is_stereo: bool, pitch: int, decay: float, volume: float, frequency: float, *more: float) -> Any:
    """An effect, or with a `decay`, a loop of a tone. A tone's `frequency` is its modulator's, as a ratio."""
    if HAS_TONES and (not HAS_EFFECTS or decay):
        length = round(TONE_SAMPLES / 2 ** (pitch / 12))
        if USES_NUMPY:
            phases = np.arange(length) * TONE_CYCLES * TAU / length
            wave: Any = volume * np.sin(phases + more[0] * np.sin(phases * frequency))
        else:
            step = TONE_CYCLES * math.tau / length
            wave = [volume * math.sin(at * step + more[0] * math.sin(at * step * frequency)) for at in range(length)]
    else:
        wave = synthesise(volume, frequency * 2 ** (pitch / 12 - 1), *more)
    return wave if USES_NUMPY else array("q" if is_stereo else "i", [int(sample * UNIT) for sample in wave])


@cache
def mix_down(is_stereo: bool, steps: int, size: Any, tracks: Any, *columns: str) -> Any:
    """The notes are in columns, track after track. The next track starts where a gap passes the song's end."""
    if HAS_TEMPOS:
        times = [0]
        for count, each in size:
            for _ in range(count):
                times += [times[-1] + each]
    total = (times[steps] if HAS_TEMPOS else steps * size) // TENTHS
    mix: Any = np.zeros(total, "F" if is_stereo else "f") if USES_NUMPY else bytearray(total * (4 + is_stereo * 4))
    step = 0
    for gap, pitch, length, attenuation, track, tie in zip(*([ord(each) - ZERO for each in text] for text in columns)):
        step = (step + gap) % steps
        at = (times[step] if HAS_TEMPOS else step * size) // TENTHS
        count = (times[step + length] if HAS_TEMPOS else (step + length) * size) // TENTHS - at
        level = FULL_LEVEL - attenuation
        pan, decay, *instrument = tracks[track]
        wave = voice(is_stereo, pitch, decay, *instrument)
        if HAS_TIES:
            wave = wave[(times[tie // 2] if HAS_TEMPOS else tie // 2 * size) // TENTHS :]
        if USES_NUMPY:
            wave = np.outer(decay ** np.arange(count // len(wave) + 1) * level / 200, wave).ravel()[:count]
            if not HAS_TIES or tie % 2 == 0:
                wave[-FADE:] *= (1 - np.arange(FADE) / level).clip(0)
            mix[at : at + count] += wave * complex(1 - pan, 1 + pan) if is_stereo else wave
        else:
            at *= 4 + is_stereo * 4
            gain = level * FINE_GAIN
            for left in range(count, 0, -len(wave)):
                piece = wave[:left]
                if not HAS_TIES or tie % 2 == 0:
                    for each in range(max(0, left - FADE), len(piece)):
                        piece[each] = int(piece[each] * max(0, 1 - (each + FADE - left) / level))
                end = at + len(piece) * (4 + is_stereo * 4)
                mixed = int.from_bytes(mix[at:end], "little") + int.from_bytes(piece, "little") * (
                    int(gain - gain * pan) + (int(gain + gain * pan) << 32) if is_stereo else int(gain)
                )
                mix[at:end] = (
                    mixed.to_bytes(end - at + 8, "little", signed=True)
                    if HAS_STEREO
                    else mixed.to_bytes(end - at + 8, "little")
                )[:-8]
                at = end
                gain *= decay
    return mix
