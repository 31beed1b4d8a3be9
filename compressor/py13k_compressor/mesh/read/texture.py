"""Face colours from a texture."""

import io
import warnings
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from py13k_compressor.mesh.read.colours import STRAY_SHARE, merge_shades, varies, with_gaps_filled

# Pillow reads further formats by starting other programs, or through libraries that write to the terminal.
FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "DDS", "PPM", "TGA")
FARTHEST = 1e6  # in widths of the image: this keeps pixel numbers within whole-number range
SUBPIXELS = 64
UNDECODABLE = "it is damaged, or not a common kind of image"


class Wrap(Enum):
    """What lies beyond the edge of the image."""

    REPEAT = auto()
    CLAMP = auto()
    MIRROR = auto()

    def pixels(self, places: np.ndarray, size: int) -> np.ndarray:
        # Rounding first puts on one side of a border the places that differ only by an exporter's last digit.
        return self.texels(np.rint(places * size * SUBPIXELS).astype(np.int64) // SUBPIXELS, size)

    def texels(self, pixels: np.ndarray, size: int) -> np.ndarray:
        if self is Wrap.MIRROR:
            return np.asarray(np.minimum(pixels % (2 * size), (-1 - pixels) % (2 * size)))
        return np.asarray(pixels % size if self is Wrap.REPEAT else np.clip(pixels, 0, size - 1))


@dataclass(frozen=True)
class Texture:
    image: np.ndarray  # (rows, columns, RGBA), with the row at v = 0 first
    wrap_u: Wrap
    wrap_v: Wrap

    def at(self, uv: np.ndarray) -> np.ndarray:
        rows, columns, _ = self.image.shape
        return self.image[self.wrap_v.pixels(uv[:, 1], rows), self.wrap_u.pixels(uv[:, 0], columns), :3].astype(int)

    def face_colours(self, uv: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """A colour of the image for each polygon. `uv` holds the corners of one polygon after another.

        A polygon that lies on more than one colour takes that at the centre of its bounding box. Unlike the centroid,
        this is the same for both halves of a quad, whichever way it was cut.
        """
        uv = np.clip(with_gaps_filled(uv, sizes)[0], -FARTHEST, FARTHEST)
        starts = np.cumsum(sizes) - sizes
        centroids = np.add.reduceat(uv, starts) / sizes[:, None]
        # Corners often lie on the very edge of a swatch, so look a little way in.
        near_corners = self.at((3 * uv + np.repeat(centroids, sizes, 0)) / 4)
        centres = self.at((np.minimum.reduceat(uv, starts) + np.maximum.reduceat(uv, starts)) / 2)
        mixed = varies(near_corners, sizes)
        colours = np.where(mixed[:, None], centres, near_corners[starts])
        return merge_shades(colours) if mixed.mean() > STRAY_SHARE else colours


class Bitmap(NamedTuple):
    """Rows of RGBA bytes, from the top, and the file that held them."""

    pixels: np.ndarray
    file: bytes


def decode_image(data: bytes) -> Bitmap | None:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
                return Bitmap(np.asarray(Image.fromarray((np.asarray(image) >> 8).astype("u1")).convert("RGBA")), data)
            return Bitmap(np.asarray(image.convert("RGBA")), data)
    except Exception:  # Pillow's decoders raise many kinds
        return None
