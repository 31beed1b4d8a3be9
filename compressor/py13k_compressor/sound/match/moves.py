"""The changes that the search tries on an effect."""

from collections.abc import Iterator

import numpy as np

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.shipped.units import NOISE, SAW, SINE, SQUARE, TANGENT, TRIANGLE

TIMES = ("attack", "decay", "sustain", "release", "echo")
TIMBRES: list[dict[str, float]] = [
    *({"shape": shape, "curve": 1.0} for shape in (SINE, TRIANGLE, SAW, TANGENT, NOISE, SQUARE)),
    *({"shape": shape, "curve": curve} for shape in (SINE, TRIANGLE) for curve in (0.3, 2.5)),
    {"shape": SAW, "curve": 2.5},
    *({"shape": SQUARE, "curve": curve} for curve in (0.2, 0.5)),
]
NEUTRAL_GROUPS = [
    ("echo",),
    ("cutoff",),
    ("crush",),
    ("modulation",),
    ("noise",),
    ("tremolo",),
    ("repeat",),
    ("jump",),
    ("delta_slide",),
    ("slide",),
    ("curve",),
    ("decay", "sustain_volume"),
]
# The size of a long step, the decimals that are kept, and the least and the most. Times step by the sound's length.
RANGES = {
    "frequency": (200, 0, 0, 20_000),
    "attack": (0, 3, 0, 10),
    "sustain": (0, 3, 0, 10),
    "release": (0, 3, 0.001, 10),
    "curve": (1, 2, 0, 9),
    "slide": (3, 2, -999, 999),
    "delta_slide": (30, 1, -9999, 9999),
    "jump": (200, 0, -9999, 9999),
    "jump_time": (0, 3, 0, 10),
    "repeat": (0, 3, 0, 10),
    "noise": (1, 2, 0, 99),
    "modulation": (20, 1, 0, 999),
    "crush": (0.2, 2, 0, 2),
    "echo": (0, 3, 0, 10),
    "sustain_volume": (0.4, 2, 0, 2),
    "decay": (0, 3, 0, 10),
    "tremolo": (0.4, 2, 0, 1),
    "cutoff": (800, 0, -10_000, 10_000),
}


def rounded(effect: Effect) -> Effect:
    """Each digit costs a game nearly half a byte."""
    values = {}
    for name, (_, decimals, least, most) in RANGES.items():
        values[name] = round(float(min(max(getattr(effect, name), least), most)), decimals)
    return effect._replace(**values)


def probe_steps(effect: Effect, seconds: float) -> dict[str, float]:
    """How far to move each parameter that the distance follows smoothly, to see its slope."""
    hertz = max(effect.frequency / 100, 2)
    span = min(effect.repeat or seconds, seconds)
    steps = {
        "frequency": hertz,
        "slide": max(hertz / 500 / span, 0.01),
        "delta_slide": max(hertz / 250 / span**2, 0.1),
        "curve": 0.04,
        "sustain_volume": 0.03,
        **dict.fromkeys(TIMES[:4], max(seconds / 80, 0.002)),
    }
    others = {
        "jump": hertz,
        "jump_time": 0.002,
        "repeat": 0.001,
        "noise": max(effect.noise / 10, 0.03),
        "modulation": max(0.03 / seconds, 0.1),
        "echo": 0.002,
        "tremolo": 0.03,
        "cutoff": effect.cutoff / 30,
    }
    return steps | {name: step for name, step in others.items() if getattr(effect, name)}


def scans() -> Iterator[list[dict[str, float]]]:
    """Values that small steps would not reach, since the distance is ragged on the way there."""
    yield [{"cutoff": hertz} for hertz in (0, -250, -500, -800, -1200, -1800, -3000, -5000, 120, 250, 450, 700, 1000)]
    yield [{"crush": crush} for crush in (0, 0.02, 0.04, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1)]
    yield [{"noise": noise} for noise in (0, 0.1, 0.3, 0.6, 1, 2, 5, 15)]
    yield [{"modulation": hertz} for hertz in (0, 0.5, 1, 2, 3, 5, 7, 10, 13, 16, 20, 25, 30, 36, 43, 50)]
    yield TIMBRES


def mutated(effect: Effect, seconds: float, chance: np.random.Generator) -> Effect:
    """Steps come in every size. Some move several parameters along a valley that one alone would climb out of."""
    size, kind = chance.normal() * 10 ** chance.uniform(-2, 0), chance.random()
    values = effect._asdict()
    if kind < 0.15:  # move a corner of the envelope, and leave the others where they are
        longer, shorter = chance.choice(TIMES, 2, replace=False)
        shift = min(abs(size) * seconds / 2, values[shorter])
        values[longer] += shift
        values[shorter] -= shift
    elif kind < 0.3:  # bend the pitch about a moment
        moment = chance.uniform(0, effect.repeat or seconds)
        if chance.random() < 0.5:
            values["slide"] += size * 2
            values["frequency"] -= size * 2 * 500 * moment
        else:
            values["delta_slide"] += size * 20
            values["slide"] -= size * 20 * moment
            values["frequency"] += size * 20 * 250 * moment**2 * (chance.random() < 0.5)
    elif kind < 0.4:
        return leapt(effect, chance)
    else:
        in_use = [name for name in RANGES if values[name]]
        for name in chance.choice(in_use if chance.random() < 0.7 else list(RANGES), chance.integers(1, 3)):
            values[name] += chance.normal() * size * (RANGES[name][0] or seconds / 3) * 2
    return Effect(**values)


def leapt(effect: Effect, chance: np.random.Generator) -> Effect:
    """To another wave, octave or treatment. It is often two at once, since a filter makes another wave right."""
    values, choices = effect._asdict(), list(scans())
    for kind in chance.choice(len(choices) + 5, chance.integers(1, 3), replace=False):
        if kind < len(choices) + 1:
            changes = choices[min(kind, len(choices) - 1)]
            values |= changes[chance.integers(len(changes))]
        elif kind == len(choices) + 1:
            scale = chance.choice([1 / 3, 0.5, 0.7, 1.4, 2, 3])
            values |= {name: values[name] * scale for name in ("frequency", "slide", "delta_slide", "jump")}
        elif kind == len(choices) + 2:
            values |= {"tremolo": chance.uniform(0.1, 0.5), "repeat": effect.repeat or chance.uniform(0.01, 0.25)}
        elif kind == len(choices) + 3:
            values |= {"slide": values["slide"] * chance.normal(), "delta_slide": chance.normal() * 40}
        else:  # an echo in place of part of the tail, or the other way round
            tail = effect.release + effect.echo
            values["echo"] = 0 if effect.echo and chance.random() < 0.5 else chance.random() * tail
            values["release"] = tail - values["echo"]
    return Effect(**values)


def moved(effect: Effect, steps: dict[str, float], counts: np.ndarray) -> Effect:
    shifts = zip(steps.items(), counts, strict=True)
    return effect._replace(**{name: getattr(effect, name) + step * count for (name, step), count in shifts})
