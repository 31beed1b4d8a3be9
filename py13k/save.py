"""A player's progress, in a file with a version. It is JSON: `{"version": 1, "data": ...}`."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from time import time_ns
from typing import Any


class Save:
    """`migrate(data, version)` turns the data of that older version into the next one's.

    `problem` says why the last `load` gave its default although there is a file, and is otherwise empty:

    - `damaged`: it is no save. The next `store` renames it, to end in `.aside-` and a time.
    - `newer`, or `older` with no `migrate`: it is another version's.
    - `unreadable`: the system would not open it.
    """

    def __init__(self, path: str, version: int = 1, migrate: Callable[[Any, int], Any] | None = None) -> None:
        self.path = os.path.expanduser(path)
        self.version = version
        self.migrate = migrate
        self.problem = ""

    def load(self, default: Any = None) -> Any:
        """What was stored, brought up to this version. It never changes the file."""
        self.problem, version, data = self._read()
        if version is None:
            return default
        while self.migrate and version < self.version:
            data = self.migrate(data, version)
            version += 1
        return data

    def store(self, data: Any) -> bool:
        """Gives whether it was written. Whenever the game is cut off, the file is the old one or the new one, whole."""
        text = json.dumps({"version": self.version, "data": data})
        # Another copy of the game may have written since the load, and a file that would not open then may open now.
        problem = self._read()[0]
        if {problem, self.problem} - {"", "damaged"}:
            return False
        draft = f"{self.path}.draft-{os.getpid():d}"
        with suppress(OSError):
            os.makedirs(os.path.dirname(os.path.abspath(self.path)), exist_ok=True)
            with open(draft, "w") as file:
                file.write(text)
                file.flush()
                os.fsync(file)
            if problem:
                os.rename(self.path, f"{self.path}.aside-{time_ns():d}")
            os.replace(draft, self.path)
            return True
        with suppress(OSError):
            os.remove(draft)
        return False

    def _read(self) -> tuple[str, int | None, Any]:
        """The problem, the version and the data. With a problem or no file, the version is None."""
        try:
            with open(self.path, "rb") as file:
                saved = json.load(file)
            version = saved["version"]
            if version > self.version:
                return "newer", None, None
            if version < self.version and not self.migrate:
                return "older", None, None
            return "", version, saved["data"]
        except FileNotFoundError:
            return "", None, None
        except OSError:
            return "unreadable", None, None
        except (ValueError, LookupError, TypeError, RecursionError):
            return "damaged", None, None
