"""Replace files so that readers see the old one or the new one, whatever happens meanwhile."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_atomically(files: Mapping[Path, bytes | None], *, is_durable: bool = True) -> None:
    """`None` removes a file. All are drafted before any is replaced, so a full or read-only folder changes none."""
    drafts = {path: path.with_name(f".py13k-{os.urandom(16).hex()}.tmp") for path in files}
    try:
        for path, data in files.items():
            if data is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                with drafts[path].open("xb") as file:
                    file.write(data)
                    if is_durable:
                        file.flush()
                        os.fsync(file.fileno())
        for path, data in files.items():
            if data is None:
                path.unlink(missing_ok=True)
            else:
                os.replace(drafts[path], path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
