"""Between sRGB bytes, which images and packed models hold, and linear light, in which colours multiply."""

import numpy as np


def decoded(level: float) -> float:
    """The transfer function of IEC 61966-2-1. The last digits of a power differ between systems, so they go."""
    return round(level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4), 9)


LIGHT = np.array([decoded(byte / 255) for byte in range(256)])
HALFWAY = np.array([decoded((byte + 0.5) / 255) for byte in range(255)])


def to_linear(colours: np.ndarray) -> np.ndarray:
    return np.asarray(LIGHT[colours])


def to_srgb(light: np.ndarray) -> np.ndarray:
    """The nearest bytes. Light beyond 0 to 1 is clamped."""
    return np.asarray(np.searchsorted(HALFWAY, light), np.int64)
