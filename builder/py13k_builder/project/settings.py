"""Read `[tool.py13k]` from a pyproject.toml."""

import difflib
import json
import re
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from py13k_builder.project.file_settings import TABLES, FileRule, read_rules
from py13k_builder.project.sizes import parse_size
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import composed, decode_text

CONFIG_FILE = "pyproject.toml"
CONFIG_FORMAT = 1
TUNING_FILE = "py13k-tuning.json"
FIT_FILE = "py13k-fit.json"
DEFAULT_BUDGET = 13 * 1024
DEFAULT_STARTUP, LONGEST_STARTUP = 2.8, 30
DEFAULT_DECODING, FILES_SHARE = 11, 0.75
PACKERS = ("auto", "deflate", "lzma", "mix")
EXAMPLES = {
    "format": "1",
    "name": '"aether"',
    "id": '"qhzkwmxe417"',
    "entry": '"main.py"',
    "budget": '"13k"',
    "output": '"dist/game.zip"',
    "include": '["sounds/", "*.png"]',
    "exclude": '["screenshots/"]',
    "keep": '["on_load", "Ship"]',
    "safe": "true",
    "asserts": "false",
    "packer": '"lzma"',
    "startup": "2.5",
    "cache": "false",
    "explain_missing": "false",
    **{name: f"{{ {table.example} }}" for name, table in TABLES.items()},
}
NEAR_MISS = re.compile(r"\[(tools?\.)?py13k\]", re.IGNORECASE)
NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
NOT_IN_TOML = re.compile(r"[\x7f\ud800-\udfff]")  # a surrogate stands for a byte that the locale could not read
USUAL_FILES = "..."  # in `include`: all that would ship without that setting


class ConfigError(InputError):
    """A setting or a flag is wrong, rather than the game."""


@dataclass(frozen=True)
class Setting:
    """A value, and the line or flag that gave it."""

    text: str
    origin: Origin
    quote: str = ""
    value: object = None

    def error(self, cause: str, advice: str) -> ConfigError:
        return ConfigError(self.origin, cause, advice, self.quote)

    def size(self) -> int:
        size = parse_size(self.text)
        if size is None:
            raise self.error(f"`{self.text}` is not a size", "Write it as 13k, 13 KiB, 1m or 13312, and above zero.")
        return size


@dataclass(frozen=True)
class Config:
    """The settings that are present, by key. All are valid as far as the file alone can tell."""

    settings: dict[str, Setting] = field(default_factory=dict)
    tables: dict[str, tuple[FileRule, ...]] = field(default_factory=dict)

    def rules(self, table: str) -> tuple[FileRule, ...]:
        return self.tables.get(table, ())

    @property
    def budget(self) -> int:
        return self.settings["budget"].size() if "budget" in self.settings else DEFAULT_BUDGET

    @property
    def startup(self) -> float:
        return float(self.settings["startup"].text) if "startup" in self.settings else DEFAULT_STARTUP

    @property
    def startup_for_files(self) -> float:
        """What a decoder may take. By default that is apart from the code's time, as long as it is taken only once."""
        return (
            max(self.startup * FILES_SHARE, self.startup - DEFAULT_STARTUP) if self.shares_startup else DEFAULT_DECODING
        )

    def startup_for_code(self, decoding: float) -> float:
        return self.startup - decoding if self.shares_startup else self.startup

    @property
    def shares_startup(self) -> bool:
        return "startup" in self.settings or not self.caches

    @property
    def asserts(self) -> bool:
        return "asserts" not in self.settings or self.is_on("asserts")

    @property
    def explains_missing(self) -> bool:
        return "explain_missing" not in self.settings or self.is_on("explain_missing")

    @property
    def caches(self) -> bool:
        return "cache" not in self.settings or self.is_on("cache")

    def is_on(self, key: str) -> bool:
        return key in self.settings and self.settings[key].value is True

    def items(self, key: str) -> tuple[str, ...] | None:
        value = self.settings[key].value if key in self.settings else None
        return tuple(value) if isinstance(value, list) else None


def read_config(root: Path) -> Config:
    text = read_text(root / CONFIG_FILE)
    lines = text.split("\n")
    try:
        tools = tomllib.loads(text).get("tool", {})
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(text.rstrip().split("\n"))
        advice = 'Correct the TOML. Text needs quotes, as in `budget = "13k"`, and paths need forward slashes.'
        raise ConfigError(Origin(CONFIG_FILE, number), f"not valid TOML: {cause}", advice, lines[number - 1]) from None
    table = tools.get("py13k", {}) if isinstance(tools, dict) else {}
    for number, line in enumerate(lines, 1):
        if not table and (near := NEAR_MISS.match(line)) and near[0] != "[tool.py13k]":
            advice = "Write it as `[tool.py13k]`."
            raise ConfigError(Origin(CONFIG_FILE, number), "py13k would not read this table", advice, line)
    if not isinstance(table, dict):
        raise locate("py13k", "", lines).error("tool.py13k must be a table", "Start it with the line `[tool.py13k]`.")

    # The format goes first: a newer one may have keys that this version does not know.
    keys = sorted(table, key=lambda key: key != "format")
    settings = {key: checked(key, table[key], locate(key, str(table[key]), lines)) for key in keys}
    tables = (name for name in TABLES if name in settings)
    return Config(settings, {n: read_rules(n, settings[n], lambda key: locate(key, key, lines)) for n in tables})


def read_text(path: Path) -> str:
    try:
        return decode_text(path.read_bytes(), CONFIG_FILE)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ConfigError(Origin(CONFIG_FILE), f"cannot read it: {error.strerror}", "Check its permissions.") from None
    except InputError as error:
        raise ConfigError(error.problem.origin, error.problem.cause, error.problem.advice) from None


def locate(key: str, value: str, lines: list[str]) -> Setting:
    """tomllib keeps no positions, so look for the key from the first table header that could hold it."""
    headers = (at for at, line in enumerate(lines) if re.match(r"""\s*(\[+\s*)?(tool\s*\.\s*)?["']?py13k\b""", line))
    start = next(headers, 0)
    for number, line in enumerate(lines[start:], start + 1):
        if re.search(rf"""(^|[.{{,])\s*["']?{re.escape(key)}["']?\s*[=.\]]""", line.partition("#")[0]):
            return Setting(value, Origin(CONFIG_FILE, number), line)
    return Setting(value, Origin(CONFIG_FILE))


def checked(key: str, value: object, setting: Setting) -> Setting:
    if key not in EXAMPLES:
        guess = "".join(f"Did you mean `{near}`? " for near in difflib.get_close_matches(key.lower(), EXAMPLES, 1))
        raise setting.error(f"[tool.py13k] has no setting `{key}`", f"{guess}The settings are {', '.join(EXAMPLES)}.")
    advice = f"Write it as `{key} = {EXAMPLES[key]}`."
    if key == "format":
        if type(value) is int and value > CONFIG_FORMAT:
            raise setting.error(f"these settings are format {value}, which is for a newer py13k", "Upgrade py13k.")
        if type(value) is not int or value != CONFIG_FORMAT:
            raise setting.error(f"there is no format {value!r}", advice)
    elif key == "budget":
        setting.size()
    elif key in ("include", "exclude", "keep"):
        if not isinstance(value, list) or not all(isinstance(item, str) and item.strip() for item in value):
            raise setting.error(f"`{key}` must be a list of texts, none of them empty", advice)
        for item in value:
            if key == "keep" and not all(word.isidentifier() for word in item.split(".")):
                raise setting.error(f"`{item}` is not a name", advice)
            if key != "keep" and ".." in re.split(r"[\\/]", item):
                raise setting.error(f"`{item}` leads out of the project", "Move those files into the project.")
    elif key in ("safe", "asserts", "cache", "explain_missing"):
        if not isinstance(value, bool):
            raise setting.error(f"`{key}` must be true or false", advice)
    elif key == "startup":
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LONGEST_STARTUP:
            raise setting.error(f"`startup` must be a number of seconds, from 0 to {LONGEST_STARTUP}", advice)
    elif key in TABLES:
        pass  # it has a reader of its own
    elif key == "packer":
        if value not in PACKERS:
            raise setting.error(f"there is no packer `{value}`", f"The packers are {', '.join(PACKERS)}.")
    elif not isinstance(value, str) or not value.strip() or "\0" in value:
        raise setting.error(f"`{key}` must be text, and not empty", advice)
    elif key in ("name", "id") and (NOT_IN_NAMES.search(value) or (key == "id" and not value.strip(". "))):
        raise setting.error(f"`{value}` cannot be the name of a file on every system", advice)
    elif key in ("name", "id"):
        return replace(setting, text=composed(value), value=composed(value))  # it names the folder of players' saves
    return replace(setting, value=value)


def as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
