"""Write a game's zip, and read one back."""

import lzma
import os
import struct
import zipfile
import zipimport
import zlib
from pathlib import Path

from py13k_compressor.pack.packed import Packed
from py13k_compressor.problems import InputError, Origin

from py13k_builder.bundle.boot.unpacker import BUNDLE
from py13k_builder.bundle.data_entry import Bundle

ENTRY_NAME = b"__main__.py"
ZIP_VERSION = 20
STORED, DEFLATED = 0, 8
MIDNIGHT, FIRST_OF_JANUARY_1980 = 0, 0x21
DAMAGE: tuple[type[Exception], ...] = (zipfile.BadZipFile, zipimport.ZipImportError, zlib.error, lzma.LZMAError)
DAMAGE += (EOFError, MemoryError, OSError, RuntimeError, ValueError)


def write_zip(packed: Packed, bundle: Bundle | None = None) -> bytes:
    """The smallest zip that Python runs: no extra fields, a fixed date, and a second entry only for data files.

    zipfile cannot be used to write it, because it does not accept a stream that is already deflated.
    """
    entries: list[tuple[bytes, bytes, bytes | None]] = [(ENTRY_NAME, packed.payload, packed.stream)]
    entries += [(BUNDLE.encode(), bundle.content, bundle.deflated)] if bundle else []
    body = directory = b""
    for name, content, deflated in entries:
        method, stored = (STORED, content) if deflated is None else (DEFLATED, deflated)
        sizes = zlib.crc32(content), len(stored), len(content), len(name), 0
        entry = struct.pack("<5H3I2H", ZIP_VERSION, 0, method, MIDNIGHT, FIRST_OF_JANUARY_1980, *sizes)
        place = struct.pack("<3H2I", 0, 0, 0, 0, len(body))
        directory += b"PK\1\2" + struct.pack("<H", ZIP_VERSION) + entry + place + name
        body += b"PK\3\4" + entry + name + stored
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, len(entries), len(entries), len(directory), len(body), 0)
    return body + directory + end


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
        read_as_python_does(path, [name for name in names if name in (ENTRY_NAME.decode(), BUNDLE)])
    except DAMAGE:
        raise InputError(origin, "this is not a zip, or it is damaged", advice) from None
    return names


def read_as_python_does(path: Path, names: list[str]) -> None:
    """zipfile forgives some wrong lengths that stop `python game.zip`."""
    importer = zipimport.zipimporter(os.fspath(path))
    importer.invalidate_caches()  # it may remember an earlier file of this name
    for name in names:
        importer.get_data(name)
