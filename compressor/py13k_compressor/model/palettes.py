"""Turn a texture that is only a palette into face colours."""

from dataclasses import replace

import numpy as np

from py13k_compressor.mesh.components import connected_components, squared_areas
from py13k_compressor.mesh.read.srgb import to_linear, to_srgb
from py13k_compressor.mesh.read.texture import FARTHEST, Texture
from py13k_compressor.model.source import UNTEXTURED, Image, Source

# In levels of 255: from one texel to the next, across the average face, and across any face.
GENTLE, USUAL_RANGE, WIDEST_RANGE = 6, 40, 128
WIDEST_SWATCH = 1 / 3


def without_palettes(source: Source) -> Source:
    colours, materials = source.mesh.colours.copy(), source.materials.copy()
    for number, image in enumerate(source.images):
        faces = np.flatnonzero(materials == number)
        uvs = np.clip(source.uvs[faces], -FARTHEST, FARTHEST)
        if len(faces) and is_palette(image, uvs, np.sqrt(squared_areas(source.mesh.triangles[faces]))):
            sampled = Texture(image.pixels, *image.wraps).face_colours(uvs.reshape(-1, 2), np.full(len(faces), 3))
            colours[faces], materials[faces] = to_srgb(to_linear(colours[faces]) * to_linear(sampled)), UNTEXTURED
    return replace(source, mesh=replace(source.mesh, colours=colours), materials=materials)


def is_palette(image: Image, uvs: np.ndarray, areas: np.ndarray) -> bool:
    """Whether every face lies on one opaque colour, or else on a swatch with a slight gradient."""
    places = uvs * image.size
    places = places + np.clip(
        places.mean(1, keepdims=True) - places, -0.25, 0.25
    )  # corners often lie on a swatch's edge
    boxes, which = np.unique(
        np.floor(np.hstack([places.min(1), places.max(1)])).astype(int), axis=0, return_inverse=True
    )
    ranges = np.zeros(len(boxes))
    for at in np.argsort(-(boxes[:, 2:] - boxes[:, :2]).sum(1), kind="stable"):
        columns, rows = (
            wrap.texels(np.arange(low, min(high, low + 2 * size) + 1), size)
            for wrap, low, high, size in zip(image.wraps, boxes[at, :2], boxes[at, 2:], image.size, strict=True)
        )
        patch = image.pixels[np.ix_(rows, columns)].astype(np.int16)
        ranges[at] = np.ptp(patch, axis=(0, 1)).max()
        if patch[..., 3].min() < 255 or not is_swatch(patch, ranges[at]):
            return False
    ranges = ranges[which.ravel()]
    return bool((ranges * areas).sum() <= USUAL_RANGE * areas.sum()) and are_in_atlas(uvs[ranges > 0])


def is_swatch(patch: np.ndarray, spread: float) -> bool:
    """Along one axis it is even, but for dithering. Along the other it has no edge or grain."""
    evenness = [np.ptp(patch, axis=axis).max() for axis in range(2)]
    steepest = max(np.abs(np.diff(patch, axis=axis)).max(initial=0) for axis in range(2))
    return bool(min(evenness) <= 2 and steepest <= GENTLE and spread <= WIDEST_RANGE)


def are_in_atlas(uvs: np.ndarray) -> bool:
    """A gradient that runs on from face to face, over a third of the image, is the picture itself."""
    if not len(uvs):
        return True
    islands = connected_components(np.pad(uvs, ((0, 0), (0, 0), (0, 1))), np.zeros(len(uvs), np.int64))
    order, starts = np.argsort(islands), np.cumsum(np.bincount(islands)) - np.bincount(islands)
    spans = np.maximum.reduceat(uvs.max(1)[order], starts) - np.minimum.reduceat(uvs.min(1)[order], starts)
    return bool(spans.max() <= WIDEST_SWATCH)
