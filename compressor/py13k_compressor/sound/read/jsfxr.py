"""Read an effect as jsfxr's editor serialises it."""

import json
import re
from itertools import takewhile, zip_longest

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.read.literal import tokens
from py13k_compressor.sound.sfxr_effect import SfxrEffect

ADVICE = "Copy the effect from jsfxr's editor again, with its `serialize` button."
DECIMALS = 3  # its buttons give 17 digits, each of which would cost bytes
LARGEST = 2  # its `random` and `mutate` buttons go beyond the sliders' ends
WAVES = range(4)
# Each is not heard without the first.
DEPENDENTS = {"vib_strength": ("vib_speed",), "vib_speed": ("vib_strength",), "arp_mod": ("arp_speed",)}


def is_json(text: str) -> bool:
    return next(token.text for token in tokens(text) if token.text in ("{", "[", "(", "")) == "{"


def bare(text: str) -> str:
    """With spaces for what JavaScript allows around and in JSON: `var jump =`, comments and a last comma."""
    kept = list(re.sub(r"[^\n]", " ", text))
    found = list(takewhile(lambda token: token.kind != "end", tokens(text)))
    first = next(at for at, token in enumerate(found) if token.text == "{")
    for token, following in zip_longest(found[first:], found[first + 1 :]):
        if token.text != ";" and not (token.text == "," and following and following.text == "}"):
            kept[token.at : token.at + len(token.text)] = token.text
    return "".join(kept)


def read_jsfxr(text: str, file: str) -> SfxrEffect:
    try:
        given = json.loads(bare(text), parse_int=float)
    except json.JSONDecodeError as error:
        quote = text[max(error.pos - error.colno + 1, error.pos - 40) : error.pos + 60].partition("\n")[0]
        cause = f"at column {error.colno}, this is not valid JSON: {error.msg.lower()}"
        raise InputError(Origin(file, error.lineno), cause, ADVICE, quote) from None
    except RecursionError:
        raise InputError(Origin(file), "it nests too deeply", ADVICE) from None
    if "wave_type" not in given:
        raise InputError(Origin(file), "this JSON is not jsfxr's: it has no `wave_type`", ADVICE)
    keys = {name: name if name in ("sound_vol", "wave_type") else f"p_{name}" for name in SfxrEffect._fields}
    values = {name: slider(given[key], key, text, file) for name, key in keys.items() if key in given}
    return tidied(SfxrEffect(**values))


def slider(value: object, key: str, text: str, file: str) -> float:
    """JavaScript takes a number in quotes as well."""
    if isinstance(value, str) and re.fullmatch(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]+)?", value):
        value = float(value)
    if not isinstance(value, float) or not (value in WAVES if key == "wave_type" else abs(value) <= LARGEST):
        wanted = "0, 1, 2 or 3" if key == "wave_type" else f"a number from -{LARGEST} to {LARGEST}"
        line = text.count("\n", 0, max(text.find(f'"{key}"'), 0))
        raise InputError(Origin(file, line + 1), f"`{key}` must be {wanted}", ADVICE, text.split("\n")[line])
    rounded = round(value, DECIMALS + (key == "p_base_freq"))
    return int(rounded) if rounded.is_integer() else rounded


def tidied(effect: SfxrEffect) -> SfxrEffect:
    """What cannot be heard is set to its default, so that its code need not ship."""
    effect = effect._replace(vib_strength=max(effect.vib_strength, 0))
    idle = [name for first, names in DEPENDENTS.items() if not getattr(effect, first) for name in names]
    if effect.lpf_freq == 1:
        idle += ["lpf_ramp", "lpf_resonance"]
    if effect.wave_type > 1:
        idle += ["duty", "duty_ramp"]
    return effect._replace(**dict.fromkeys(idle, 0))
