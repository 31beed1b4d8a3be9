"""A game's identity: which folder on a player's machine is its own."""

import os
import re
import secrets
import string
import zlib
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from compressor.problems import Origin
from compressor.text import caseless, composed
from py13k.unshipped.config import CONFIG_FILE, NOT_IN_NAMES, NOT_IN_TOML, Config, ConfigError, read_config, read_text

RANDOM_LETTERS = 8
STAND_IN = "qhzkwmxe"  # packs to about the size of any other
REMINDER = "keys players' saves, so never change it"
CI_VARIABLES = ("CI", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD")


@dataclass(frozen=True)
class Identity:
    """`folder` is in `~/.py13k`, and starts as a copy of `former`. `unsaved` is an id that the settings lack."""

    folder: str
    former: str = ""
    unsaved: str = ""


def random_letters() -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(RANDOM_LETTERS))


def new_id(letters: str) -> str:
    """For a game that has never been built. Its check digits tell it from an id that was added to an older game."""
    return f"{letters}{zlib.crc32(letters.encode()) % 1000:03}"


def identify(root: Path, config: Config, script: str | None, has_entry: bool, letters: str) -> Identity:
    """`script` is the stem of a file that is built in place of the project's entry, and so must not share its saves."""

    def own(name: str, namesake: str) -> str:
        is_alone = script is None or (caseless(script) == caseless(namesake) and not has_entry)
        return f"{name}-{script}" if not is_alone else name if name.strip(". ") else "game"

    name, given = (config.settings[key].text if key in config.settings else "" for key in ("name", "id"))
    if name and not given:
        return Identity(own(name, name))
    if not given:
        former = composed(root.name) or "game"
        unsaved = f"{NOT_IN_TOML.sub('-', NOT_IN_NAMES.sub('-', former))}+{letters}"
        return Identity(own(unsaved, former), own(former, former), unsaved)
    found = re.fullmatch(rf"(.+)\+[a-z]{{{RANDOM_LETTERS}}}", given)
    former = found[1] if found else "" if given == new_id(given[:RANDOM_LETTERS]) or given == name else name
    return Identity(own(given, former or given), former and own(former, former))


def settings_with(root: Path, unsaved: str) -> dict[Path, bytes | None]:
    """The settings' file with an id added, and all else as it was."""
    if "id" in read_config(root).settings:
        raise ConfigError(Origin(CONFIG_FILE), "another build has just given this game its id", "Build it again.")
    path = Path(os.path.realpath(root / CONFIG_FILE))
    text = read_text(path)
    document = tomlkit.parse(text)
    if "py13k" in document.get("tool", ()):
        table = document["tool"]["py13k"]
        table["id"] = unsaved
        text = tomlkit.dumps(document)
    else:
        text = f"{text.rstrip()}\n\n[tool.py13k]\n{id_line(unsaved)}\n".lstrip()
    return {path: text.replace("\n", "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n").encode()}


def id_line(text: str) -> str:
    return f"id = {tomlkit.string(text).as_string()}  # {REMINDER}"


def obstacle_to_saving(root: Path, unsaved: str) -> ConfigError | None:
    is_ci = any(os.environ.get(name, "").lower() not in ("", "0", "false") for name in CI_VARIABLES)
    if is_ci or not all(os.access(path, os.W_OK) for path in (root, root / CONFIG_FILE) if path.exists()):
        reason = "one made in CI would not last" if is_ci else "this file cannot be written"
        cause, advice = f"the game needs an `id` for its players' saves, and {reason}", "Add this under [tool.py13k]:"
        return ConfigError(Origin(CONFIG_FILE), cause, advice, choices=(id_line(unsaved),))
    return None
