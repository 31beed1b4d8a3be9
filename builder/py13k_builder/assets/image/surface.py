"""What pygame makes of an image file. That, and not the format's specification, is what must stay the same."""

import io
import struct
import warnings
from typing import Any

import numpy as np
from PIL import Image

from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.quiet import muted, pygame
from py13k_compressor.image.picture import Bytes, Picture

FORMATS = "PNG", "GIF", "BMP", "WEBP"
MOST_PIXELS = 4096 * 4096
EVERY_INDEX = bytes(range(256))


def opened(content: bytes, name: str) -> Image.Image | None:
    """Only its header is read. None for another format, or for an image that is too large."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=["TGA"] if is_tga(name) else FORMATS)
    except Exception:  # Pillow's readers raise many kinds
        return None
    is_lossy = image.format == "WEBP" and b"VP8L" not in content[:4096]
    return image if 0 < image.width * image.height <= MOST_PIXELS and not is_lossy else None


def pixel_count(content: bytes, name: str) -> int:
    return image.width * image.height if (image := opened(content, name)) else 0


def is_tga(name: str) -> bool:
    return name.lower().endswith(".tga")


def original_surface(content: bytes, name: str) -> pygame.Surface | None:
    """None if it is damaged. Decoders differ in what they forgive, so that is judged by a strict one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            checked, loaded = opened(content, name), opened(content, name)
            if not (checked and loaded):
                return None
            checked.verify()
            loaded.load()
    except Exception:
        return None
    return surface_of(content, name)


def surface_of(content: bytes, name: str) -> pygame.Surface | None:
    try:
        with muted():
            surface = pygame.image.load(io.BytesIO(content), "image.tga" if is_tga(name) else "")
    except pygame.error:
        return None
    if content.startswith(b"BM") and surface.get_bitsize() == 8:
        # pygame pads a short palette with whatever was in its memory, which must never reach a zip.
        for index in range(count := bmp_palette_length(content), len(surface.get_palette())):
            surface.set_palette_at(index, (0, 0, 0))
        return surface if samples_of(surface, "P").max() < count else None
    return surface


def bmp_palette_length(content: bytes) -> int:
    """0 for OS/2's header, which is too rare to read."""
    size, depth, count = struct.unpack_from("<I10xH16xI", content.ljust(50), 14)
    return int(count or 1 << depth) if size >= 40 else 0


def samples_of(surface: pygame.Surface, layout: Any) -> Bytes:
    width, height = surface.get_size()
    return np.frombuffer(pygame.image.tobytes(surface, layout), np.uint8).reshape(height, width, -1)


def palette_of(surface: pygame.Surface) -> Bytes:
    """pygame gives a colorkey as a colour, which several entries may have. A copy that has every index tells which."""
    probe = pygame.transform.scale(surface, (len(EVERY_INDEX), 1))
    probe.get_buffer().write(EVERY_INDEX)
    return samples_of(probe, "RGBA")[0, : len(surface.get_palette())]


def picture_of(surface: pygame.Surface) -> Picture | None:
    """None for a kind of Surface that no sound file gives."""
    key = surface.get_colorkey()
    if surface.get_bitsize() == 8:
        indices = samples_of(surface, "P")
        if indices.max() >= len(surface.get_palette()):
            return None
        palette = palette_of(surface)
        is_grey = not key and palette[:, :3].T.tobytes() == EVERY_INDEX * 3
        return Picture(indices) if is_grey else Picture(indices, palette)
    if surface.get_bitsize() < 24:
        return None
    if surface.get_masks()[3]:
        return None if key else Picture(samples_of(surface, "RGBA"))
    return Picture(samples_of(surface, "RGB"), key=bytes(key[:3] if key else ()))


def seen(surface: pygame.Surface, sight: Sight) -> tuple[object, ...]:
    """All that a game could learn of it."""
    facts: list[object] = [surface.get_size(), pygame.image.tobytes(surface, "RGBA")]
    if sight >= Sight.CONVERTED:
        facts += [surface.get_bitsize(), surface.get_flags(), surface.get_colorkey(), surface.get_alpha()]
    if sight >= Sight.SURFACE:
        facts += [surface.get_masks(), surface.get_pitch()]
    if sight >= Sight.SURFACE and surface.get_bitsize() == 8:
        facts += [pygame.image.tobytes(surface, "P"), palette_of(surface).tobytes()]
    return tuple(facts)
