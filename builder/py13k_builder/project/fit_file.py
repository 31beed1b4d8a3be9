"""Read and write the file in which `build --fit` saves what each model or data file gave up."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from py13k_builder.project.file_settings import COUNT, DEPTH
from py13k_builder.project.settings import FIT_FILE, ConfigError
from py13k_builder.project.stored import read_stored
from py13k_compressor.problems import Origin

if TYPE_CHECKING:
    from py13k_compressor.mesh.recipe import Recipe

MODELS_FORMAT, FIT_FORMAT = 1, 2  # the second adds `files`
ADVICE = "Restore it from version control, or delete it and run `py13k build --fit` again."


@dataclass(frozen=True)
class SavedChoice:
    """`error` is what was measured for it, as a share of the longest side. `made_for` is a `fingerprint`."""

    bits: int
    triangles: int | None
    error: float
    made_for: str

    def applied_to(self, own: "Recipe") -> "Recipe":
        """Never more than the settings allow, even if the file says so."""
        counts = [count for count in (self.triangles, own.triangles) if count]
        return replace(own.with_bits(self.bits) if self.bits < own.bits else own, triangles=min(counts, default=None))


@dataclass(frozen=True)
class SavedSettings:
    """For a data file: what to add to its settings, which its kind checks. `made_for` is as that kind has it."""

    settings: Mapping[str, Any]
    error: float
    made_for: str


Fit = Mapping[str, SavedChoice | SavedSettings]
"""By the file's path from the project's folder."""


def read_fit(root: Path) -> Fit:
    stored = read_stored(root, FIT_FILE, FIT_FORMAT, "fit", ADVICE) or {"models": {}}
    sections = {"models": stored.get("models"), "files": stored.get("files", {})}
    fit: dict[str, SavedChoice | SavedSettings] = {}
    for section, choices in sections.items():
        if not isinstance(choices, dict):
            raise ConfigError(Origin(FIT_FILE), f"`{section}` must be an object", ADVICE)
        fit |= {file: read_choice(file, each, is_model=section == "models") for file, each in choices.items()}
    return fit


def read_choice(file: str, stored: Any, *, is_model: bool) -> SavedChoice | SavedSettings:
    get = stored.get if isinstance(stored, dict) else {}.get
    checks = {"settings": isinstance(get("settings"), dict)}
    if is_model:
        checks = {"bits": DEPTH[0](get("bits")), "triangles": get("triangles") is None or COUNT[0](get("triangles"))}
    checks["error"] = type(get("error")) in (int, float) and 0 <= stored["error"] <= 1
    checks["made_for"] = isinstance(get("made_for"), str)
    if wrong := next((key for key, is_valid in checks.items() if not is_valid), None):
        raise ConfigError(Origin(FIT_FILE), f"the choice for `{file}` has no valid `{wrong}`", ADVICE)
    values: list[Any] = list(map(get, checks))
    return SavedChoice(*values) if is_model else SavedSettings(*values)


def fit_text(fit: Fit) -> bytes:
    """One line for each file, so that version control can show and merge changes."""

    def section(name: str, kind: type) -> str:
        files = (file for file in sorted(fit) if isinstance(fit[file], kind))
        rows = ",\n".join(f"    {json.dumps(file)}: {json.dumps(asdict(fit[file]))}" for file in files)
        return f'  "{name}": {{\n{rows}\n  }}' if rows else f'  "{name}": {{}}'

    if all(isinstance(choice, SavedChoice) for choice in fit.values()):
        lines = [f'  "format": {MODELS_FORMAT}', section("models", SavedChoice)]
    else:
        lines = [f'  "format": {FIT_FORMAT}', section("models", SavedChoice), section("files", SavedSettings)]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
