"""A clip as a GIF, which every jam site takes."""

import io
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageOps

from py13k_builder.tools.release.film import CLIP_SIZE, SHOT_TIME, Shot

MOST_BYTES = 3_000_000
SHRINKING = 0.97  # beyond what the excess alone suggests
PALETTE_SHOTS, LONGEST_SHOT = 12, 1000
GIF_TICK = 10  # milliseconds
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32
DITHER = 8  # of 255


def animation(clip: Sequence[Shot]) -> bytes:
    """As large a picture as fits in `MOST_BYTES`."""
    ticks = [round(shot.time / GIF_TICK) * GIF_TICK for shot in clip]
    durations = [min(later - earlier, LONGEST_SHOT) for earlier, later in pairwise(ticks)] + [SHOT_TIME]
    width, height = clip[len(clip) // 2].picture.size
    scale: float = min(CLIP_SIZE[0] // width, CLIP_SIZE[1] // height)  # above 1 for pixel art
    while True:
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        method = Image.Resampling.NEAREST if scale > 1 else Image.Resampling.LANCZOS
        data = gif([ImageOps.pad(shot.picture, size, method) for shot in clip], durations)
        if len(data) <= MOST_BYTES:
            return data
        scale = scale - 1 if scale > 1 else scale * (MOST_BYTES / len(data)) ** 0.6 * SHRINKING


def gif(pictures: list[Image.Image], durations: list[int]) -> bytes:
    """With one palette and an ordered dither, what stands still stays the same, and costs nothing."""
    samples = np.vstack([np.asarray(each) for each in pictures[:: max(len(pictures) // PALETTE_SHOTS, 1)]])
    strip = Image.fromarray(np.vstack([np.asarray(each) for each in pictures]))
    if strip.getcolors(255):  # pixel art, which loses nothing
        indexed = strip.quantize(255, Image.Quantize.MEDIANCUT)
        width, height = pictures[0].size
        frames = [indexed.crop((0, top, width, top + height)) for top in range(0, strip.height, height)]
    else:
        palette = Image.fromarray(samples[::2, ::2]).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        frames = [dithered(each).quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures]
    frames[0].save(file := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def dithered(picture: Image.Image) -> Image.Image:
    rows, columns = np.indices((picture.height, picture.width), sparse=True)
    pixels = np.asarray(picture) + DITHER * BAYER[rows % 4, columns % 4, None]
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))
