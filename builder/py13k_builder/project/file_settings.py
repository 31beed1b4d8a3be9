"""Read the tables, such as `[tool.py13k.models]`, that say how single files are packed."""

import difflib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.problems import Problem
from py13k_compressor.text import beside, composed

if TYPE_CHECKING:
    from py13k_builder.project.settings import Setting

Check = tuple[Callable[[Any], bool], str]
"""A test of a value, and what it wants in words."""


@dataclass(frozen=True)
class Table:
    one: str
    example: str
    checks: Mapping[str, Check]


def whole_number(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most, f"a whole number from {least} to {most}"


def share(of: str) -> Check:
    return lambda value: type(value) in (int, float) and 0 < value < 1, f"a share of {of}, above 0 and below 1"


def effects_by(least: int, most: int) -> Check:
    def is_valid(value: Any) -> bool:
        numbers = set(map(str, range(least, most + 1)))
        return isinstance(value, dict) and value.keys() <= numbers and all(type(each) is str for each in value.values())

    return is_valid, f"a table of effects' paths, by numbers from {least} to {most}"


def is_rectangle(value: Any) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [int] * 4 and min(value) >= 0 < min(value[2:])


DEPTH, DISTANCE, COLOURS = whole_number(BITS[0], BITS[-1]), share("the model's size"), whole_number(2, 256)
COUNT: Check = lambda value: type(value) is int and value > 0, "a whole number above zero"
SWITCH: Check = lambda value: isinstance(value, bool), "true or false"
RECTANGLES: Check = (
    lambda value: isinstance(value, list) and bool(value) and all(map(is_rectangle, value)),
    "a list of rectangles, each [left, top, width, height] in pixels",
)
CHARACTERS: Check = lambda value: isinstance(value, str) and bool(value), "text, in which `a-z` is a range"
NAMES: Check = lambda value: isinstance(value, list) and all(type(each) is str for each in value), "a list of names"
CLIP_ERROR: Check = (
    lambda value: type(value) is float and 0.0005 <= value < 1,
    "a share of the model's size, from 0.0005 and below 1",
)
LEAST_KILOBITS = 6
KILOBITS = whole_number(LEAST_KILOBITS, 256)
TABLES = {
    "models": Table(
        "a model",
        '"models/ship.obj" = { bits = 7, triangles = 300 }',
        {"bits": DEPTH, "triangles": COUNT, "error": DISTANCE}
        | {"texture": COUNT, "colours": COLOURS, "palette": SWITCH, "clips": NAMES, "clip_error": CLIP_ERROR}
        | {"min_bits": DEPTH, "min_triangles": COUNT, "min_texture": COUNT, "max_error": DISTANCE},
    ),
    "images": Table(
        "an image",
        '"art/tiles.png" = { colours = 16, regions = [[0, 0, 64, 32]] }',
        {"colours": COLOURS, "clear_hidden": SWITCH, "regions": RECTANGLES}
        | {"min_colours": COLOURS, "max_error": share("the way from black to white")},
    ),
    "fonts": Table(
        "a font", '"art/pixel.ttf" = { characters = "A-Z0-9 .,!" }', {"characters": CHARACTERS, "notice": SWITCH}
    ),
    "recordings": Table("a recording", '"sounds/*.wav" = { opus = 12 }', {"opus": KILOBITS, "min_opus": KILOBITS}),
    "sounds": Table(
        "a song",
        '"theme.mid" = { channels = { 1 = "lead.zzfx" }, drums = { 36 = "kick.zzfx" } }',
        {"channels": effects_by(1, 16), "programs": effects_by(1, 128), "drums": effects_by(0, 127)},
    ),
}


@dataclass(frozen=True)
class FileRule:
    """The choices for the files whose paths, from the project's folder, match a pattern."""

    pattern: str
    choices: Mapping[str, Any]
    setting: "Setting"

    def matches(self, file: str) -> bool:
        file, pattern = composed(file), composed(beside("", self.pattern))
        return file == pattern or fnmatchcase(file, pattern)


def choices_for(file: str, rules: Iterable[FileRule], keys: Collection[str]) -> dict[str, Any]:
    """Every rule that matches counts, and a later one overrides an earlier."""
    return {key: value for rule in rules if rule.matches(file) for key, value in rule.choices.items() if key in keys}


def idle_rules(rules: Iterable[FileRule], files: Collection[str], noun: str, advice: str) -> Iterator[Problem]:
    """A misspelt path would otherwise leave its file at the defaults, unnoticed."""
    for rule in rules:
        if not any(map(rule.matches, files)):
            yield rule.setting.error(f"the game loads no {noun} `{rule.pattern}`", advice).problem


def read_rules(name: str, whole: "Setting", locate: Callable[[str], "Setting"]) -> tuple[FileRule, ...]:
    table, rules = TABLES[name], []
    advice = f"Under [tool.py13k.{name}], write a line such as `{table.example}`, with the path in quotes."
    if not isinstance(whole.value, dict):
        raise whole.error(f"`{name}` must be a table", advice)
    for pattern, choices in whole.value.items():
        setting = locate(pattern)
        # Without quotes, the dot in a path makes a table.
        if not isinstance(choices, dict) or any(type(choices[key]) is dict for key in choices.keys() - table.checks):
            raise setting.error(f"`{pattern}` must be {table.one}'s path, and be given a table", advice)
        for key, value in choices.items():
            if key not in table.checks:
                near = difflib.get_close_matches(key.lower(), table.checks, 1)
                known = "".join(f"Did you mean `{each}`? " for each in near)
                known += f"The settings are {', '.join(table.checks)}."
                raise setting.error(f"{table.one} has no setting `{key}`", known)
            is_valid, wanted = table.checks[key]
            if not is_valid(value):
                raise setting.error(f"`{key}` must be {wanted}", advice)
        rules.append(FileRule(pattern, choices, setting))
    return tuple(rules)
