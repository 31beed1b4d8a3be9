"""Write down what the player would hear. A sound is known by its samples, and music by its file's bytes."""

import json
import os
import zlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Audio:
    """`file` is only shown: it is no part of what is compared."""

    content: str
    file: str = ""


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def file_name(file: object) -> str:
    """Nothing for a buffer or an open file."""
    return os.path.basename(os.fsdecode(file)) if isinstance(file, str | os.PathLike) else ""


class SoundLog:
    def __init__(self, path: str | None) -> None:
        """Each line goes to `path` at once. A recording has none."""
        self.file = open(path, "ab", buffering=0) if path else None  # noqa: SIM115

    def note(self, verb: str, audio: Audio, **details: object) -> None:
        if self.file:
            told = [f"{verb} {audio.content}", *(f"{name}={value}" for name, value in details.items() if value)]
            self.file.write(json.dumps([", ".join(told), audio.file]).encode() + b"\n")
