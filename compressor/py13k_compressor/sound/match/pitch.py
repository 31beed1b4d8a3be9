"""Fit an effect's pitch, slide, jump and repeat to a recording's harmonics. No sound is synthesised for this."""

from collections.abc import Iterator

import numpy as np

from py13k_compressor.sound.match.evolve import evolve
from py13k_compressor.sound.shipped.units import RATE, SLIDE_UNIT
from py13k_compressor.sound.spectrogram import spectra

WINDOW = 1024
FRAMES = 80
HARMONICS = (1, 0.5, 0.4, 0.2, 0.2)
POPULATION, GENERATIONS = 200, 50
FASTEST_MODULATION = 50  # hertz
SLIDE = RATE / SLIDE_UNIT  # hertz a second
NAMES = ("frequency", "slide", "delta_slide", "jump", "jump_time", "repeat", "modulation")
# Which of those each fit may use.
FORMS = [
    (1, 0, 0, 0, 0, 0, 0),
    (1, 1, 0, 0, 0, 0, 0),
    (1, 0, 1, 0, 0, 0, 0),
    (1, 1, 1, 0, 0, 0, 0),
    (1, 0, 0, 1, 1, 0, 0),
    (1, 1, 1, 1, 1, 0, 0),
    (1, 0, 0, 1, 1, 1, 0),
    (1, 1, 1, 0, 0, 1, 0),
    (1, 1, 1, 1, 1, 1, 0),
    (1, 0, 0, 0, 0, 0, 1),
    (1, 1, 1, 0, 0, 0, 1),
    (1, 1, 1, 0, 0, 1, 1),
]


class Salience:
    """How well each pitch would explain each frame. `peaks` has each frame's best."""

    def __init__(self, samples: np.ndarray) -> None:
        hop = max(len(samples) // FRAMES, 64)
        heights = spectra(samples, WINDOW, hop) ** 0.35
        self.bins = np.arange(heights.shape[1])
        self.moments = np.arange(len(heights)) * hop / RATE
        self.fine = np.arange(0, len(self.bins), 0.125)
        self.table = np.array([self.harmonic_sums(frame) for frame in heights])
        self.peaks = self.fine[self.table.argmax(1)] * RATE / WINDOW
        self.weights = self.table.max(1).clip(1e-12) / self.table.max(1).clip(1e-12).sum()

    def harmonic_sums(self, frame: np.ndarray) -> np.ndarray:
        """What lies between the harmonics counts against a pitch, or else a lower one would always do as well."""
        return np.asarray(
            sum(
                weight * np.interp(self.fine * number, self.bins, frame, right=0)
                - weight / 2 * np.interp(self.fine * (number - 0.5), self.bins, frame, right=0)
                for number, weight in enumerate(HARMONICS, 1)
            )
        )

    def cost(self, rows: np.ndarray) -> np.ndarray:
        frequency, slide, delta, jump, jump_time, repeat, modulation = rows.T[:, :, None]
        repeat, jump_time = np.where(repeat, abs(repeat), 1e3), abs(jump_time) + 1e-4
        slid, wait = self.moments % repeat, -jump_time % repeat
        hertz = (
            frequency + (self.moments + wait) // (jump_time + wait) * jump + slid * (slide + slid * delta / 2) * SLIDE
        )
        hertz *= np.cos(2 * np.pi * modulation * self.moments)
        places = (abs(hertz) * (8 * WINDOW / RATE) + 0.5).clip(0, len(self.fine) - 1).astype(int)
        return np.asarray(-self.table[np.arange(len(self.moments)), places].sum(1))


def fit_pitches(samples: np.ndarray, chance: np.random.Generator) -> Iterator[dict[str, float]]:
    salience = Salience(samples)
    for form in FORMS:
        guesses = first_guesses(salience, np.array(form), chance)
        start = guesses[np.argsort(salience.cost(guesses), kind="stable")[:POPULATION]]
        best = dict(zip(NAMES, evolve(salience.cost, start, GENERATIONS, chance)[0].tolist(), strict=True))
        sign = -1 if best["frequency"] < 0 else 1
        yield {name: abs(value) if name in NAMES[4:] else value * sign for name, value in best.items()}


def first_guesses(salience: Salience, form: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Each passes through a few of the peaks. The pitch may be below zero at any, where it sounds the same."""
    count, seconds = POPULATION * 15, salience.moments[-1] + 1e-3
    times = seconds * chance.uniform(0.1, 1, (count, 2)) ** 2 * form[4:6]
    modulation = chance.random((count, 1)) ** 2 * FASTEST_MODULATION * form[6]
    jump_time, repeat = times[:, :1] + 1e-4, np.where(times[:, 1:], times[:, 1:], 1e3)
    frames = chance.choice(len(salience.peaks), (count, int(form[:4].sum())), p=salience.weights)
    moments, wait = salience.moments[frames], -jump_time % repeat
    slid, jumps = moments % repeat, (moments + wait) // (jump_time + wait)
    terms = np.stack([np.ones_like(slid), slid * SLIDE, slid**2 * SLIDE / 2, jumps], -1) * form[:4]
    terms *= abs(np.cos(2 * np.pi * modulation * moments))[..., None]
    peaks = salience.peaks[frames] * chance.choice([1, -1], frames.shape, p=[0.85, 0.15])
    return np.column_stack([(np.linalg.pinv(terms, 1e-6) @ peaks[..., None])[..., 0] * form[:4], times, modulation])
