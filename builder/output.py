"""Put a finished zip in place without ever losing what was there."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

from builder.archive import read_zip
from compressor.problems import InputError, Origin
from py13k.unshipped.config import ConfigError


def check_output(path: Path, typed: str | None) -> None:
    """A slip such as `-o main.py` must not cost anyone a file. `typed` is the flag, if it was given."""
    if os.path.isdir(path) or (typed or "").endswith(("/", os.sep)):
        raise ConfigError(Origin(str(path)), "the output is a folder", f"Name a file, such as {path / 'game.zip'}.")
    if os.path.exists(path) and path.suffix.lower() not in (".zip", ".pyz") and not is_packed_game(path):
        raise ConfigError(Origin(str(path)), "the output would replace a file that is not a game", "Name another file.")


def is_packed_game(path: Path) -> bool:
    try:
        return path.is_file() and "__main__.py" in read_zip(path)
    except InputError:
        return False


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, whatever happens meanwhile."""
    draft = path.with_name(f".py13k-{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        advice = "Check that its folder can be written to and has room, or choose another place with -o."
        raise InputError(Origin(str(path)), f"cannot write it: {error.strerror}", advice) from None
    finally:
        with suppress(OSError):
            draft.unlink()
