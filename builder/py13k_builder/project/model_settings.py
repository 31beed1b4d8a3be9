"""Read `[tool.py13k.models]`, which says how finely each model is packed."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.text import beside, composed

if TYPE_CHECKING:
    from py13k_builder.project.settings import Setting

EXAMPLE = '"models/ship.obj" = { bits = 7, triangles = 300 }'
RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "bits": (lambda value: type(value) is int and value in BITS, f"a whole number from {BITS[0]} to {BITS[-1]}"),
    "triangles": (lambda value: type(value) is int and value > 0, "a whole number above zero"),
    "error": (
        lambda value: type(value) in (int, float) and 0 < value < 1,
        "a share of the model's size, above 0 and below 1",
    ),
}
RULES |= {"min_bits": RULES["bits"], "min_triangles": RULES["triangles"], "max_error": RULES["error"]}


@dataclass(frozen=True)
class ModelRule:
    """The choices for the models whose paths, from the project's folder, match a pattern."""

    pattern: str
    choices: Mapping[str, Any]
    setting: "Setting"

    def matches(self, file: str) -> bool:
        file, pattern = composed(file), composed(beside("", self.pattern))
        return file == pattern or fnmatchcase(file, pattern)


def read_model_rules(table: object, whole: "Setting", locate: Callable[[str], "Setting"]) -> tuple[ModelRule, ...]:
    advice = f"Under [tool.py13k.models], write a line such as `{EXAMPLE}`, with the path in quotes."
    if not isinstance(table, dict):
        raise whole.error("`models` must be a table", advice)
    entries = []
    for pattern, choices in table.items():
        setting = locate(pattern)
        if not isinstance(choices, dict) or any(isinstance(value, dict) for value in choices.values()):
            raise setting.error(f"`{pattern}` must be a model's path, and be given a table", advice)
        for key, value in choices.items():
            if key not in RULES:
                guess = "".join(f"Did you mean `{near}`? " for near in difflib.get_close_matches(key.lower(), RULES, 1))
                raise setting.error(f"a model has no setting `{key}`", f"{guess}The settings are {', '.join(RULES)}.")
            is_valid, wanted = RULES[key]
            if not is_valid(value):
                raise setting.error(f"`{key}` must be {wanted}", advice)
        entries.append(ModelRule(pattern, choices, setting))
    return tuple(entries)
