"""Text files, however an editor saved them."""

import codecs
import posixpath
import re
import unicodedata
from collections.abc import Callable

from compressor.problems import InputError, Origin

Reader = Callable[[str], bytes]
"""Gives the bytes of a file named by a path with forward slashes, or raises OSError."""

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
DOS_END_OF_FILE = "\x1a"


def decode_text(data: bytes, file: str) -> str:
    """The file's text with `\\n` line ends. Without a byte-order mark it is UTF-8, or else Windows-1252."""
    encoding = next((name for marks, name in ENCODINGS if data.startswith(marks)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.rstrip(DOS_END_OF_FILE)
    if re.search(r"[\x00-\x08]", text):
        raise InputError(Origin(file), "this is not a text file", "Save or export it again, as UTF-8 text.")
    return re.sub(r"\r*\n|\r", "\n", text)


def beside(file: str, path: str) -> str:
    """The file that `path` names when `file` mentions it."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path.replace("\\", "/")))


def caseless(name: str) -> str:
    """The same for names that differ only in letter case, or in how their accents are encoded."""
    return unicodedata.normalize("NFD", name).casefold()
