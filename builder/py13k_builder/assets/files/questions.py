"""Stop a build to ask whether some files should ship, with the settings for each answer."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from py13k_builder.project.listing import pattern_for
from py13k_builder.project.project import Project
from py13k_builder.project.settings import CONFIG_FILE, USUAL_FILES, as_toml
from py13k_compressor.problems import InputError, Origin

MOST_NAMED = 5


@dataclass(frozen=True)
class Question:
    """`cause` follows the file's name. A game cannot do without one that `is_needed`."""

    name: str
    cause: str
    is_credential: bool = False
    is_needed: bool = False


def ask(questions: list[Question], project: Project, every: Collection[str]) -> InputError:
    """`every` file of the project is given so that a folder can stand for all that it holds."""
    first, *others = questions
    named = ", ".join(each.name for each in others[:MOST_NAMED])
    more = f" and {len(others) - MOST_NAMED:,} more" if others[MOST_NAMED:] else ""
    include = project.config.items("include")
    ship = [*([USUAL_FILES] if include is None else include), *patterns_for(questions, every)]
    choices = [f"include = {as_toml(ship)}  # every player gets a copy"]
    advice = f"Keep what is private out of the game, or set this under [tool.py13k] in {CONFIG_FILE}:"
    if optional := [each for each in questions if not each.is_needed]:
        leave = [*(project.config.items("exclude") or ()), *patterns_for(optional, every)]
        choices.append(f"exclude = {as_toml(leave)}  # the game must do without")
        if needed := [each for each in questions if each.is_needed]:
            least = [*([USUAL_FILES] if include is None else include), *patterns_for(needed, every)]
            choices[-1] += f"\ninclude = {as_toml(least)}  # goes with that `exclude`"
        advice = f"Set one of these under [tool.py13k] in {CONFIG_FILE}:"
    also = f"The same choice is needed for {named}{more}. " if others else ""
    return InputError(Origin(first.name), first.cause, also + advice, choices=tuple(choices))


def patterns_for(questions: list[Question], every: Collection[str]) -> Iterable[str]:
    asked = Counter(folder for each in questions if not each.is_credential for folder in folders_of(each.name))
    held = Counter(folder for name in every for folder in folders_of(name))
    found = []
    for each in questions:
        whole = (folder for folder in folders_of(each.name) if asked[folder] == held[folder] > 1)
        found.append(pattern_for(next(whole, each.name)))
    return dict.fromkeys(found)


def folders_of(name: str) -> list[str]:
    return [name[: found.end()] for found in re.finditer("/", name) if posixpath.basename(name)]
