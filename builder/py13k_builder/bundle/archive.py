"""Write a game's zip."""

import struct
import zlib

from py13k_builder.bundle.boot.unpacker import BUNDLE
from py13k_builder.bundle.data_entry import Bundle
from py13k_compressor.pack.packed import Packed

ENTRY_NAME = b"__main__.py"
ZIP_VERSION = 20
STORED, DEFLATED = 0, 8
MIDNIGHT, FIRST_OF_JANUARY_1980 = 0, 0x21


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
