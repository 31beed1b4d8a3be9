"""A sound effect, as the parameters of Frank Force's ZzFX."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from py13k_compressor.sound.shipped.units import BUZZ, RATE, SHORTEST_ATTACK, SINE, SQUARE, TANGENT, TRIANGLE

LONGEST_EFFECT = 30  # seconds
LARGEST_PARAMETER = 1e9  # as in ZzFX's designer
TRACKER_LEAD = 99
TRACKER_NOISE = 0.8  # its noise is uniform, and so weaker than a sine's values are
NEVER_NEGATIVE = ("attack", "sustain", "release", "curve", "echo", "decay")


class Effect(NamedTuple):
    """In ZzFX's order and units, without its `randomness`: times are in seconds, and pitches in hertz.

    `lead` is 0, or else the samples that the older ZzFX of ZzFXM's tracker adds to each attack.
    """

    volume: float = 1
    frequency: float = 220
    attack: float = 0
    sustain: float = 0
    release: float = 0.1
    shape: float = SINE
    curve: float = 1
    slide: float = 0
    delta_slide: float = 0
    jump: float = 0
    jump_time: float = 0
    repeat: float = 0
    noise: float = 0
    modulation: float = 0
    crush: float = 0
    echo: float = 0
    sustain_volume: float = 1
    decay: float = 0
    tremolo: float = 0
    cutoff: float = 0
    lead: float = 0

    @property
    def samples(self) -> int:
        attack = self.attack * RATE + self.lead or SHORTEST_ATTACK
        return int(attack + self.decay * RATE + self.sustain * RATE + self.release * RATE + self.echo * RATE)


PARAMETERS = ("volume", "randomness", *Effect._fields[1:-1])
"""As a ZzFX array has them."""


class ParameterError(ValueError):
    """`place` is the parameter's index in the array."""

    def __init__(self, name: str, cause: str, advice: str) -> None:
        super().__init__(cause)
        self.place, self.cause, self.advice = PARAMETERS.index(name), cause, advice


def from_array(values: Sequence[float | None], *, is_trackers: bool = False) -> Effect:
    """`None` is a hole. What cannot be heard is set to its default, so that its code need not ship."""
    given = {name: value for name, value in zip(PARAMETERS, values, strict=False) if value is not None}
    given.pop("randomness", None)
    check(given)
    effect = Effect(**given)
    if is_trackers:
        effect = from_trackers_dialect(effect)
    else:
        effect = effect._replace(shape=TRIANGLE if effect.shape < 0 else min(math.ceil(effect.shape), SQUARE))
    if effect.samples > LONGEST_EFFECT * RATE:
        longest = max(("attack", "sustain", "release", "echo", "decay"), key=lambda name: getattr(effect, name))
        cause = f"the effect lasts {effect.samples / RATE:,.1f} s, and the limit is {LONGEST_EFFECT} s"
        raise ParameterError(longest, cause, f"Shorten its {longest}.")
    return tidied(effect)


def check(given: dict[str, float]) -> None:
    for name, value in given.items():
        number = f"parameter {PARAMETERS.index(name) + 1}, {name.replace('_', ' ')},"
        if not abs(value) <= LARGEST_PARAMETER:
            raise ParameterError(name, f"{number} is beyond {LARGEST_PARAMETER:,.0f}", "Make it smaller.")
        if value < 0 and name in NEVER_NEGATIVE:
            raise ParameterError(name, f"{number} is negative", "Make it 0 or more. A comma may be missing before it.")
    if abs(given.get("cutoff", 0)) >= RATE / 4:
        cause = f"the filter is unstable at {RATE // 4:,} Hz or more"
        raise ParameterError("cutoff", cause, "Lower it, or make it 0 for no filter.")


def from_trackers_dialect(effect: Effect) -> Effect:
    """It has no square wave, its noise shape is a pitched buzz, and a positive modulation turns the wave over."""
    shape = TRIANGLE if effect.shape < 0 else BUZZ if effect.shape > TANGENT else math.ceil(effect.shape)
    effect = effect._replace(shape=shape, noise=round(effect.noise * TRACKER_NOISE, 2), lead=TRACKER_LEAD)
    if effect.modulation > 0:
        pitches = ("frequency", "slide", "delta_slide", "jump")
        return effect._replace(**{name: -getattr(effect, name) for name in pitches})
    return effect


def tidied(effect: Effect) -> Effect:
    repeats = int(effect.repeat * RATE) != 0
    restarts = any((effect.slide, effect.delta_slide, effect.jump, effect.tremolo))
    effect = effect._replace(
        jump_time=max(effect.jump_time, 0) if effect.jump else 0,
        repeat=0 if not repeats or not restarts else effect.repeat if effect.tremolo else abs(effect.repeat),
        tremolo=effect.tremolo if repeats else 0,
        curve=float(f"{effect.curve:.7g}"),  # the designer gives a square wave's duty in 17 digits
        modulation=abs(effect.modulation),
        crush=abs(effect.crush) if int(abs(effect.crush) * 100) > 1 else 0,
    )
    return Effect(*(int(value) if value == int(value) else value for value in effect))


def as_call(effect: Effect) -> str:
    """As ZzFX's designer writes and loads it, with no randomness."""
    words = ["" if value == usual else number_text(value) for value, usual in zip(effect[:-1], Effect(), strict=False)]
    return f"zzfx(...[{','.join([words[0], '0', *words[1:]]).rstrip(',')}]);"


def number_text(value: float) -> str:
    text = f"{value:.10g}"
    return text.replace("0.", ".", 1) if abs(value) < 1 else text
