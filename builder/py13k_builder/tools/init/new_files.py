"""Write a set of new files: all of them or none, and never over one that exists."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from py13k_builder.project.settings import ConfigError
from py13k_compressor.problems import InputError, Origin

ADVICE = "Choose a new or empty folder."


def write_new_files(folder: Path, files: dict[str, bytes]) -> None:
    """Of two that race for a folder, the one that creates the first file wins."""
    for name in files:
        check_free(folder / name)
    with ExitStack() as undo:
        try:
            for name, data in files.items():
                make_folders((folder / name).parent, undo)
                # Something may have appeared since the look above. Mode `x` refuses it, and follows no link.
                with (folder / name).open("xb") as file:
                    undo.callback(take_back, folder / name, data)
                    file.write(data)
        except FileExistsError as error:
            raise in_the_way(Path(error.filename)) from None
        except OSError as error:
            cause = f"cannot write there: {error.strerror}"
            advice = "Nothing was written. Check that the folder can be written to and has room, or choose another."
            raise InputError(Origin(str(error.filename or folder)), cause, advice) from None
        undo.pop_all()


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise in_the_way(path)
    for parent in path.parents:
        if os.path.lexists(parent) and not os.path.isdir(parent):
            raise ConfigError(Origin(str(parent)), "this is not a folder", ADVICE)


def in_the_way(path: Path) -> ConfigError:
    return ConfigError(Origin(str(path)), "this file exists, so nothing was written", ADVICE)


def make_folders(path: Path, undo: ExitStack) -> None:
    for folder in *reversed(path.parents), path:
        if not os.path.isdir(folder):
            folder.mkdir(exist_ok=True)
            undo.callback(remove_if_empty, folder)


def take_back(path: Path, data: bytes) -> None:
    """A file that someone has changed meanwhile is theirs."""
    with suppress(OSError):
        if data.startswith(path.read_bytes()):
            path.unlink()


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
