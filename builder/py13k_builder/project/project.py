"""What to build: a project's settings, with the flags applied and the defaults filled in."""

import keyword
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from py13k_builder.project.file_settings import FileRule
from py13k_builder.project.finder import Finder
from py13k_builder.project.identity import STAND_IN, Identity, identify
from py13k_builder.project.scripts import entry_for, game_scripts, obvious_script
from py13k_builder.project.settings import CONFIG_FILE, TUNING_FILE, Config, ConfigError, Setting, read_config
from py13k_builder.project.starting_folder import starting_folder
from py13k_compressor.problems import Origin
from py13k_compressor.text import caseless, composed

DEFAULT_ENTRIES = ("main.py", "__main__.py")
MOST_SCRIPTS_NAMED = 8
TRIAL, GUESSED = Origin("--budget"), Origin("the entry")
ENTRY_ADVICE = "The entry is a file (main.py), a module (game) or a function (game.app:main), inside the project."


@dataclass(frozen=True)
class Entry:
    """A script run as `python FILE`, a module run as `python -m MODULE`, or that module's `function` called."""

    file: Path
    module: str
    function: str
    setting: Setting


@dataclass(frozen=True)
class Project:
    """`search` lists the folders that its modules are imported from. Only the first can hide the standard library.

    `start` is the folder that the game starts in.
    """

    root: Path
    start: Path
    entry: Entry
    search: tuple[Path, ...]
    budget: int
    output: Path
    identity: Identity
    config: Config
    tuning_file: str
    packer: str
    safe: bool

    @property
    def players_folder(self) -> str:
        return f"~/.py13k/{self.identity.folder}/files"

    def with_setting(self, key: str, value: object) -> "Project":
        """For a trial build, as is `with_rules`."""
        settings = self.config.settings | {key: Setting(str(value), TRIAL, value=value)}
        return replace(self, config=replace(self.config, settings=settings))

    def with_rules(self, table: str, files: Iterable[str], choices: Mapping[str, object]) -> "Project":
        rules = self.config.rules(table) + tuple(FileRule(file, choices, Setting(file, TRIAL)) for file in files)
        return replace(self, config=replace(self.config, tables=self.config.tables | {table: rules}))


def open_project(
    path: Path,
    *,
    entry: str | None = None,
    budget: str | None = None,
    output: Path | None = None,
    packer: str | None = None,
    safe: bool = False,
    letters: str = STAND_IN,
) -> Project:
    """`path` is a folder or one .py file. Paths in settings are relative to the project, and `output` to the caller.

    `letters` are for the id of a game that turns out to need one.
    """
    is_script = path.is_file() and path.suffix.lower() in (".py", ".pyw")
    if not is_script and not path.is_dir():
        cause = "this is not a folder or a .py file" if path.exists() else "there is no such folder or file"
        raise ConfigError(Origin(str(path)), cause, "Name a project, or start one with `py13k init DIR`.")
    root = Path(os.path.abspath(path.parent if is_script else path))
    if not is_script and is_entry_package(root):
        root = root.parent
    config = read_config(root)
    settings = dict(config.settings)
    default = next((Setting(name, Origin(name)) for name in DEFAULT_ENTRIES if (root / name).is_file()), None)
    start = settings.get("entry", default)
    name = settings["name"].text if "name" in settings else composed(root.name) or "game"
    is_other_script = is_script and not (start and root / start.text == root / path.name)
    stem, tuning_file = composed(path.stem), TUNING_FILE
    if not start and not is_script and entry is None:
        start = settings["entry"] = guessed_entry(root)
    known = replace(config, settings=settings)
    identity = identify(root, known, stem if is_other_script else None, bool(start), letters)

    if is_other_script:  # it must not replace the zip of the project that it lies in
        name = f"{name}-{stem}" if start and caseless(stem) == caseless(name) else stem
        start = Setting(path.name, Origin(str(path)))
        settings.pop("output", None)
        tuning_file = f"{path.stem}.{TUNING_FILE}"
    elif is_script and not settings.keys() - {"id"}:
        name = path.stem
    if entry is not None:
        start = Setting(entry, Origin("--entry"))
    assert start

    search = tuple(folder for folder in (root, root / "src") if folder.is_dir())
    found = find_entry(start, root, search)
    if not found.module:
        search = tuple(dict.fromkeys((found.file.parent, *search)))
    limit = config.budget if budget is None else Setting(budget, Origin("--budget")).size()
    configured = settings["output"].text.replace("\\", "/") if "output" in settings else f"dist/{name}.zip"
    zip_file = Path(os.path.abspath(output or root / configured))
    packer = packer or (settings["packer"].text if "packer" in settings else "auto")
    folder = root if found.module else starting_folder(root, found.file)
    safe = safe or config.is_on("safe")
    return Project(root, folder, found, search, limit, zip_file, identity, config, tuning_file, packer, safe)


def guessed_entry(root: Path) -> Setting:
    scripts = game_scripts(root)
    if script := obvious_script(scripts):
        return Setting(entry_for(script, root), GUESSED)
    cause = "there is no main.py or __main__.py to start from"
    if not scripts:
        raise ConfigError(Origin(str(root)), cause, no_entry_advice(root))
    advice = f"Say which script starts the game, by `entry` under [tool.py13k] in {CONFIG_FILE}, or by a flag:"
    flags = [entry_flag(entry_for(script, root)) for script in scripts]
    if flags[MOST_SCRIPTS_NAMED + 1 :]:
        flags[MOST_SCRIPTS_NAMED:] = [f"and {len(flags) - MOST_SCRIPTS_NAMED} more like these"]
    raise ConfigError(Origin(str(root)), cause, advice, choices=tuple(flags))


def entry_flag(entry: str) -> str:
    return f"--entry {shell_word(entry)}"


def shell_word(text: str) -> str:
    """Double quotes are those that every system's shell takes."""
    return text if re.fullmatch(r"[\w./:+-]+", text) else f'"{text}"'


def no_entry_advice(root: Path) -> str:
    advice = f"Name the game's script in place of its folder, or set `entry` under [tool.py13k] in {CONFIG_FILE}."
    if inner := [file.parent.name for file in sorted(root.glob("*/main.py"))]:
        return f"Did you mean the folder `{inner[0]}`? If not: {advice[0].lower()}{advice[1:]}"
    scripts = sorted(file.name for file in root.glob("[!_.]*.py") if file.name != "setup.py")
    more = f", and {len(scripts) - MOST_SCRIPTS_NAMED} more" if len(scripts) > MOST_SCRIPTS_NAMED else ""
    return f"{advice} It has {', '.join(scripts[:MOST_SCRIPTS_NAMED])}{more}." if scripts else advice


def is_entry_package(folder: Path) -> bool:
    """`py13k build game` means the project that starts from the package `game`."""
    if (folder / CONFIG_FILE).exists() or not (folder / "__init__.py").is_file():
        return False
    entry = read_config(folder.parent).settings.get("entry")
    return bool(entry and re.split(r"[.:/]", entry.text)[0] == folder.name)


def find_entry(setting: Setting, root: Path, search: tuple[Path, ...]) -> Entry:
    text = setting.text.strip().replace("\\", "/")
    if text.lower().endswith((".py", ".pyw")):
        file = Path(os.path.abspath(root / text))
        if not file.is_file() or not file.is_relative_to(root):
            raise setting.error(f"the project has no file {text}", ENTRY_ADVICE)
        return Entry(file, "", "", setting)

    module, colon, function = text.rstrip("/").partition(":")
    words = [*module.split("."), *([function] if colon else [])]
    if not all(word.isidentifier() and not keyword.iskeyword(word) for word in words):
        raise setting.error(f"`{setting.text}` cannot be an entry", ENTRY_ADVICE)
    finder = Finder(search)
    place = finder.find(module)
    if place and place.folder and not function:
        module += ".__main__"
        place = finder.find(module)
    if not place or not place.file or place.is_kit:
        raise setting.error(f"the project has no module `{module}`", ENTRY_ADVICE)
    return Entry(place.file, module, function, setting)
