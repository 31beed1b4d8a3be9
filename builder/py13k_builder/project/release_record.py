"""The record that `release` leaves in its folder, by which its files are told from anyone else's."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from py13k_builder.project.settings import NOT_IN_NAMES, ConfigError
from py13k_builder.project.stored import read_stored
from py13k_compressor.problems import Origin

RECORD_FILE, FORMAT = ".py13k-release.json", 1
START_AGAIN = "Move its folder away, and release again."
LARGEST_TO_READ = 2**22


@dataclass(frozen=True)
class Record:
    """`zip` is the SHA-256 of the game's zip, and `files` has that of each file that was written, by name."""

    name: str
    zip: str
    files: Mapping[str, str]

    def text(self) -> bytes:
        return json.dumps({"format": FORMAT} | asdict(self), indent=2, sort_keys=True).encode() + b"\n"

    def is_unchanged(self, path: Path) -> bool:
        return path.is_file() and not path.is_symlink() and digest(path.read_bytes()) == self.files.get(path.name)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_record(folder: Path) -> Record | None:
    file = str(folder / RECORD_FILE)
    match read_stored(Path(), file, FORMAT, "release", START_AGAIN):
        case None:
            return None
        case {"name": str(name), "zip": str(digest), "files": dict(files)}:
            if not any(NOT_IN_NAMES.search(each) or not each.strip(".") for each in files):
                return Record(name, digest, files)
    raise ConfigError(Origin(file), "this record of a release is damaged", START_AGAIN)


def released_names(folder: Path) -> frozenset[str]:
    """They are no part of the game, whatever its code could open. One that has been edited is the developer's own.

    An archive goes by its name, since every build would otherwise have to read it.
    """
    if not (record := os.path.isfile(folder / RECORD_FILE) and read_record(folder)):
        return frozenset()
    paths = (folder / name for name in record.files if os.path.isfile(folder / name))
    ours = (path.name for path in paths if path.stat().st_size > LARGEST_TO_READ or record.is_unchanged(path))
    return frozenset([RECORD_FILE, *ours])
