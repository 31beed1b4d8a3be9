"""What `--fit` has chosen for a data file, if that still holds."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from py13k_builder.project.file_settings import TABLES
from py13k_builder.project.fit_file import Fit, SavedSettings
from py13k_builder.project.settings import FIT_FILE
from py13k_compressor.problems import Origin, Problem


def saved_settings(
    file: str,
    fit: Fit,
    table: str,
    losses: Collection[str],
    fingerprint: Callable[[], str],
    is_allowed: Callable[[SavedSettings], bool],
) -> tuple[Mapping[str, Any] | None, tuple[Problem, ...]]:
    """They may have only the `losses` of that table. If they are passed over, a warning says why."""
    if not isinstance(choice := fit.get(file), SavedSettings):
        return None, ()
    checks, noun = TABLES[table].checks, TABLES[table].one.split()[-1]
    if not all(key in losses and checks[key][0](value) for key, value in choice.settings.items()):
        cause = "its settings are not valid"
    elif choice.made_for != fingerprint():
        cause = f"the {noun} or its settings have changed"
    elif not is_allowed(choice):
        cause = f"it is below the {noun}'s floors"
    else:
        return choice.settings, ()
    cause = f"the choice for {file} is passed over, because {cause}"
    return None, (Problem(Origin(FIT_FILE), cause, "Run `py13k build --fit` to choose again."),)
