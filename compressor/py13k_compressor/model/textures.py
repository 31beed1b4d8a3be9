"""Put texture coordinates on their image's grid, and crop the image to what they use.

Texels between those that are used are filled from their neighbours. A texture always repeats: clamping and mirroring
are written into it. A JPEG stays that file if it is smaller than an exact copy of what is used.
"""

import hashlib
import io
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import count, product

import numpy as np
from PIL import Image as Pillow

from py13k_compressor.image.files import WEBP_LONGEST_SIDE, Effort, webp_file
from py13k_compressor.image.loss import Merger
from py13k_compressor.image.picture import Picture
from py13k_compressor.mesh.read.texture import Wrap
from py13k_compressor.model.source import Image
from py13k_compressor.problems import InputError, Origin

COARSEST = 1 / 64  # of the image: no coordinate moves further, even where that is less than half a texel
ON_THE_GRID = 0.02  # texels: an exporter's last digit
TIE = 1e-4  # steps: a coordinate this near to a half is rounded down, whatever its last digit
GUTTER = 32  # a filtered texture keeps one part in this many around what is used, for its mipmaps
MOST_TEXELS = (4096 + 2 * (4096 // GUTTER + 1)) ** 2
FARTHEST = 2**20
JPEG = b"\xff\xd8"


class Opacity(IntEnum):
    """In the order that they must be drawn."""

    OPAQUE = 0
    CUT_OUT = 1
    TRANSLUCENT = 2


@dataclass(frozen=True, eq=False)
class Texture:
    """`pixels` are RGB or RGBA, and repeat. Coordinates are whole numbers, with `units` to its width and height.

    `jpeg` is the image's own file, where that is smaller than any exact copy of what is used.
    """

    pixels: np.ndarray
    is_filtered: bool
    units: tuple[int, int]
    jpeg: bytes = b""

    @property
    def opacity(self) -> Opacity:
        if self.pixels.shape[2] == 3:
            return Opacity.OPAQUE
        return Opacity.CUT_OUT if np.isin(self.pixels[..., 3], (0, 255)).all() else Opacity.TRANSLUCENT

    @property
    def key(self) -> tuple[object, ...]:
        """It is the same for two that can ship as one."""
        return self.pixels.shape, hashlib.sha256(self.jpeg or self.pixels.tobytes()).digest()


def resized(image: Image, longest: int | None) -> Image:
    """Halved until it is no larger than that. Pixel art keeps its own colours."""
    halvings = next(each for each in count() if not longest or max(image.size) >> each <= longest)
    if not halvings:
        return image
    size = max(image.size[0] >> halvings, 1), max(image.size[1] >> halvings, 1)
    method = Pillow.Resampling.BOX if image.is_filtered else Pillow.Resampling.NEAREST
    return replace(image, pixels=np.asarray(Pillow.fromarray(image.pixels).resize(size, method)), file=b"")


def quantise_texture(image: Image, uvs: np.ndarray, file: str) -> tuple[Texture, np.ndarray]:
    """Also gives the coordinates of each corner. None moves by more than half a texel."""
    places = uvs * image.size
    if not np.abs(places).max() <= FARTHEST:
        cause = f"a texture coordinate lies more than {FARTHEST:,} texels from its image"
        raise InputError(Origin(file), cause, "Unwrap that face again, or lower the model's `texture`.")
    across, down = (Axis.of(places[..., at], image.size[at], image.wraps[at], image.is_filtered) for at in range(2))
    width, height = len(across.texels), len(down.texels)
    if width * height > MOST_TEXELS or max(width, height) > WEBP_LONGEST_SIDE:
        cause = (
            f"the model covers {width:,} by {height:,} texels of or around a texture, and the limit is 4,096 by 4,096"
        )
        fitting = max(max(image.size) * 4096 // max(width, height), 1)
        raise InputError(Origin(file), cause, f"Set its `texture` to {fitting} or less, under [tool.py13k.models].")
    pixels = filled(image.pixels[np.ix_(down.texels, across.texels)], used_texels(across, down))
    pixels = np.ascontiguousarray(pixels[..., : 3 + bool(pixels[..., 3].min() < 255)])
    coordinates, steps = np.dstack([across.coordinates, down.coordinates]), (across.steps, down.steps)
    may_stay_whole = across.repeats_alike and down.repeats_alike and is_plain_jpeg(image.file)
    if may_stay_whole and len(image.file) < len(webp_file(pixels, Effort.QUICK)):
        units = image.size[0] * steps[0], image.size[1] * steps[1]
        return Texture(image.pixels[..., :3], image.is_filtered, units, image.file), coordinates
    texture = Texture(pixels, image.is_filtered, (width * steps[0], height * steps[1]))
    return texture, coordinates - (across.start * steps[0], down.start * steps[1])


def with_colours(texture: Texture, most: int | None) -> Texture:
    if not most or (merger := Merger(Picture(texture.pixels))).count <= most:
        return texture
    return replace(texture, pixels=merger.merged(most).samples, jpeg=b"")


def is_plain_jpeg(file: bytes) -> bool:
    """SDL_image does not turn grey or CMYK into RGB as Pillow does."""
    return file.startswith(JPEG) and Pillow.open(io.BytesIO(file)).mode == "RGB"


def on_grid(places: np.ndarray, size: int) -> tuple[np.ndarray, int]:
    """One axis, by face and corner, in whole steps. Also gives the steps to a texel."""
    steps = 1
    while np.abs(np.rint(places * steps) / steps - places).max() > max(COARSEST * size, ON_THE_GRID):
        steps *= 2
    rounded = np.rint(places * steps - TIE).astype(np.int64)
    # A face within one texel must not come to lie on that texel's border, where it could show the next.
    texels = np.floor(places.mean(1, keepdims=True)).astype(np.int64)
    is_within = ((places >= texels + TIE) & (places <= texels + 1)).all(1)
    is_moved = np.abs(rounded / steps - places).max(1) > ON_THE_GRID
    is_on_border = is_within & is_moved & (np.ptp(rounded, axis=1) == 0) & (rounded[:, 0] % steps == 0)
    if not is_on_border.any():
        return rounded, steps
    finer = max(steps, 2)
    middles = np.clip(rounded * finer // steps, texels * finer + 1, texels * finer + finer - 1)
    return np.where(
        is_on_border[:, None], middles, np.rint((places - TIE / finer) * steps).astype(int) * finer // steps
    ), finer


@dataclass(frozen=True)
class Axis:
    """`texels` are the image's rows or columns that stay, from `start` on. `spans` has those under each face.

    If it `repeats_alike`, the whole image would show the same by repeating.
    """

    coordinates: np.ndarray
    steps: int
    spans: np.ndarray
    start: int
    texels: np.ndarray
    repeats_alike: bool

    @staticmethod
    def of(places: np.ndarray, size: int, wrap: Wrap, is_filtered: bool) -> "Axis":
        """Whatever lies beyond the image's edge is written out, unless that is more than one repeat of it."""
        coordinates, steps = on_grid(places, size)
        first, last = coordinates.min(1) // steps, coordinates.max(1) // steps  # a face reaches just into the last
        is_edge = (coordinates.max(1) % steps == 0) & (last > first)
        spans = np.column_stack([first - is_filtered, last + 1 - (is_edge & (not is_filtered))])
        spans[:, 1] += is_filtered & ~is_edge
        gutter = size // GUTTER if is_filtered else 0
        start, end = int(spans.min()) - gutter, int(spans.max()) + gutter
        period = {Wrap.REPEAT: size, Wrap.MIRROR: 2 * size}.get(wrap)
        if period and end - start >= period:
            start = (start + period // 2) // period * period
            end = start + period
        repeats_alike = wrap is Wrap.REPEAT or (spans.min() >= 0 and spans.max() <= size)
        return Axis(coordinates, steps, spans, start, wrap.texels(np.arange(start, end), size), bool(repeats_alike))

    def slices(self, first: int, end: int) -> tuple[slice, slice]:
        """A span among `texels`, which may wrap round."""
        size, length = len(self.texels), end - first
        first = (first - self.start) % size
        return slice(first, first + length), slice(max(first + length - size, 0))


def used_texels(across: Axis, down: Axis) -> np.ndarray:
    """Those under any face's bounding box."""
    used = np.zeros((len(down.texels), len(across.texels)), bool)
    for left, right, top, bottom in np.unique(np.hstack([across.spans, down.spans]), axis=0).tolist():
        for rows, columns in product(down.slices(top, bottom), across.slices(left, right)):
            used[rows, columns] = True
    return used


def filled(pixels: np.ndarray, used: np.ndarray) -> np.ndarray:
    """An unused texel copies the nearest used one in its row, or else the nearest row, as suits mipmaps."""
    return np.asarray(np.take_along_axis(pixels, nearest_used(used)[..., None], 1)[nearest_used(used.max(1))])


def nearest_used(used: np.ndarray) -> np.ndarray:
    """Along the last axis."""
    places, far = np.arange(size := used.shape[-1], dtype=np.int32), 2 * size
    before = np.maximum.accumulate(np.where(used, places, -far), -1)
    after = np.minimum.accumulate(np.where(used, places, far)[..., ::-1], -1)[..., ::-1]
    return np.asarray(np.where(places - before <= after - places, before, after).clip(0, size - 1))
