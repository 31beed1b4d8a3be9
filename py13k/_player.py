"""What `sfx()` and `song()` are in a zip. The samples go to pygame as a WAV, which it converts to suit the mixer."""

import io
import os
import pathlib
from typing import Any

import pygame

from py13k_compressor.sound.shipped.sequencer import mix_down
from py13k_compressor.sound.shipped.units import RATE

USES_NUMPY = False
HAS_ZZFX = True
HAS_SFXR = True
IS_CACHED = True

if USES_NUMPY:
    import numpy as np

    from py13k_compressor.sound.shipped.synth_numpy import synthesise
else:
    from array import array

    from py13k_compressor.sound.shipped.synth import synthesise  # type: ignore[assignment]
if HAS_SFXR:
    from py13k_compressor.sound.shipped.sfxr import synthesise_sfxr

INTEGERS = 1
FLOATS = 3
DATA = 1635017060  # b"data"
CACHE_PREFIX = ".cache/py13k-song-"


def sound(samples: Any, encoding: int, is_stereo: bool) -> pygame.mixer.Sound:
    try:
        pygame.mixer.init()
    except:  # noqa: E722
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        pygame.mixer.init()
    samples = bytes(samples)
    # Two of these hold two fields each: the encoding and channels, and the bytes of a frame and bits of a sample.
    header = 16, encoding + 65536 + is_stereo * 65536, RATE, 0, 2097156 + is_stereo * 4, DATA, len(samples)
    # The size of the whole only has to be large enough, and any four letters are.
    return pygame.mixer.Sound(
        io.BytesIO(b"RIFFWAVEWAVEfmt " + bytes(np.array(header, "i") if USES_NUMPY else array("i", header)) + samples)
    )


def sfx(effect: Any) -> pygame.mixer.Sound:
    """In a game that has both kinds, one of jsfxr's is within a tuple of its own."""
    return sound(
        synthesise(*effect)
        if not HAS_SFXR or (HAS_ZZFX and effect[1:])
        else synthesise_sfxr(*(effect[0] if HAS_ZZFX else effect)),
        FLOATS,
        False,
    )


def song(notation: Any) -> pygame.mixer.Sound:
    return sound(
        kept(*notation) if IS_CACHED else mix_down(*notation),
        FLOATS if USES_NUMPY else INTEGERS,
        notation[1 if IS_CACHED else 0],
    )


def kept(stamp: str, *notation: Any) -> bytes:
    """The file ends in the stamp, so one that is stale or cut short is made again."""
    try:
        file = pathlib.Path.home() / (CACHE_PREFIX + stamp[:2])
        samples = file.read_bytes()
        if samples[-8:] == stamp.encode():
            return samples[:-8]
    except:  # noqa: E722
        pass
    samples = bytes(mix_down(*notation))
    try:
        file.parent.mkdir(0o700, True, True)
        file.write_bytes(samples + stamp.encode())
    except:  # noqa: E722
        pass
    return samples
