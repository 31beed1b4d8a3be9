"""Search by synthesis. Its work is counted in samples, and its chance is seeded, so a run can be repeated."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.effect import Effect, tidied
from py13k_compressor.sound.match.draft import draft
from py13k_compressor.sound.match.envelope import fit_envelope
from py13k_compressor.sound.match.moves import (
    NEUTRAL_GROUPS,
    TIMBRES,
    TIMES,
    leapt,
    moved,
    mutated,
    probe_steps,
    rounded,
    scans,
)
from py13k_compressor.sound.match.pitch import fit_pitches
from py13k_compressor.sound.render import render
from py13k_compressor.sound.shipped.units import RATE
from py13k_compressor.sound.spectrogram import Target, mel_powers

LONGEST_TO_MATCH = 10  # seconds
SILENCE = 1e-3  # of the peak
WORK = 60_000_000  # samples to synthesise
TRIALS = 600, 3600  # whatever the length
RIVALS = (6, 3, 1)  # that stay in each round
CRUSHES = 0.05, 0.1, 0.2, 0.3
STEPS_PER_LEAP = 100
DAMPINGS = ((0.01, 1), (0.01, 2.5), (0.3, 1.5), (3, 2))  # and how far to go, since a rough slope falls short
WORTH = 0.02  # of the distance: what a parameter must gain, to be worth its bytes


@dataclass(frozen=True, order=True)
class Match:
    distance: float
    effect: Effect


def trimmed(samples: np.ndarray, file: str) -> np.ndarray:
    """Without the silence at either end, or any constant offset that fills it."""
    if samples[0] == samples[-1]:
        samples = samples - samples[0]
    (heard,) = np.nonzero(abs(samples) > abs(samples).max() * SILENCE)
    if not len(heard):
        raise InputError(Origin(file), "the recording is silent", "Name one that has a sound in it.")
    return samples[heard[0] : heard[-1] + 1]


class Search:
    def __init__(self, samples: np.ndarray, effort: float) -> None:
        self.samples, self.target, self.chance = samples, Target(samples), np.random.default_rng(0)
        self.seconds = len(samples) / RATE
        self.trials = int(min(max(WORK // len(samples), TRIALS[0]), TRIALS[1]) * effort)
        self.tried: dict[Effect, Match] = {}

    def measure(self, effect: Effect) -> Match:
        """Its volume is set for it."""
        effect = tidied(rounded(effect._replace(volume=1)))
        if effect not in self.tried:
            volume, residuals = self.compared(effect)
            self.tried[effect] = Match(round(float(np.linalg.norm(residuals)), 4), effect._replace(volume=volume))
        return self.tried[effect]

    def compared(self, effect: Effect) -> tuple[float, np.ndarray]:
        """The volume that suits it, and its residuals at that."""
        is_too_long = effect.samples > 2 * len(self.samples) + RATE // 10
        wave = np.zeros(1) if is_too_long else draft(effect)
        powers, peak = mel_powers(wave), float(abs(wave).max())
        total = float(np.sqrt(powers[0]).sum())
        if not (total > 1e-4 and peak < 3):
            return 1, self.target.residuals(powers) * 0 + 1
        volume = float(f"{min(float(np.sqrt(self.target.powers[0]).sum()) / total, 1 / peak):.2g}")
        return volume, self.target.residuals([power * volume**2 for power in powers])

    def polished(self, match: Match, rounds: int) -> Match:
        """By Levenberg and Marquardt's method, on the parameters that change the sound smoothly."""
        for _ in range(rounds):
            effect = match.effect._replace(volume=1)
            steps, here = probe_steps(effect, self.seconds), self.compared(effect)[1]
            probes = (effect._replace(**{name: getattr(effect, name) + step}) for name, step in steps.items())
            slopes = np.array([self.compared(probe)[1] - here for probe in probes], float)
            curvature, gradient = slopes @ slopes.T, slopes @ here
            damping = np.diag(curvature.diagonal() + curvature.trace() * 1e-4 + 1e-12)
            moves = (reach * np.linalg.solve(curvature + damping * hold, -gradient) for hold, reach in DAMPINGS)
            better = self.best(moved(effect, steps, move) for move in moves)
            if better.distance >= match.distance:
                break
            match = better
        return match

    def best(self, effects: Iterable[Effect]) -> Match:
        return min(map(self.measure, effects))

    def beginnings(self) -> list[Match]:
        plain, echoed = (fit_envelope(self.samples, self.chance, with_echo=each) for each in (False, True))
        echo = {name: getattr(echoed, name) for name in (*TIMES, "sustain_volume")}
        found = set()
        for pitch in fit_pitches(self.samples, self.chance):
            timbres = (plain._replace(**pitch, **timbre, noise=noise) for timbre in TIMBRES for noise in (0, 0.5))
            match = self.best(timbres)
            found.add(self.best([match.effect, match.effect._replace(**echo)]))
        # A crush's aliases look like a rich wave's overtones, so the two can only be told apart together.
        ranked = sorted(found)[: RIVALS[0] + 2]
        for match in ranked[:2]:
            ranked.append(self.best(match.effect._replace(**each, crush=n) for each in TIMBRES for n in CRUSHES))
        return sorted({self.polished(self.scanned(match, 2), 1) for match in ranked})

    def scanned(self, match: Match, count: int | None = None) -> Match:
        for changes in list(scans())[:count]:
            match = min(match, self.best(match.effect._replace(**change) for change in changes))
        return match

    def climbed(self, match: Match, steps: int) -> Match:
        for _ in range(steps):
            match = min(match, self.measure(mutated(match.effect, self.seconds, self.chance)))
        return match

    def improved(self, match: Match, steps: int) -> Match:
        """A leap that is worse as it lands may be better once the rest is fitted to it."""
        match = self.polished(self.climbed(self.polished(self.scanned(match), 3), steps // 2), 3)
        for _ in range(steps // STEPS_PER_LEAP):
            leaps = {self.measure(leapt(match.effect, self.chance)) for _ in range(8)} - {match}
            match = min(match, self.polished(min(leaps, default=match), 3))
        return self.plainest(self.climbed(match, steps // 4))

    def plainest(self, match: Match) -> Match:
        for names in NEUTRAL_GROUPS:
            plainer = self.measure(match.effect._replace(**{name: Effect._field_defaults[name] for name in names}))
            if plainer.distance <= match.distance * (1 + WORTH):
                match = plainer
        return match


def nearest_effect(samples: np.ndarray, effort: float = 1) -> Match:
    """`samples` are mono, at the synthesiser's rate."""
    search = Search(samples, effort)
    rivals = search.beginnings()
    for count in RIVALS:
        steps = search.trials // len(RIVALS) // count
        rivals = sorted({search.improved(match, steps) for match in rivals[:count]})
    # An echo that the filter amplifies grows further than a draft shows, so the last word is the synthesiser's.
    finalists = (match.effect for match in (*rivals, *sorted(search.tried.values())[:: len(search.tried) // 9 + 1]))
    return min(Match(search.target.distance(render(effect).clip(-1, 1)[:, 0]), effect) for effect in finalists)
