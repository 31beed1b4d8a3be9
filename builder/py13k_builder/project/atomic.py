"""Replace files so that readers see the old one or the new one, whatever happens meanwhile.

Every file is written to a hidden draft beside it, flushed to the disk, and then renamed.

- The build is killed: each file is the old one or the new one, whole. A hidden `.py13k-*.tmp` may be left, and is safe
  to delete.
- Two builds run at once: both succeed, and the later one's zip stays.
- The disk is full, or a folder is read-only: exit code 3. The zip, the tuning and the saved choice are as they were.
- Two runs of `tune` overlap: the later saves only if it beats what the earlier saved.

`--fit` drafts both its files before it renames either. A kill between the two renames leaves the new choice beside the
last zip, and `build` brings the zip up to date. These cases are tested on Linux.
"""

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
