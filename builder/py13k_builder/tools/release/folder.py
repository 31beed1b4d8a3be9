"""Put a release in its folder, and replace nothing there that an earlier one did not write."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from py13k_builder.project.output import is_packed_game, is_replaceable, replace_files
from py13k_builder.project.release_record import RECORD_FILE, Record, digest, read_record
from py13k_builder.project.settings import ConfigError
from py13k_builder.tools.release.names import Names
from py13k_compressor.problems import InputError, Origin

OTHER_FOLDER = "choose another folder with -o"


class ReleaseFolder:
    def __init__(self, path: Path, names: Names) -> None:
        self.path, self.names = path, names
        if blocker := next(
            (each for each in (path, *path.parents) if os.path.lexists(each) and not each.is_dir()), None
        ):
            raise ConfigError(Origin(str(blocker)), "this is not a folder", f"Move it away, or {OTHER_FOLDER}.")
        self.record = read_record(path) or Record(names.game, "", {})
        if self.record.name != names.game and self.unchanged():
            cause = f"this folder holds the release of another game, {self.record.name}"
            raise ConfigError(Origin(str(path)), cause, f"Move it away, or {OTHER_FOLDER}.")

    def is_unchanged(self, name: str) -> bool:
        return self.record.is_unchanged(self.path / name)

    def unchanged(self) -> list[str]:
        return [name for name in self.record.files if self.is_unchanged(name)]

    def check(self, names: Iterable[str], contents: Mapping[str, bytes] = {}) -> None:
        """A packed game is replaced, as `build` would."""
        for name in names:
            path = self.path / name
            if not os.path.lexists(path) or self.is_unchanged(name):
                continue
            if name == self.names.zip and is_packed_game(path) and is_replaceable(path):
                continue
            if path.is_file() and path.read_bytes() == contents.get(name):
                continue
            whose = "has been changed since it was released" if name in self.record.files else "is not from a release"
            cause = f"the release would replace this file, which {whose}"
            raise ConfigError(Origin(str(path)), cause, f"Move it away, or {OTHER_FOLDER}.")

    def kept(self, archive: bytes) -> list[str]:
        """The earlier files that are of this very zip, such as another system's archive."""
        return self.unchanged() if self.record.zip == digest(archive) else []

    def earlier(self, archive: bytes, names: Iterable[str]) -> dict[str, bytes]:
        """These files of the release that is here, which must be of this very zip."""
        advice = "Run `py13k release` on this version of the game first, and bring its whole folder here."
        if self.record.zip != digest(archive):
            cause = "the release here is of another zip" if self.record.zip else f"there is no {RECORD_FILE} here"
            raise InputError(Origin(str(self.path)), cause, advice)
        for name in names:
            if not self.is_unchanged(name):
                raise InputError(Origin(str(self.path / name)), "this file is missing, or has been changed", advice)
        return {name: (self.path / name).read_bytes() for name in names}

    def write(self, archive: bytes, files: Mapping[str, bytes], executables: Iterable[str]) -> list[str]:
        """It gives the files that it removed: those of an older zip, which must not be uploaded with this one."""
        self.check(files, files)
        kept = {name: self.record.files[name] for name in self.kept(archive)}
        stale = [name for name in self.unchanged() if name not in files and name not in kept]
        record = Record(self.names.game, digest(archive), kept | {name: digest(data) for name, data in files.items()})
        changes = {**files, **dict.fromkeys(stale), RECORD_FILE: record.text()}
        replace_files({self.path / name: data for name, data in changes.items()})
        for path in (self.path / name for name in executables if name in files):
            path.chmod((mode := path.stat().st_mode) | (mode & 0o444) >> 2)
        return stale
