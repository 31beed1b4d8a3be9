"""Tell whether files have changed, as git does: by their stamps, and by content where a stamp is too new to trust."""

import hashlib
import os
import time
from collections.abc import Collection, Iterable
from pathlib import Path

from py13k_builder.project.tool_folders import ENDINGS, ENVIRONMENT_MARKS

COARSEST_CLOCK = 3 * 10**9  # nanoseconds: two saves this close may get one time
MOST_FILES, LARGEST_TO_READ = 20_000, 2**24


def lately() -> int:
    return time.time_ns() - COARSEST_CLOCK


def stamp(path: str, since: int | None) -> object:
    try:
        status = os.stat(path)
        marks = status.st_size, status.st_mode, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
        is_new = since and since < status.st_mtime_ns and status.st_size < LARGEST_TO_READ and os.path.isfile(path)
        return marks, is_new and hashlib.sha256(Path(path).read_bytes()).digest()
    except (OSError, ValueError):
        return None


def file_stamps(paths: Iterable[str], since: int) -> list[object]:
    return [stamp(path, since) for path in paths]


def tree_stamp(
    root: Path, since: int | None = None, hidden: Collection[str] = (), skipped: Path | None = None
) -> bytes:
    """Of all under `root`, but tools' folders, and hidden ones other than these. Too large a tree never matches.

    The file `skipped` and the folders that lead to it count for nothing, so that a build does not outdate itself.
    """
    found: list[object] = []
    folders, on_the_way = [str(root)], set(map(str, skipped.parents if skipped else ()))
    for folder in folders:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            found.append((folder, stamp(folder, since)))
            continue
        if folder != str(root) and any(entry.name in ENVIRONMENT_MARKS for entry in entries):
            continue
        if folder not in on_the_way:
            found.append(folder)
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                found += [(entry.path, stamp(entry.path, since))] if entry.path != str(skipped) else []
            elif not entry.name.endswith(ENDINGS) and (entry.name in hidden or not entry.name.startswith(".")):
                folders.append(entry.path)
        if len(found) + len(folders) > MOST_FILES:
            return os.urandom(16)
    return hashlib.sha256(ascii(found).encode()).digest()
