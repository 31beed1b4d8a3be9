"""A project's files."""

import errno
import os
from dataclasses import dataclass
from pathlib import Path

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
