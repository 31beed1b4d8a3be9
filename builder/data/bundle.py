"""Compress the data files that are too large, or too little like text, to go in with the code."""

import lzma
import marshal
import zlib
from dataclasses import dataclass

from compressor.pack.deflate import deflate

MOST_TEXT = 16 * 1024
MARSHAL_VERSION = 2  # the last that writes equal values as equal bytes
ZOPFLI_LIMIT = 100 * 1024
LZMA_CODE = 20  # about what it costs the unpacker to use lzma


@dataclass(frozen=True)
class Bundle:
    """`content` is the zip's second entry. `deflated` is its deflate stream, or None if it is lzma, and so stored."""

    content: bytes
    deflated: bytes | None
    shares: dict[str, float]


def split_texts(files: dict[str, bytes]) -> tuple[dict[str, str], dict[str, bytes]]:
    """Small texts compress best among the code. Gives those, and the other files."""
    texts: dict[str, str] = {}
    room = MOST_TEXT
    for name, data in sorted(files.items(), key=lambda item: len(item[1])):
        if len(data) <= room and data.isascii() and b"\0" not in data:
            texts[name] = data.decode()
            room -= len(data)
    return dict(sorted(texts.items())), {name: data for name, data in files.items() if name not in texts}


def bundle(files: dict[str, bytes], *, allow_lzma: bool, fast: bool) -> Bundle:
    """Files of a kind go side by side. Each is charged in proportion to its size when deflated alone."""
    ordered = dict(sorted(files.items(), key=lambda item: (item[0].rpartition(".")[2], item[0])))
    content = marshal.dumps(ordered, MARSHAL_VERSION)
    if fast or len(content) > ZOPFLI_LIMIT:
        best = Bundle(content, zlib.compress(content, 1 if fast else 9, -zlib.MAX_WBITS), {})
    else:
        best = Bundle(content, deflate(content).stream, {})
    size = len(best.deflated or b"")
    if allow_lzma and not fast:
        dictionary = min(max(1 << len(content).bit_length(), 1 << 12), 1 << 24)
        options = [{"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": dictionary}]
        squeezed = lzma.compress(content, lzma.FORMAT_ALONE, filters=options)
        if len(squeezed) + LZMA_CODE < size and lzma.decompress(squeezed) == content:
            best, size = Bundle(squeezed, None, {}), len(squeezed)
    alone = {name: len(zlib.compress(name.encode() + data, 1)) for name, data in ordered.items()}
    total = sum(alone.values())
    return Bundle(best.content, best.deflated, {name: size * share / total for name, share in alone.items()})
