"""The files that one run has created, changed or deleted, under names that are the same for a source and its zip.

saves/1.json    in the game's folder: the project's copy, or the one that the zip unpacks into
../saves.json   beside that folder
~/.best         in the home folder
"""

import hashlib
import io
import marshal
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from py13k_builder.bundle.boot.unpacker import DECODED, RECORD
from py13k_builder.project.cache import CACHE_FOLDER
from py13k_builder.tools.verify.pickles import pickled_text
from py13k_builder.tools.verify.scrub import Line, Scrubber
from py13k_builder.tools.verify.stage import SourceGame, Stage
from py13k_compressor.pack.mix import CACHE_PREFIX

LOCK = "~/.py13k/.lock"
UNPACKED = re.compile(re.escape(f"~/{CACHE_PREFIX}") + "(song-)?[0-9a-f]{2}")
LARGEST_READ = 16 * 2**20
# Folders that Python, py13k, graphics drivers and the desktop fill on their own account.
NOT_THE_GAMES = (
    "__pycache__",
    CACHE_FOLDER,
    "~/tmp",
    "~/.cache/mesa_shader_cache*",
    "~/.cache/radv_builtin_shaders",
    "~/.cache/nvidia",
    "~/.cache/fontconfig",
    "~/.config/pulse",
    "~/.dbus",
    "~/.nv",
    "~/AppData/Local/AMD",
    "~/AppData/Local/D3DSCache",
    "~/AppData/Local/NVIDIA*",
    "~/AppData/LocalLow/Intel",
    "~/Library/Caches/com.apple.*",
    "~/Library/Saved Application State",
)

Content = list[Line] | bytes | None
"""Scrubbed text, or any other data, or no file."""


@dataclass(frozen=True)
class File:
    """`was_there` is about the start of the run. If the run only added to the file's end, `added` is that part."""

    content: Content
    was_there: bool
    added: Content = None


class Written:
    def __init__(self, stage: Stage, scrubber: Scrubber) -> None:
        """Made before the game starts."""
        self.stage, self.scrubber = stage, scrubber
        self.at_start = dict(self.stamps())

    def stamps(self) -> Iterator[tuple[str, tuple[int, int]]]:
        root, home = self.stage.root, self.stage.home
        for top, prefix in (root, ""), (root.parent, "../"), (home, "~/"):
            for folder, inner, files in os.walk(top):
                base = prefix + "".join(f"{part}/" for part in Path(folder).relative_to(top).parts)
                inner[:] = [
                    name for name in inner if is_games(base + name) and Path(folder, name) not in (root, root.parent)
                ]
                for name in files:
                    with suppress(OSError):  # a broken link, or a thread has just removed it
                        status = os.stat(os.path.join(folder, name))
                        yield base + name, (status.st_size, status.st_mtime_ns)

    def shipped(self) -> dict[str, bytes]:
        """A zip's files appear after it has started, and its own record tells what they were."""
        try:
            record = dict(marshal.loads((self.stage.root / RECORD).read_bytes()))
            return {name: content for name, content in record.items() if content is not None}
        except (OSError, EOFError, ValueError, TypeError):
            return {}

    def names(self) -> set[str]:
        now, shipped = dict(self.stamps()), self.shipped()
        names = {name for name in now | self.at_start if now.get(name) != self.at_start.get(name)}
        changed = {name for name, data in shipped.items() if read(self.path(name)) != summary(data)}
        return {name for name in names - {RECORD, DECODED, LOCK, *shipped} if not UNPACKED.fullmatch(name)} | changed

    def path(self, name: str) -> Path:
        if name.startswith("~/"):
            return self.stage.home / name.removeprefix("~/")
        return Path(os.path.normpath(self.stage.root / name))

    def files(self, names: set[str]) -> dict[str, File]:
        before = {*self.at_start, *self.shipped()}
        return {name: self.file(name, name in before) for name in names}

    def file(self, name: str, was_there: bool) -> File:
        data, game = read(self.path(name)), self.stage.game
        original = read(game.project.root / name) if was_there and isinstance(game, SourceGame) else None
        added = data.removeprefix(original) if data and original and data.startswith(original) else None
        return File(self.content(data), was_there, self.content(added or None))

    def content(self, data: bytes | None) -> Content:
        if data is None:
            return None
        text = pickled_text(data)
        if text is None and b"\0" in data:
            return data
        text = data.decode(errors="backslashreplace") if text is None else text
        return self.scrubber.scrub(map(Line, io.StringIO(text, newline="\n")))


def is_games(name: str) -> bool:
    return not any(map(PurePosixPath(name).match, NOT_THE_GAMES))


def read(path: Path) -> bytes | None:
    try:
        return summary(path.read_bytes()) if path.is_file() else None
    except OSError:
        return None


def summary(data: bytes) -> bytes:
    """A large file is held only as its size and hash."""
    if len(data) <= LARGEST_READ:
        return data
    return f"{len(data):,} bytes with the SHA-256 {hashlib.sha256(data).hexdigest()}".encode()
