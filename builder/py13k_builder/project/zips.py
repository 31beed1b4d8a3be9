"""Read a zip back."""

import lzma
import os
import zipfile
import zipimport
import zlib
from pathlib import Path

from py13k_compressor.problems import InputError, Origin

DAMAGE: tuple[type[Exception], ...] = (zipfile.BadZipFile, zipimport.ZipImportError, zlib.error, lzma.LZMAError)
DAMAGE += (EOFError, MemoryError, OSError, RuntimeError, ValueError)


def read_zip(path: Path) -> list[str]:
    """The names in a zip, once all of it has been read back. A file that was cut short would pass any budget."""
    origin, advice = Origin(str(path)), "Make it with `py13k build`."
    try:
        file = path.open("rb")
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else error.strerror
        raise InputError(origin, f"cannot read it: {cause}", advice) from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            if damaged := archive.testzip():
                raise InputError(origin, f"the zip is damaged, in {damaged}", advice)
            names = archive.namelist()
        if not names or "" in names:
            raise InputError(origin, "the zip is empty, or its list of files is damaged", advice)
        read_as_python_does(path, [name for name in names if is_games_entry(name)])
    except DAMAGE:
        raise InputError(origin, "this is not a zip, or it is damaged", advice) from None
    return names


def read_as_python_does(path: Path, names: list[str]) -> None:
    """zipfile forgives some wrong lengths that stop `python game.zip`."""
    importer = zipimport.zipimporter(os.fspath(path))
    importer.invalidate_caches()  # it may remember an earlier file of this name
    for name in names:
        importer.get_data(name)


def is_games_entry(name: str) -> bool:
    """The only other entry that a build writes holds the data files, and its name is one letter."""
    return name == "__main__.py" or len(name) == 1
