"""A project's files."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from compressor.text import caseless
from py13k.unshipped.config import CONFIG_FILE


def nearest_project(path: Path) -> Path | None:
    """The nearest folder above `path` that has a pyproject.toml."""
    return next((folder for folder in Path(os.path.abspath(path)).parents if (folder / CONFIG_FILE).is_file()), None)


@dataclass(frozen=True)
class Files:
    """Reads what lies under `root`, and nothing else: a build must not depend on the rest of the disk, or leak it."""

    root: Path

    def read(self, name: str) -> bytes:
        try:
            path = Path(os.path.realpath(self.root / name))
        except ValueError:
            raise OSError(errno.EINVAL, "that is not a file name") from None
        if not path.is_relative_to(os.path.realpath(self.root)):
            raise OSError(errno.EACCES, "it is outside the project")
        if not path.is_file():
            raise OSError(errno.ENOENT, "it is not a file" if path.exists() else "there is no such file")
        return path.read_bytes()

    def read_any_case(self, name: str) -> bytes:
        """As `read`, but failing that in any letter case: models made on Windows and macOS mention files so."""
        try:
            return self.read(name)
        except FileNotFoundError:
            found = Path()
            for word in PurePosixPath(name).parts:
                found /= self.spelling(found, word)
            return self.read(found.as_posix())

    def spelling(self, folder: Path, word: str) -> str:
        """The entry of `folder` that `word` names. macOS also writes accents as separate characters."""
        try:
            entries = sorted(os.listdir(self.root / folder))
        except OSError:
            return word
        return word if word in entries else next((each for each in entries if caseless(each) == caseless(word)), word)
