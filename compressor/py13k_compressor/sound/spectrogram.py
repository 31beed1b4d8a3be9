"""Mel spectrograms, the distance between two, and a picture of one."""

import io
import math
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from py13k_compressor.sound.recording import SIGNATURE
from py13k_compressor.sound.shipped.units import RATE

LOWEST, HIGHEST = 30, 16_000  # hertz
RESOLUTIONS = ((512, 32), (2048, 96))  # samples in a window, and bands
DEPTH = 50  # decibels below the loudest, under which the distance sees nothing
PICTURE_SIZE = 480, 160
PICTURE_DEPTH = 70
PICTURE_COLOURS = ((0, 0, 8), (60, 15, 110), (180, 55, 120), (250, 140, 60), (255, 250, 190))


def spectra(samples: np.ndarray, window: int, hop: int) -> np.ndarray:
    """The power in each bin, for frames that are centred on every `hop`th sample."""
    frames = sliding_window_view(np.pad(samples.astype("f"), window // 2), window)[::hop]
    offsets = frames @ taper(window) / taper(window).sum()  # nobody hears these
    bins = np.fft.rfft((frames - offsets[:, None]) * taper(window))
    return np.asarray(bins.real**2 + bins.imag**2)


@cache
def taper(window: int) -> np.ndarray:
    return (np.hanning(window) / window).astype("f")


@cache
def mel_filters(window: int, bands: int) -> np.ndarray:
    """Overlapping triangles, none narrower than a bin."""
    edges = 700 * (np.geomspace(1 + LOWEST / 700, 1 + HIGHEST / 700, bands + 2) - 1)
    widths = np.maximum((edges[2:] - edges[:-2]) / 2, RATE / window)
    hertz = np.fft.rfftfreq(window, 1 / RATE)[:, None]
    return np.asarray((1 - abs(hertz - edges[1:-1]) / widths).clip(0), "f")


def mel_powers(samples: np.ndarray) -> list[np.ndarray]:
    return [spectra(samples, window, window // 2) @ mel_filters(window, bands) for window, bands in RESOLUTIONS]


class Target:
    """A sound that others are measured against. All are mono, at the synthesiser's rate."""

    def __init__(self, samples: np.ndarray) -> None:
        self.powers = mel_powers(samples)
        self.floors = [max(float(power.max()), 1e-12) * 10 ** (-DEPTH / 10) for power in self.powers]
        self.levels = [np.log10(power / floor + 1) for power, floor in zip(self.powers, self.floors, strict=True)]

    def distance(self, samples: np.ndarray) -> float:
        """The root mean square difference in decibels, over the target's cells. A longer sound adds its excess."""
        return float(np.linalg.norm(self.residuals(mel_powers(samples))))

    def residuals(self, powers: list[np.ndarray]) -> np.ndarray:
        """One for each cell, and one for each excess. Their norm is the distance."""
        parts = []
        for power, floor, level in zip(powers, self.floors, self.levels, strict=True):
            other, difference = np.log10(power / floor + 1), -level
            difference[: len(other)] += other[: len(level)]
            cells = np.append(difference, np.linalg.norm(other[len(level) :]))
            parts.append(cells * (10 / math.sqrt(level.size * len(powers))))
        return np.concatenate(parts)


def picture(*sounds: np.ndarray) -> bytes:
    """A PNG, with the sounds one above another on the same scales of time and loudness."""
    from PIL import Image, PngImagePlugin

    (width, height), length = PICTURE_SIZE, max(map(len, sounds))
    window = 1024 if length < 3 * RATE else 4096
    filters, hop = mel_filters(window, height), max(length // width, 1)
    powers = [spectra(np.pad(each, (0, length - len(each))), window, hop) @ filters for each in sounds]
    levels = 10 * np.log10(np.vstack([power.T[::-1] for power in powers]) + 1e-12)
    shades = ((levels - max(levels.max(), -40)) / PICTURE_DEPTH + 1).clip(0) * 63
    image = Image.fromarray(shades.astype("u1")).resize((width, height * len(sounds)), Image.Resampling.NEAREST)
    stops = np.linspace(0, 63, len(PICTURE_COLOURS))
    palette = np.array([np.interp(range(64), stops, channel) for channel in zip(*PICTURE_COLOURS, strict=True)])
    image.putpalette(palette.T.astype("u1").tobytes())
    (signed := PngImagePlugin.PngInfo()).add_text("Comment", SIGNATURE)
    image.save(stream := io.BytesIO(), "PNG", pnginfo=signed)
    return stream.getvalue()
