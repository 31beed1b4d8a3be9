"""Turn a texture that is only a palette into face colours."""

from dataclasses import replace

import numpy as np

from py13k_compressor.mesh.read.srgb import to_linear, to_srgb
from py13k_compressor.mesh.read.texture import FARTHEST, Texture
from py13k_compressor.model.source import UNTEXTURED, Image, Source

GENTLE = 6  # levels from one texel to the next: any more is an edge, or a picture's grain
SMALLEST_SWATCH = 8  # texels


def without_palettes(source: Source) -> Source:
    colours, materials = source.mesh.colours.copy(), source.materials.copy()
    for number, image in enumerate(source.images):
        faces = np.flatnonzero(materials == number)
        if len(faces) and is_palette(image, uvs := np.clip(source.uvs[faces], -FARTHEST, FARTHEST)):
            sampled = Texture(image.pixels, *image.wraps).face_colours(uvs.reshape(-1, 2), np.full(len(faces), 3))
            colours[faces], materials[faces] = to_srgb(to_linear(colours[faces]) * to_linear(sampled)), UNTEXTURED
    return replace(source, mesh=replace(source.mesh, colours=colours), materials=materials)


def is_palette(image: Image, uvs: np.ndarray) -> bool:
    """Whether every face lies on one opaque colour, or else on a gentle gradient along one axis."""
    places = uvs * image.size
    centres = places.mean(1, keepdims=True)
    places = places + np.clip(centres - places, -0.25, 0.25)  # corners often lie on the very edge of a swatch
    boxes = np.unique(np.floor(np.hstack([places.min(1), places.max(1)])).astype(np.int64), axis=0)
    for left, top, right, bottom in boxes[np.argsort(-(boxes[:, 2:] - boxes[:, :2]).sum(1), kind="stable")].tolist():
        columns, rows = (
            wrap.texels(np.arange(low, min(high, low + 2 * size) + 1), size)
            for wrap, low, high, size in zip(image.wraps, (left, top), (right, bottom), image.size, strict=True)
        )
        patch = image.pixels[np.ix_(rows, columns)].astype(np.int16)
        steepest = sorted(np.abs(np.diff(patch, axis=axis)).max(initial=0) for axis in range(2))
        if patch[..., 3].min() < 255 or steepest[0] > 1 or steepest[1] > GENTLE:
            return False
    return True
