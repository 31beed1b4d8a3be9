"""Messages between `run --watch` and a game, through a file that one adds to and the other reads.

Unlike a pipe, this is the same on every system, leaves the game its standard streams, and never blocks. A message is
also there to be read before anything that its writer did next can be noticed.
"""

import json
import os
from typing import Any

Message = list[Any]


class Journal:
    def __init__(self, path: str) -> None:
        self.file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o600)
        self.unfinished = b""

    def write(self, *message: object) -> None:
        os.write(self.file, json.dumps(message).encode() + b"\n")

    def read(self) -> list[Message]:
        """Those that are new."""
        while data := os.read(self.file, 1 << 16):
            self.unfinished += data
        *lines, self.unfinished = self.unfinished.split(b"\n")
        return [json.loads(line) for line in lines]

    def close(self) -> None:
        os.close(self.file)
