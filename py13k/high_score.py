"""A best score, for fewer bytes than a `Save`.

Each new record is added to the file as a line, so neither a crash nor a second copy of the game can lose an older one.
"""

import os
from contextlib import suppress


def load_best(path: str) -> int:
    with suppress(OSError, ValueError), open(os.path.expanduser(path), "rb") as file:
        return max(int(word) for word in file.read().split() if word.isdigit() and len(word) < 10)
    return 0


def save_best(path: str, score: int) -> None:
    """Where the file cannot be written, the game goes on without it."""
    with suppress(OSError), open(os.path.expanduser(path), "a") as file:
        file.write(f"\n{score:d}")
