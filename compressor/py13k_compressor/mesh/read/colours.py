"""One flat colour for each polygon, and few in all: every further colour, and every change of colour, costs bytes.

`mesh()` packs no texture. Each polygon takes one colour from it, following wrapping, `map_Kd`'s `-o`, `-s` and
`-clamp`, and glTF's samplers and `KHR_texture_transform`. Every further colour costs bytes, so shades are merged:

- Nine in ten or more lie on one flat colour each: the palette's exact colours.
- More of them lie on gradients or a picture: each takes the colour at the centre of its UV bounding box, which both
  halves of a quad usually share. Shades less than 32 apart in RGB are merged, and wider ones until at most 32 are left
  for the image.

Vertex colours are averaged over each polygon. They are merged in the same way if they are smoothly shaded and give more
than 32 colours. In an `.obj` they replace the material. But exporters write white for what is not painted, so a white
face keeps its texture, and a material keeps its `Kd` in a part where all its faces are white.

In an `.obj`, the texture replaces `Kd`, because exporters write a placeholder there. The exception is a coloured `Kd`
over an image of greys, which tints it. Without its image, a material has its `Kd`.
"""

import numpy as np

from py13k_compressor.problems import Problem

GREY = (204, 204, 204)
NEAR = 32  # shades closer than this, as points in a cube with sides of 255, count as one colour
MOST_SHADES = 32
# A few faces may lie across the border between two flat colours. When more than this share vary, it is a gradient.
STRAY_SHARE = 0.1


class UnreadColour(Problem):
    """Colours are there, in a form that is not read. Unlike a missing file, this stops whatever needs them."""


def to_bytes(channels: np.ndarray) -> np.ndarray:
    """Channels from 0 to 1, as whole numbers from 0 to 255."""
    return np.asarray(np.rint(255 * np.clip(channels, 0, 1)), np.int64)


def as_fractions(channels: np.ndarray) -> np.ndarray:
    """Scanners write colours from 0 to 255 where others write 0 to 1. Most decide, so a stray value darkens nothing."""
    fractions = (channels > 0) & (channels < 2) & (channels != 1)
    are_bytes = bool(((channels >= 2) & (channels <= 255)).sum() > fractions.sum())
    return channels / 255 if are_bytes else channels


def with_gaps_filled(values: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A corner whose row is not finite takes the mean of its polygon's others. Also says which polygons have any."""
    starts, is_finite = np.cumsum(sizes) - sizes, np.isfinite(values).all(1)[:, None]
    counts = np.add.reduceat(is_finite.astype(int), starts)
    means = np.add.reduceat(np.where(is_finite, values, 0), starts) / np.maximum(counts, 1)
    return np.where(is_finite, values, np.repeat(means, sizes, 0)), counts[:, 0] > 0


def tinted(colours: np.ndarray, tint: np.ndarray) -> np.ndarray:
    return np.asarray((colours * tint + 127) // 255)


def varies(corner_colours: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Whether each polygon has more than one colour among its corners."""
    starts = np.cumsum(sizes) - sizes
    lowest, highest = np.minimum.reduceat(corner_colours, starts), np.maximum.reduceat(corner_colours, starts)
    return np.asarray((lowest != highest).any(1))


def paint_from_vertices(colours: np.ndarray, corner_colours: np.ndarray, sizes: np.ndarray, chosen: np.ndarray) -> None:
    """Replaces the `colours` of the chosen polygons. Those of the corners are bytes too."""
    if chosen.any():
        colours[chosen] = from_vertex_colours(corner_colours[np.repeat(chosen, sizes)], sizes[chosen])


def from_vertex_colours(corner_colours: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The mean of each polygon's corners. Smooth shading, as on a scan, is brought down to a few shades."""
    colours = np.rint(np.add.reduceat(corner_colours, np.cumsum(sizes) - sizes) / sizes[:, None]).astype(np.int64)
    return merge_shades(colours) if is_shaded(corner_colours, sizes, colours) else colours


def is_shaded(corner_colours: np.ndarray, sizes: np.ndarray, colours: np.ndarray) -> bool:
    return bool(varies(corner_colours, sizes).mean() > STRAY_SHARE and len(tally(colours)[0]) > MOST_SHADES)


def merge_shades(colours: np.ndarray) -> np.ndarray:
    """Keep the commonest colours that are not near each other, and give every other the nearest of those.

    The result does not depend on the order of the faces, and all its arithmetic is in whole numbers.
    """
    shades, which, counts = tally(colours)
    commonest_first = shades[np.argsort(-counts, kind="stable")]
    reach = NEAR
    while len(kept := spread_out(commonest_first, reach)) > MOST_SHADES:
        reach += reach // 4
    nearest = np.array([np.square(shades - shade).sum(1) for shade in kept]).argmin(0)
    return np.asarray(np.array(kept)[nearest[which]])


def spread_out(shades: np.ndarray, reach: int) -> list[np.ndarray]:
    kept: list[np.ndarray] = []
    while len(shades) and len(kept) <= MOST_SHADES:
        kept.append(shades[0])
        shades = shades[np.square(shades - shades[0]).sum(1) >= reach * reach]
    return kept


def tally(colours: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct colours, which of them each row is, and how often each occurs."""
    codes = (colours << (16, 8, 0)).sum(1)
    _, firsts, which, counts = np.unique(codes, return_index=True, return_inverse=True, return_counts=True)
    return colours[firsts], which, counts
