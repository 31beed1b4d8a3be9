"""Image files of every kind, written without py13k's own writers."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
TRANSPARENCIES = {0: ("", "key"), 2: ("", "key"), 3: ("", "key", "keys", "partial"), 4: ("",), 6: ("", "opaque")}
PNG_KINDS = [
    (colour_type, depth, transparency, is_interlaced)
    for colour_type, depths in DEPTHS.items()
    for depth in depths
    for transparency in TRANSPARENCIES[colour_type]
    for is_interlaced in (False, True)
]
METADATA = b"tEXtComment\0drawn by a secret hand"


def chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def sprite_indices(rng, width, height, count):
    """Blobs that repeat, some mirrored, on a ground of index 0."""
    tile = np.zeros((16, 16), int)
    for _ in range(14):
        x, y, across, down = rng.integers(1, 12, 4)
        tile[y : y + down // 2 + 1, x : x + across // 2 + 1] = rng.integers(count)
    sheet = np.tile(np.hstack([tile, tile[:, ::-1]]), (height // 16 + 1, width // 32 + 1))[:height, :width]
    return np.where(rng.random((height, width)) < 0.04, rng.integers(count, size=(height, width)), sheet)


def any_png(rng, colour_type, depth, transparency="", is_interlaced=False, size=None):
    width, height = rng.choice([1, 2, 3, 7, 16, 21], 2) if size is None else size
    count = min(int(rng.integers(2, 12)), 1 << depth)
    indices, chunks = sprite_indices(rng, width, height, count), [METADATA, b"gAMA\0\0\xb1\x8f"]
    if colour_type == 3:
        palette = rng.choice([0, 90, 255], (min(count + 2, 1 << depth), 3)).astype(np.uint8)  # some twice, some unused
        alphas = {"": [], "key": [255] * int(rng.integers(count)) + [0], "keys": [0, 0], "partial": [0, 99]}
        chunks += [b"PLTE" + palette.tobytes(), *[b"tRNS" + bytes(alphas[transparency])] * bool(transparency)]
        samples = indices[..., None]
    else:
        colours = rng.integers(1 << depth, size=(count, CHANNELS[colour_type]))
        if colour_type in (4, 6):
            colours[:, -1] = (1 << depth) - 1 if transparency else rng.choice([0, 77, (1 << depth) - 1], count)
        chunks += [b"tRNS" + colours[0].astype(">u2").tobytes()] * (transparency == "key")
        samples = colours[indices]

    def row_bytes(row):
        bits = np.unpackbits(row.astype(">u2").reshape(-1, 1).view(np.uint8), axis=1)[:, -depth:]
        return b"\0" + np.packbits(bits.ravel()).tobytes()

    passes = [samples[y::down, x::across] for x, y, across, down in ADAM7] if is_interlaced else [samples]
    rows = b"".join(row_bytes(row) for each in passes if each.size for row in each)
    header = b"IHDR" + struct.pack(">2I5B", width, height, depth, colour_type, 0, 0, is_interlaced)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [header, *chunks, b"IDAT" + zlib.compress(rows), b"IEND"]))


def sprite_sheet(seed, size=(64, 48), colour_type=6, transparency=""):
    return any_png(np.random.default_rng(seed), colour_type, 8, transparency, size=size)


def other_formats(rng):
    """By name."""
    for ending, mode, options in [
        *(("bmp", mode, {}) for mode in ("1", "L", "P", "RGB", "RGBA")),
        *(("tga", mode, {"rle": rle}) for mode in ("L", "P", "RGB", "RGBA") for rle in (False, True)),
        *(("gif", "P", options) for options in ({}, {"transparency": 0}, {"interlace": True, "transparency": 2})),
        *(("webp", mode, {"lossless": True, "exact": True}) for mode in ("RGB", "RGBA")),
    ]:
        size = rng.choice([5, 16, 19], 2)
        image = Image.open(io.BytesIO(any_png(rng, 3 if mode == "P" else 6, 8, size=size))).convert(mode)
        image.save(file := io.BytesIO(), ending, **options)
        yield f"{mode}-{'-'.join(f'{key}{value}' for key, value in options.items())}.{ending}", file.getvalue()
