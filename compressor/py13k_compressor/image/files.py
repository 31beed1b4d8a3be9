"""Write a picture in the formats that pygame reads, with no metadata."""

import io
import struct
import zlib
from enum import IntEnum

import numpy as np
import zopfli.zlib
from PIL import Image

from py13k_compressor.image.picture import INDEXED, Bytes, Picture

SIGNATURE = b"\x89PNG\r\n\x1a\n"
WEBP_LONGEST_SIDE = 16383
WEBP_ALPHA_BYTE, WEBP_ALPHA_BIT = 24, 0x10
BMP_HEADERS, BMP_BITFIELDS = 14 + 108, 3
TGA_INDEXED, TGA_TRUE_COLOUR, TGA_TOP_DOWN = 1, 2, 0x20


class Effort(IntEnum):
    STORED = 0  # for a later compressor, which sees all the files at once
    QUICK = 1
    USUAL = 2
    UTMOST = 3


# Each is a method and a quality. The highest is not always the smallest.
WEBP_OPTIONS = {Effort.QUICK: [(1, 25)], Effort.USUAL: [(4, 75)], Effort.UTMOST: [(4, 75), (5, 100), (6, 100)]}
ZLIB_LEVELS = {Effort.STORED: 0, Effort.QUICK: 3, Effort.USUAL: 9, Effort.UTMOST: 9}


def plain_file(picture: Picture, effort: Effort) -> bytes:
    """Its own raw format, or else a PNG of its own colour type."""
    if picture.header:
        return picture.header + rows(picture.samples, picture.padding) + bytes(picture.padding)
    least = next((bits for bits in (1, 2, 4) if 0 < len(picture.palette) <= 1 << bits), 8)
    # Whole bytes often compress better, since a repeat need not start on an even pixel.
    return min((png_file(picture, depth, effort) for depth in sorted({least if effort else 8, 8})), key=len)


def png_file(picture: Picture, depth: int, effort: Effort) -> bytes:
    content = rows(narrowed(picture.samples, depth), 1)
    fields = struct.pack(">2I2B3x", picture.width, picture.height, depth, picture.colour_type)
    chunks = {b"IHDR": fields, b"PLTE": picture.palette[:, :3].tobytes()}
    chunks[b"tRNS"] = picture.key_chunk or picture.palette[:, 3].tobytes().rstrip(b"\xff")
    if effort is Effort.UTMOST:
        chunks[b"IDAT"] = zopfli.zlib.compress(content, numiterations=15)
    else:
        chunks[b"IDAT"] = zlib.compress(content, ZLIB_LEVELS[effort])
    return SIGNATURE + b"".join(chunk(name + body) for name, body in chunks.items() if body) + chunk(b"IEND")


def chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def rows(samples: Bytes, padding: int) -> bytes:
    return np.pad(samples.reshape(len(samples), -1), ((0, 0), (padding, 0))).tobytes()


def narrowed(indices: Bytes, depth: int) -> Bytes:
    if depth == 8:
        return indices
    return np.packbits(np.unpackbits(indices, axis=2)[..., -depth:].reshape(len(indices), -1), axis=1)


def filtered_png(picture: Picture, effort: Effort) -> bytes:
    """With a filter chosen for each row, which suits shading. It is for a picture with no palette."""
    assert picture.colour_type != INDEXED
    samples = picture.samples[..., 0] if picture.samples.shape[2] == 1 else picture.samples
    key = {"transparency": tuple(picture.key)} if picture.key else {}
    Image.fromarray(samples).save(file := io.BytesIO(), "PNG", compress_level=ZLIB_LEVELS[effort], **key)
    return file.getvalue()


def webp_file(samples: Bytes, effort: Effort) -> bytes:
    """Lossless, also under transparent pixels. Four channels load as four, even if all is opaque."""

    def written(method: int, quality: int) -> bytearray:
        options = {"lossless": True, "exact": True, "method": method, "quality": quality}
        Image.fromarray(samples).save(file := io.BytesIO(), "WEBP", **options)
        return bytearray(file.getvalue())

    content = min((written(*each) for each in WEBP_OPTIONS[effort]), key=len)
    if samples.shape[2] == 4 and content[12:16] == b"VP8L":
        content[WEBP_ALPHA_BYTE] |= WEBP_ALPHA_BIT
    return bytes(content)


def blue_first(colours: Bytes) -> Bytes:
    return colours[..., [2, 1, 0, 3][: colours.shape[-1]]]


def as_bmp(picture: Picture) -> Picture:
    """It loads with blue in the lowest byte, where a PNG has red."""
    channels, entries = picture.samples.shape[2], blue_first(picture.palette * np.array([1, 1, 1, 0], np.uint8))
    padding, size = -picture.width * channels % 4, (picture.width, -picture.height)
    header = struct.pack("<2s8x2I2i2H", b"BM", BMP_HEADERS + entries.size + padding, 108, *size, 1, 8 * channels)
    if channels == 4:
        header += struct.pack("<I20x4I", BMP_BITFIELDS, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    else:
        header += struct.pack("<16xI", len(entries))
    samples = blue_first(picture.samples) if channels > 1 else picture.samples
    return Picture(samples, header=header.ljust(BMP_HEADERS, b"\0") + entries.tobytes(), padding=padding)


def as_tga(picture: Picture) -> Picture:
    """A file that ends in `.tga` is read as nothing else."""
    palette = picture.palette if (picture.palette[:, 3] < 255).any() else picture.palette[:, :3]
    channels, size = picture.samples.shape[2], (picture.width, picture.height)
    if channels > 1:
        fields = 0, TGA_TRUE_COLOUR, 0, 0, *size, 8 * channels
    elif len(palette):
        fields = 1, TGA_INDEXED, len(palette), 8 * palette.shape[1], *size, 8
    else:
        fields = 0, TGA_INDEXED + TGA_TRUE_COLOUR, 0, 0, *size, 8
    header = struct.pack("<x2B2xHB4x2H2B", *fields, TGA_TOP_DOWN) + blue_first(palette).tobytes()
    return Picture(blue_first(picture.samples) if channels > 1 else picture.samples, header=header, padding=0)
