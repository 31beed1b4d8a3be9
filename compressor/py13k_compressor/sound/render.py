"""A sound's samples, from the very code that ships."""

import numpy as np

from py13k_compressor.sound.features import Sound, needs, player
from py13k_compressor.sound.notation import notation
from py13k_compressor.sound.score import Score


def render(sound: Sound, *, uses_numpy: bool = True) -> np.ndarray:
    """Of shape (frames, channels), and not clipped. Without numpy, a song must stay within -1 and 1."""
    features = needs([sound], uses_numpy=uses_numpy)
    scope, arguments = player(features), notation(sound, features)
    with np.errstate(all="ignore"):
        if not isinstance(sound, Score):
            return np.frombuffer(scope["synthesise_sfxr" if features.has_sfxr else "synthesise"](*arguments), "f")[
                :, None
            ]
        mix = scope["mix_down"](*arguments)
    samples = mix.view("f") if uses_numpy else np.frombuffer(mix, "<i4") / np.float32(2**31)
    return np.asarray(samples).reshape(-1, sound.channels)
