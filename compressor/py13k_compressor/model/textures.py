"""Put texture coordinates on their image's grid, and crop the image to what they use."""

import hashlib
import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image as Pillow

from py13k_compressor.image.files import WEBP_LONGEST_SIDE, Effort, webp_file
from py13k_compressor.mesh.read.texture import Wrap
from py13k_compressor.model.source import Image
from py13k_compressor.problems import InputError, Origin

COARSEST = 1 / 64  # of the image: no coordinate moves further, even where that is less than half a texel
ON_THE_GRID = 0.02  # texels: an exporter's last digit
SMALLEST_GAP = 32  # unused rows or columns in a row, for them to be cut out
MOST_TEXELS, FARTHEST = 4096 * 4096, 2**20
JPEG = b"\xff\xd8"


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
    def key(self) -> tuple[object, ...]:
        """It is the same for two that can ship as one."""
        return self.pixels.shape, hashlib.sha256(self.jpeg or self.pixels.tobytes()).digest()


def halvings(image: Image, longest: int | None) -> int:
    count = 0
    while longest and max(image.size) > longest << count:
        count += 1
    return count


def resized(image: Image, longest: int | None) -> Image:
    """Halved until it is no larger than that. Pixel art keeps its own colours."""
    if not (count := halvings(image, longest)):
        return image
    size = max(image.size[0] >> count, 1), max(image.size[1] >> count, 1)
    method = Pillow.Resampling.BOX if image.is_filtered else Pillow.Resampling.NEAREST
    return replace(image, pixels=np.asarray(Pillow.fromarray(image.pixels).resize(size, method)), file=b"")


def quantise_texture(image: Image, uvs: np.ndarray, file: str) -> tuple[Texture, np.ndarray]:
    """Also gives the coordinates of each corner. None moves by more than half a texel."""
    places = uvs * image.size
    if not np.abs(places).max() <= FARTHEST:
        cause = f"a texture coordinate lies more than {FARTHEST:,} texels from its image"
        raise InputError(Origin(file), cause, "Unwrap that face again, or lower the model's `texture`.")
    margin = int(image.is_filtered)
    (u, per_u), (v, per_v) = (on_grid(places[..., axis], image.size[axis]) for axis in range(2))
    spans = [texels_under(u, per_u, margin), texels_under(v, per_v, margin)]
    axes = [Crop.of(span, size, wrap) for span, size, wrap in zip(spans, image.size, image.wraps, strict=True)]
    width, height = (len(each.texels) for each in axes)
    if width * height > MOST_TEXELS or max(width, height) > WEBP_LONGEST_SIDE:
        cause = f"the model uses {width:,} by {height:,} texels of a texture, and the limit is 4,096 by 4,096"
        raise InputError(Origin(file), cause, "Set its `texture` to 4096 or less, under [tool.py13k.models].")
    pixels = image.pixels[np.ix_(axes[1].texels, axes[0].texels)]
    pixels = filled(pixels, used_texels([span - each.shifts[:, None] for span, each in zip(spans, axes, strict=True)], pixels))
    pixels = pixels[..., : 3 + bool(pixels[..., 3].min() < 255)]

    is_inside = all(
        wrap is Wrap.REPEAT or (span.min() >= -margin and span.max() <= size + margin)
        for span, size, wrap in zip(spans, image.size, image.wraps, strict=True)
    )
    if is_inside and is_plain_jpeg(image.file) and len(image.file) < len(webp_file(pixels, Effort.QUICK)):
        units = image.size[0] * per_u, image.size[1] * per_v
        return Texture(image.pixels[..., :3], image.is_filtered, units, image.file), np.dstack([u, v])
    moved = np.dstack([u - axes[0].shifts[:, None] * per_u, v - axes[1].shifts[:, None] * per_v])
    return Texture(np.ascontiguousarray(pixels), image.is_filtered, (width * per_u, height * per_v)), moved


def is_plain_jpeg(file: bytes) -> bool:
    """SDL_image does not turn grey or CMYK into RGB as Pillow does."""
    return file.startswith(JPEG) and Pillow.open(io.BytesIO(file)).mode == "RGB"


def on_grid(places: np.ndarray, size: int) -> tuple[np.ndarray, int]:
    """One axis, by face and corner, in whole steps. Also gives the steps to a texel."""
    steps = 1
    while np.abs(np.rint(places * steps) / steps - places).max() > max(COARSEST * size, ON_THE_GRID):
        steps *= 2
    rounded = np.rint(places * steps).astype(np.int64)
    # A face within one texel must not come to lie on that texel's border, where it could show the next.
    texels = np.floor(places.mean(1, keepdims=True)).astype(np.int64)
    is_within = ((places >= texels) & (places <= texels + 1)).all(1)
    is_moved = np.abs(rounded / steps - places).max(1) > ON_THE_GRID
    is_on_border = is_within & is_moved & (np.ptp(rounded, axis=1) == 0) & (rounded[:, 0] % steps == 0)
    if not is_on_border.any():
        return rounded, steps
    finer = max(steps, 2)
    middles = np.clip(rounded * finer // steps, texels * finer + 1, texels * finer + finer - 1)
    return np.where(is_on_border[:, None], middles, rounded * finer // steps), finer


def texels_under(coordinates: np.ndarray, steps: int, margin: int) -> np.ndarray:
    """For each face, the first texel that it can show and the one after its last."""
    low, high = coordinates.min(1), coordinates.max(1)
    return np.column_stack([low // steps - margin, np.maximum(-(-high // steps), low // steps + 1) + margin])


@dataclass(frozen=True)
class Crop:
    """The rows or columns that stay, and how far each face moves to meet them."""

    texels: np.ndarray
    shifts: np.ndarray

    @staticmethod
    def of(spans: np.ndarray, size: int, wrap: Wrap) -> "Crop":
        """Whatever lies beyond the image's edge is written out, unless that is more than one repeat of it."""
        low, high = int(spans.min()), int(spans.max())
        changes = np.bincount(spans[:, 0] - low, minlength=high - low + 1) - np.bincount(spans[:, 1] - low)
        used = np.flatnonzero(changes.cumsum())
        gaps = np.diff(used, prepend=-1) - 1
        cut = np.zeros(high - low, np.int64)
        cut[used] = np.where(gaps >= SMALLEST_GAP, gaps, 0).cumsum()
        kept = np.arange(high - low - cut[used[-1]])
        period = {Wrap.REPEAT: size, Wrap.MIRROR: 2 * size}.get(wrap)
        if period and len(kept) >= period:
            start = low + (-low % period if low % period > period // 2 else -(low % period))
            return Crop(wrap.texels(np.arange(period), size), np.full(len(spans), start))
        removed = cut[used][np.searchsorted(used - cut[used], kept, "right") - 1]
        return Crop(wrap.texels(kept + removed + low, size), low + cut[spans[:, 0] - low])


def used_texels(spans: list[np.ndarray], pixels: np.ndarray) -> np.ndarray:
    """Those under any face's bounding box."""
    height, width = pixels.shape[:2]
    used = np.zeros((height, width), bool)
    for left, right, top, bottom in np.unique(np.hstack(spans), axis=0).tolist():
        for rows in wrapped(top, bottom, height):
            for columns in wrapped(left, right, width):
                used[rows, columns] = True
    return used


def wrapped(start: int, end: int, size: int) -> tuple[slice, slice]:
    first = start % size
    return slice(first, first + end - start), slice(max(first + end - start - size, 0))


def filled(pixels: np.ndarray, used: np.ndarray) -> np.ndarray:
    """An unused texel copies the last used one in its row, or else the one above. That is cheap, and suits mipmaps."""
    columns = np.maximum.accumulate(np.where(used, np.arange(used.shape[1]), -1), 1)
    columns = np.where(columns < 0, used.argmax(1)[:, None], columns)
    rows = np.maximum.accumulate(np.where(used.any(1), np.arange(len(used)), used.any(1).argmax()))
    return np.asarray(np.take_along_axis(pixels, columns[..., None], 1)[rows])
