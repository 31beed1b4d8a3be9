"""A game's identity: which folder on a player's machine is its own."""

import os
import re
import secrets
import string
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from py13k_builder.project.settings import (
    CONFIG_FILE,
    NOT_IN_NAMES,
    NOT_IN_TOML,
    Config,
    ConfigError,
    as_toml,
    read_config,
    read_text,
)
from py13k_compressor.problems import Origin
from py13k_compressor.text import caseless, composed

RANDOM_LETTERS = 8
STAND_IN = "qhzkwmxe"  # packs to about the size of any other
REMINDER = "keys players' saves, so never change it"
CI_VARIABLES = ("CI", "JENKINS_URL", "TEAMCITY_VERSION", "TF_BUILD")


@dataclass(frozen=True)
class Identity:
    """`folder` is in `~/.py13k`, and starts as a copy of the first of `formers` that is there.

    `unsaved` is an id that the settings lack.
    """

    folder: str
    formers: tuple[str, ...] = ()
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
    unsaved = ""
    if not given:
        plain = NOT_IN_TOML.sub("-", composed(root.name) or "game")
        given = unsaved = (
            re.sub(f"%|{NOT_IN_NAMES.pattern}", lambda found: quote(found[0], safe=""), plain) + f"+{letters}"
        )
    found = re.fullmatch(rf"(.+)\+[a-z]{{{RANDOM_LETTERS}}}", given)
    former = unquote(found[1]) if found else "" if given in (new_id(given[:RANDOM_LETTERS]), name) else name
    folder = own(given, former if found else given)
    # A script may have been built on its own before it was made the entry.
    entry = config.settings["entry"].text if "entry" in config.settings and not script else ""
    stem = entry.removesuffix(".py") if re.fullmatch(r"[^/\\]+\.py", entry) and entry != "main.py" else ""
    formers = [stem and f"{given}-{stem}", former and own(former, former)]
    return Identity(folder, tuple(each for each in formers if each and each != folder), unsaved)


def settings_with(root: Path, unsaved: str) -> dict[Path, bytes | None]:
    """The settings' file with an id added, and all else as it was."""
    if "id" in read_config(root).settings:
        raise ConfigError(Origin(CONFIG_FILE), "another build has just given this game its id", "Build it again.")
    path = Path(os.path.realpath(root / CONFIG_FILE))
    text = read_text(path)
    wanted = tomllib.loads(text)
    wanted.setdefault("tool", {}).setdefault("py13k", {})["id"] = unsaved
    for edited in ways_to_add(text, unsaved):
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(edited) == wanted:
                return {
                    path: edited.replace(
                        "\n", "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
                    ).encode()
                }
    raise missing_id(unsaved, "it cannot be added to this file")


def ways_to_add(text: str, unsaved: str) -> Iterator[str]:
    yield re.sub(r"(?m)^\[tool\.py13k\].*", lambda header: f"{header[0]}\n{id_line(unsaved)}", text)
    yield f"{text.rstrip()}\n\n[tool.py13k]\n{id_line(unsaved)}\n".lstrip()
    import tomlkit  # slow to import, and seldom needed

    document = tomlkit.parse(text)
    document["tool"].setdefault("py13k", tomlkit.inline_table())["id"] = unsaved
    yield tomlkit.dumps(document)


def id_line(text: str) -> str:
    return f"id = {as_toml(text)}  # {REMINDER}"


def obstacle_to_saving(root: Path, unsaved: str) -> ConfigError | None:
    is_ci = any(os.environ.get(name, "").lower() not in ("", "0", "false") for name in CI_VARIABLES)
    if is_ci or not all(os.access(path, os.W_OK) for path in (root, root / CONFIG_FILE) if path.exists()):
        return missing_id(unsaved, "one made in CI would not last" if is_ci else "this file cannot be written")
    return None


def missing_id(unsaved: str, reason: str) -> ConfigError:
    cause, advice = f"the game needs an `id` for its players' saves, and {reason}", "Add this under [tool.py13k]:"
    return ConfigError(Origin(CONFIG_FILE), cause, advice, choices=(id_line(unsaved),))
