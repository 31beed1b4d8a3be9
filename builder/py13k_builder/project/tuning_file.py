"""Read and write the file in which `tune` saves what it found."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from py13k_builder.project.settings import ConfigError
from py13k_builder.project.stored import read_stored
from py13k_compressor.pack.mix_model import DEFAULT_MODEL, MixModel
from py13k_compressor.pack.mix_model_file import from_json, to_json
from py13k_compressor.problems import Origin
from py13k_compressor.python.choices import Choices

TUNING_FORMAT = 1
# As files from 0.1.0 have them.
RENAMED_MODULES = {
    "py13k._compressor.mesh.stock": "py13k_compressor.mesh.runtime",
    "py13k._compressor": "py13k_compressor",
}
ADVICE = "Restore it from version control, or delete it and run `py13k tune` again."


@dataclass(frozen=True)
class Tuning:
    model: MixModel = DEFAULT_MODEL
    choices: Choices = field(default_factory=Choices)


def read_tuning(root: Path, file: str) -> Tuning:
    """The defaults, if there is no such file."""
    stored = read_stored(root, file, TUNING_FORMAT, "tuning", ADVICE)
    if stored is None:
        return Tuning()
    try:
        model = from_json(stored["model"]) if "model" in stored else DEFAULT_MODEL
        return Tuning(model, Choices(read_names(stored.get("names", {})), read_order(stored.get("order", {}))))
    except ValueError as error:
        raise ConfigError(Origin(file), str(error), ADVICE) from None


def table(stored: Any, what: str) -> dict[str, str]:
    if not isinstance(stored, dict) or not all(isinstance(text, str) for text in stored.values()):
        raise ValueError(f"`{what}` must be an object whose values are text")
    text = json.dumps(stored)
    for old, new in RENAMED_MODULES.items():
        text = text.replace(old, new)
    return dict(json.loads(text))


def read_names(stored: Any) -> dict[str, str]:
    """`{"game.ship": "fire=A Ship=B"}`: for each module, function or "." for attributes, each name and its new one."""
    pairs = [(owner, pair.partition("=")) for owner, text in table(stored, "names").items() for pair in text.split()]
    if wrong := next((old for _, (old, _, new) in pairs if not (old and new.isidentifier())), None):
        raise ValueError(f"in `names`, `{wrong}` is not followed by `=` and a name")
    return {f"{owner}:{old}": new for owner, (old, _, new) in pairs}


def read_order(stored: Any) -> dict[str, tuple[str, ...]]:
    """`{"game.ship:Ship": "fly fire"}`: for each class, or "" for the top level, its statements in order."""
    return {block: tuple(text.split()) for block, text in table(stored, "order").items()}


def tuning_text(tuning: Tuning) -> bytes:
    """One line for each function and class, so that version control can show and merge changes."""
    names: dict[str, list[str]] = {}
    for key, new in tuning.choices.names.items():
        owner, _, old = key.rpartition(":")
        names.setdefault(owner, []).append(f"{old}={new}")
    sections: dict[str, dict[str, Any]] = {
        "model": to_json(tuning.model),
        "names": {owner: " ".join(pairs) for owner, pairs in sorted(names.items())},
        "order": {block: " ".join(keys) for block, keys in sorted(tuning.choices.order.items())},
    }
    parts = [f'  "format": {TUNING_FORMAT}']
    for title, section in sections.items():
        rows = ",\n".join(f"    {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
        parts.append(f'  "{title}": {{\n{rows}\n  }}' if rows else f'  "{title}": {{}}')
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()
