"""A project's `.py13k_cache` folder: what is pleasant to remember, and safe to lose.

It is hidden, so it never goes into a zip, and it has its own .gitignore. No failure to read or write it is an error.
"""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.atomic import write_atomically

CACHE_FOLDER = ".py13k_cache"
IGNORE_ALL = b"# Made by py13k. This folder is safe to delete.\n*\n"
ENTRY_NAME = re.compile(r"[0-9a-f]{64}")
MOST_ENTRIES, MOST_BYTES = 2048, 64 * 2**20


@dataclass(frozen=True)
class Cache:
    """An entry is named for the SHA-256 of its key. Its first line is that of its key and content together."""

    root: Path

    @property
    def folder(self) -> Path:
        return self.root / CACHE_FOLDER

    def get(self, key: str) -> bytes | None:
        path = self.folder / digest(key)
        with suppress(OSError):
            if path.is_file():
                seal, _, content = path.read_bytes().partition(b"\n")
                if seal == digest(key, content).encode():
                    with suppress(OSError):
                        os.utime(path)
                    return content
        return None

    def put(self, key: str, content: bytes) -> None:
        ignore = self.folder / ".gitignore"
        with suppress(OSError):
            if not self.folder.is_symlink():
                if not ignore.is_file():
                    write_atomically({ignore: IGNORE_ALL}, is_durable=False)
                sealed = digest(key, content).encode() + b"\n" + content
                write_atomically({self.folder / digest(key): sealed}, is_durable=False)
                if len(sealed) * MOST_ENTRIES > MOST_BYTES or len(os.listdir(self.folder)) > MOST_ENTRIES + 1:
                    self.prune()

    def prune(self) -> None:
        """The entries that have gone unused longest make room, and enough that this is seldom needed."""
        with os.scandir(self.folder) as listing:
            entries = {entry.path: entry.stat() for entry in listing if ENTRY_NAME.fullmatch(entry.name)}
        size = 0
        for place, path in enumerate(sorted(entries, key=lambda path: -entries[path].st_mtime_ns)):
            size += entries[path].st_size
            if place >= MOST_ENTRIES - MOST_ENTRIES // 4 or size > MOST_BYTES:
                Path(path).unlink(missing_ok=True)


def digest(key: str, content: bytes = b"") -> str:
    return hashlib.sha256(ascii(key).encode() + content).hexdigest()
