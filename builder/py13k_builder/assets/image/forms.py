"""The forms of one image that a game cannot tell from the original. Each is loaded, and compared with that."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.image.surface import (
    bmp_palette_length,
    is_tga,
    original_surface,
    picture_of,
    seen,
    surface_of,
)
from py13k_compressor.image.encode import is_codable
from py13k_compressor.image.files import (
    WEBP_LONGEST_SIDE,
    Effort,
    as_bmp,
    as_tga,
    filtered_png,
    plain_file,
    webp_file,
)
from py13k_compressor.image.picture import INDEXED, RGB, RGBA, Picture, distinct

PALETTE_SIZE = 256


class Original:
    """`picture` is None if the file is to be carried as it is."""

    def __init__(self, content: bytes, name: str, sight: Sight) -> None:
        self.content, self.name, self.sight = content, name, sight
        surface = original_surface(content, name) if sight < Sight.FILE else None
        self.picture = picture_of(surface) if surface else None
        self.facts = seen(surface, sight) if surface and self.picture else None

    def loads_alike(self, content: bytes) -> bool:
        surface = surface_of(content, self.name)
        return surface is not None and seen(surface, self.sight) == self.facts

    def pictures(self) -> Iterator[Picture]:
        """The one that may do, if there is one."""
        if not (own := self.picture):
            return
        if self.sight is Sight.RGBA:
            own = Picture(own.colours())
        elif self.sight is Sight.CONVERTED:
            own = own.with_least_palette()
        if is_tga(self.name):
            yield as_tga(own)
        elif not self.content.startswith(b"BM") or self.sight < Sight.SURFACE:
            yield own
        elif own.colour_type in (RGB, RGBA):
            yield as_bmp(own)
        elif (count := bmp_palette_length(self.content)) == PALETTE_SIZE:
            yield own
        else:  # pygame pads a short palette to 256, and pygame-ce does not
            yield as_bmp(replace(own, palette=own.palette[:count]))

    def files(self, effort: Effort) -> Iterator[bytes]:
        for picture in self.pictures():
            fits_webp = picture.colour_type in (RGB, RGBA) and not picture.key and not picture.header
            if fits_webp and max(picture.width, picture.height) <= WEBP_LONGEST_SIDE:
                yield webp_file(picture.samples, effort)
            else:
                yield plain_file(picture, effort)
                if not picture.header and picture.colour_type != INDEXED:
                    yield filtered_png(picture, effort)
            if self.sight is Sight.RGBA and not picture.header and effort is Effort.UTMOST:
                yield from (plain_file(each, effort) for each in with_palette(picture))


def with_palette(picture: Picture) -> Iterable[Picture]:
    """Its least opaque entries come first, so that it need list the opacity of only those."""
    if not Image.fromarray(picture.samples).getcolors(PALETTE_SIZE):
        return []
    colours, indices = distinct(picture.samples)
    order = np.argsort(colours[:, 3], kind="stable")
    return [Picture(np.argsort(order).astype(np.uint8)[indices, None], colours[order])]


def smallest_file(content: bytes, name: str, sight: Sight, effort: Effort) -> bytes:
    """Uncompressed formats are compared as they will be once the zip has compressed them."""
    original = Original(content, name, sight)
    options = sorted([*original.files(effort), content], key=packed_size)
    return next(each for each in options if each is content or original.loads_alike(each))


def packed_size(content: bytes) -> int:
    is_compressed = content.startswith(b"RIFF") or content[1:4] == b"PNG"
    return len(content) if is_compressed else len(zlib.compress(content, 6, -zlib.MAX_WBITS))


def exact_picture(content: bytes, name: str, sight: Sight) -> Picture | None:
    """One that our codec can take, and whose plain file loads alike."""
    original = Original(content, name, sight)
    pictures = (each for each in original.pictures() if is_codable(each))
    return next((each for each in pictures if original.loads_alike(plain_file(each, Effort.STORED))), None)
