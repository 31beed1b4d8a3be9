"""Replace files so that readers see the old one or the new one, whatever happens meanwhile."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = re.compile(r"\.py13k-[0-9a-f]{32}\.tmp")
MOST_DRAFTS = 100


def write_atomically(files: Mapping[Path, bytes | None]) -> None:
    """`None` removes a file. All are drafted before any is replaced, so a full or read-only folder changes none.

    A killed process leaves its draft, and nothing portable tells that from a live one. So every writer first clears all
    drafts from the folder, and one whose draft is taken writes it again. An OSError names the file, not its draft.
    """
    for folder in {path.parent for path in files}:
        clear_drafts(folder)
    drafts = {path: path.with_name(f".py13k-{os.urandom(16).hex()}.tmp") for path in files}
    try:
        for path, data in files.items():
            if data is not None:
                with blamed_on(path):
                    write_draft(drafts[path], data)
        for path, data in files.items():
            with blamed_on(path):
                if data is None:
                    path.unlink(missing_ok=True)
                else:
                    put_in_place(drafts[path], path, data)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def clear_drafts(folder: Path) -> None:
    with suppress(OSError):
        for name in filter(DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                (folder / name).unlink()


def write_draft(draft: Path, data: bytes) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def put_in_place(draft: Path, path: Path, data: bytes) -> None:
    for _ in range(MOST_DRAFTS):
        with suppress(FileNotFoundError):
            return os.replace(draft, path)
        write_draft(draft, data)
    return os.replace(draft, path)


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
