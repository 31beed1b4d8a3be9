"""Rewrite the layers of a Tiled map, for a reader that gives only their tiles."""

import base64
import binascii
import re
import struct
import zlib

LAYER = re.compile(rb'<data encoding="(csv|base64)"(?: compression="(zlib|gzip)")?>([^<]+)</data>')
MOST_CELLS = 2**20


def with_plain_layers(content: bytes) -> bytes:
    """CSV on one line, which compresses far better than base64 does. Tags must already be minified."""
    return LAYER.sub(plain_layer, content)


def plain_layer(layer: re.Match[bytes]) -> bytes:
    encoding, compression, text = layer.groups()
    if encoding == b"csv":
        return (
            b'<data encoding="csv">%b</data>' % re.sub(rb"(?<=,)\s+", b"", text.strip()) if text.strip() else layer[0]
        )
    try:
        cells = base64.b64decode(text)
        if compression:
            inflater = zlib.decompressobj(zlib.MAX_WBITS + 16 * (compression == b"gzip"))
            cells = inflater.decompress(cells, 4 * MOST_CELLS)
            cells = cells if inflater.eof and not inflater.unused_data else b""
        numbers = b",".join(b"%d" % cell for cell in struct.unpack(f"<{len(cells) // 4}I", cells))
    except (binascii.Error, zlib.error, struct.error):
        return layer[0]
    return b'<data encoding="csv">%b</data>' % numbers if numbers else layer[0]
