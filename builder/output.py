"""Put a finished zip in place without ever losing what was there."""

import os
import uuid
import zipfile
from contextlib import suppress
from pathlib import Path

from compressor.problems import InputError, Origin
from py13k.unshipped.config import ConfigError


def check_output(path: Path) -> None:
    """A slip such as `-o main.py` must not cost anyone a file."""
    if os.path.isdir(path):
        raise ConfigError(Origin(str(path)), "the output is a folder", f"Name a file, such as {path / 'game.zip'}.")
    if os.path.exists(path) and path.suffix.lower() not in (".zip", ".pyz") and not is_replaceable(path):
        raise ConfigError(Origin(str(path)), "the output would replace a file that is not a zip", "Name another file.")


def is_replaceable(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or zipfile.is_zipfile(path))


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
