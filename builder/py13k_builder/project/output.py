"""Put a finished zip in place without ever losing what was there."""

import os
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from py13k_builder.project.atomic import write_atomically
from py13k_builder.project.settings import FIT_FILE, TUNING_FILE, ConfigError
from py13k_builder.project.zips import DAMAGE, is_games_entry, read_zip
from py13k_compressor.problems import InputError, Origin


def check_output(path: Path, typed: str | None, example: str, kind: str, is_ours: Callable[[Path], bool]) -> None:
    """A slip such as `-o main.py` must not cost anyone a file. `typed` is the flag, if it was given."""
    if os.path.isdir(path) or (typed or "").endswith(("/", os.sep)):
        raise ConfigError(Origin(str(path)), "the output is a folder", f"Name a file, such as {path / example}.")
    if os.path.exists(path) and not (path.is_file() and is_ours(path)):
        cause = f"the output would replace a file that is not a {kind}"
        raise ConfigError(Origin(str(path)), cause, "Name another file, or move this one away.")


def is_replaceable(path: Path) -> bool:
    """A packed game, or what is left of one. Any other zip may be the only copy of its files."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except DAMAGE:
        return path.suffix.lower() in (".zip", ".pyz")
    return "__main__.py" in names and all(map(is_games_entry, names))


def is_packed_game(path: Path) -> bool:
    try:
        return path.is_file() and "__main__.py" in read_zip(path)
    except InputError:
        return False


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, whatever happens meanwhile."""
    replace_files({path: data})


def replace_files(files: Mapping[Path, bytes | None]) -> None:
    """`None` removes a file. If any cannot be written, all stay as they were."""
    try:
        write_atomically(files)
    except OSError as error:
        elsewhere = "" if error.filename.endswith((TUNING_FILE, FIT_FILE)) else ", or choose another place with -o"
        advice = f"Check that its folder can be written to and has room{elsewhere}."
        raise InputError(Origin(error.filename), f"cannot write it: {error.strerror}", advice) from None
