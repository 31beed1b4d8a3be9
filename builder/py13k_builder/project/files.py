"""A project's files."""

import errno
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from py13k_builder.project.settings import CONFIG_FILE
from py13k_compressor.text import caseless, composed


def nearest_project(path: Path) -> Path | None:
    """The nearest folder above `path` that has a pyproject.toml."""
    return next((folder for folder in Path(os.path.abspath(path)).parents if (folder / CONFIG_FILE).is_file()), None)


@dataclass(frozen=True)
class Files:
    """Reads what lies under `root`, and nothing else: a build must not depend on the rest of the disk, or leak it."""

    root: Path

    def read_exactly(self, name: str) -> bytes:
        try:
            path = Path(os.path.realpath(self.root / name))
        except UnicodeEncodeError:
            raise OSError(errno.EINVAL, "this locale cannot spell its name without PYTHONUTF8=1") from None
        except ValueError:
            raise OSError(errno.EINVAL, "that is not a file name") from None
        if not path.is_relative_to(os.path.realpath(self.root)):
            raise OSError(errno.EACCES, "it is outside the project")
        if not path.is_file():
            raise OSError(errno.ENOENT, "it is not a file" if path.exists() else "there is no such file")
        return path.read_bytes()

    def read(self, name: str) -> bytes:
        """macOS can store an accent as a separate character, which nobody can see, so either way matches."""
        try:
            return self.read_exactly(name)
        except FileNotFoundError:
            found = self.on_disk(name)
            if composed(found) == composed(name):
                return self.read_exactly(found)
            if os.path.isfile(self.root / found):  # Windows and macOS would have read it
                raise OSError(errno.ENOENT, f"letter case matters here, and the file is {found}") from None
            raise

    def read_any_case(self, name: str) -> bytes:
        """As `read`, but failing that in any letter case: models made on Windows and macOS mention files so."""
        try:
            return self.read_exactly(name)
        except FileNotFoundError:
            return self.read_exactly(self.on_disk(name))

    def digest(self, name: str) -> bytes | str:
        """Of what `read_any_case` gives, or why it fails."""
        try:
            return hashlib.sha256(self.read_any_case(name)).digest()
        except OSError as error:
            return str(error)

    def on_disk(self, name: str) -> str:
        found = Path()
        for word in PurePosixPath(name).parts:
            found /= self.spelling(found, word)
        return found.as_posix()

    def spelling(self, folder: Path, word: str) -> str:
        """The entry of `folder` that is most like `word`."""
        try:
            entries = sorted(os.listdir(self.root / folder))
        except OSError:
            return word
        return next((each for form in (str, composed, caseless) for each in entries if form(each) == form(word)), word)
