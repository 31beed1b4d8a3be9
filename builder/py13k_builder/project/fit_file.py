"""Read and write the file in which `build --fit` saves what each model gave up."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from py13k_builder.project.model_settings import RULES
from py13k_builder.project.settings import FIT_FILE, ConfigError
from py13k_builder.project.stored import read_stored
from py13k_compressor.problems import Origin

if TYPE_CHECKING:
    from py13k_compressor.mesh.recipe import Recipe

FIT_FORMAT = 1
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


Fit = Mapping[str, SavedChoice]
"""By the model's path from the project's folder."""


def read_fit(root: Path) -> Fit:
    stored = read_stored(root, FIT_FILE, FIT_FORMAT, "fit", ADVICE) or {"models": {}}
    if not isinstance(models := stored.get("models"), dict):
        raise ConfigError(Origin(FIT_FILE), "`models` must be an object", ADVICE)
    return {file: read_choice(file, choice) for file, choice in models.items()}


def read_choice(file: str, stored: Any) -> SavedChoice:
    fields = stored if isinstance(stored, dict) else {}
    bits, triangles, error, made_for = (fields.get(key) for key in ("bits", "triangles", "error", "made_for"))
    checks = {
        "bits": RULES["bits"][0](bits),
        "triangles": triangles is None or RULES["triangles"][0](triangles),
        "error": type(error) in (int, float) and 0 <= fields["error"] <= 1,
        "made_for": isinstance(made_for, str),
    }
    if wrong := next((key for key, is_valid in checks.items() if not is_valid), None):
        raise ConfigError(Origin(FIT_FILE), f"the choice for `{file}` has no valid `{wrong}`", ADVICE)
    return SavedChoice(fields["bits"], triangles, fields["error"], fields["made_for"])


def fit_text(fit: Fit) -> bytes:
    """One line for each model, so that version control can show and merge changes."""
    rows = ",\n".join(f"    {json.dumps(file)}: {json.dumps(asdict(fit[file]))}" for file in sorted(fit))
    return f'{{\n  "format": {FIT_FORMAT},\n  "models": {{\n{rows}\n  }}\n}}\n'.encode()
