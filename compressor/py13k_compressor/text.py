"""Text files, however an editor saved them."""

import codecs
import posixpath
import re
import unicodedata
from collections.abc import Callable

from py13k_compressor.problems import InputError, Origin

Reader = Callable[[str], bytes]
"""Gives the bytes of a file named by a path with forward slashes, or raises OSError."""

# UTF-32 comes first, because its little-endian mark begins with UTF-16's. UTF-16 with no mark shows by its zeros.
ENCODINGS = (
    (rb"\xff\xfe\0\0|\0\0\xfe\xff", "utf-32"),
    (rb"\xff\xfe|\xfe\xff", "utf-16"),
    (rb"([\t-~]\0){2}", "utf-16-le"),
    (rb"(\0[\t-~]){2}", "utf-16-be"),
)
DOS_END_OF_FILE = "\x1a"


def decode_text(data: bytes, file: str) -> str:
    """The file's text with `\\n` line ends. Unless it shows otherwise it is UTF-8, or else Windows-1252."""
    encoding = next((name for opening, name in ENCODINGS if re.match(opening, data)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.lstrip("\ufeff").rstrip(DOS_END_OF_FILE)  # a conversion can leave a second mark
    if re.search(r"[\x00-\x08]", text):
        raise InputError(Origin(file), "this is not a text file", "Save or export it again, as UTF-8 text.")
    return re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n") if "\r" in text else text


def beside(file: str, path: str) -> str:
    """The file that `path` names when `file` mentions it."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path.replace("\\", "/")))


def composed(name: str) -> str:
    """The same for names that differ only in how their accents are encoded."""
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    """The same for names that differ only in letter case, or in how their accents are encoded."""
    return unicodedata.normalize("NFD", name).casefold()
