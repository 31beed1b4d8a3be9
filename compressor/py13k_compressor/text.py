"""Text files, however an editor saved them."""

import math
import posixpath
import re
import unicodedata
from collections.abc import Callable

from charset_normalizer import from_bytes

from py13k_compressor.problems import InputError, Origin

Reader = Callable[[str], bytes]
"""Gives the bytes of a file named by a path with forward slashes, or raises OSError."""

# Latin-1 takes any bytes, so that a comment in another code page, such as Shift-JIS, does no harm.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
DOS_END_OF_FILE = "\x1a"


def as_text(data: bytes) -> str:
    """The reading that is most nearly ASCII, as code is. `best()` is tuned for prose, and misreads short UTF-8."""
    readings = from_bytes(data, steps=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    return max(map(str, readings), key=ascii_share)


def ascii_share(text: str) -> float:
    """Zeros count heavily against it: they are what UTF-16 looks like in any other encoding."""
    return (len(text.encode("ascii", "ignore")) - 8 * text.count("\0")) / max(len(text), 1)


def decode_text(data: bytes, file: str) -> str:
    """The file's text with `\\n` line ends."""
    text = as_text(data).lstrip("\ufeff").rstrip(DOS_END_OF_FILE)  # a conversion can leave a second mark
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
