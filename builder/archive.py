"""Write a game's zip, and read one back."""

import lzma
import struct
import zipfile
import zlib
from pathlib import Path

from compressor.pack.packed import Packed
from compressor.problems import InputError, Origin

ENTRY_NAME = b"__main__.py"
ZIP_VERSION = 20
DEFLATED = 8
MIDNIGHT, FIRST_OF_JANUARY_1980 = 0, 0x21


def write_zip(packed: Packed) -> bytes:
    """The smallest zip that Python runs: one entry, no extra fields, and a fixed date.

    zipfile cannot be used to write it, because it does not accept a stream that is already deflated.
    """
    sizes = zlib.crc32(packed.payload), len(packed.stream), len(packed.payload), len(ENTRY_NAME), 0
    entry = struct.pack("<5H3I2H", ZIP_VERSION, 0, DEFLATED, MIDNIGHT, FIRST_OF_JANUARY_1980, *sizes)
    body = b"PK\3\4" + entry + ENTRY_NAME + packed.stream
    directory = b"PK\1\2" + struct.pack("<H", ZIP_VERSION) + entry + struct.pack("<3H2I", 0, 0, 0, 0, 0) + ENTRY_NAME
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, len(directory), len(body), 0)
    return body + directory + end


def read_zip(path: Path) -> list[str]:
    """The names in a zip, once all of it has been read back. A file that was cut short would pass any budget."""
    origin, advice = Origin(str(path)), "Make it with `py13k build`."
    try:
        with zipfile.ZipFile(path) as archive:
            if damaged := archive.testzip():
                raise InputError(origin, f"the zip is damaged, in {damaged}", advice)
            return archive.namelist()
    except OSError as error:
        raise InputError(origin, f"cannot read it: {error.strerror or error}", advice) from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError):
        raise InputError(origin, "this is not a zip, or it is damaged", advice) from None
