"""Choose how textures are stored: together in the image codec, where that pays and time allows, or else as files."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from PIL import Image

from py13k_compressor.image.encode import Coded, TooSlow, decoder, encode, forecast, is_codable
from py13k_compressor.image.files import Effort, plain_file, webp_file
from py13k_compressor.image.picture import Picture
from py13k_compressor.model.textures import Texture

EFFORTS = {Effort.UTMOST: 2**12, Effort.USUAL: 2**22}  # the most texels that get each


@dataclass(frozen=True)
class TextureFiles:
    """`textures` are in the order that they are decoded: those in `coded`, and then one for each of `files`."""

    textures: list[Texture]
    coded: Coded | None
    files: list[bytes]

    @property
    def sizes(self) -> list[float]:
        return [*(self.coded.shares.values() if self.coded else ()), *map(len, self.files)]


def texture_file(texture: Texture, most: Effort = Effort.USUAL) -> bytes:
    texels = texture.pixels.shape[0] * texture.pixels.shape[1]
    effort = next((effort for effort, limit in EFFORTS.items() if texels <= limit), Effort.QUICK)
    return texture.jpeg or webp_file(texture.pixels, min(effort, most))


def stored_file(texture: Texture) -> bytes:
    """One that loads as the same Surface, made quickly."""
    return texture.jpeg or plain_file(Picture(texture.pixels), Effort.STORED)


def texture_files(textures: Sequence[Texture], seconds: float, decoder_bytes: int) -> TextureFiles:
    """The codec may take so many seconds to decode, and must save more than its own code."""
    files = {texture: texture_file(texture, Effort.UTMOST if seconds else Effort.QUICK) for texture in textures}
    chosen, left = [], seconds
    for texture in sorted(textures, key=lambda each: each.pixels.size) if seconds else ():
        picture = Picture(texture.pixels)
        if not texture.jpeg and is_codable(picture) and (needed := forecast(picture)) <= left:
            chosen.append(texture)
            left -= needed
    chosen = [each for each in textures if each in chosen]
    if (plain := sum(len(files[each]) for each in chosen)) > decoder_bytes:
        with suppress(TooSlow):
            coded = encode({str(at): Picture(each.pixels) for at, each in enumerate(chosen)}, 2 * seconds)
            if len(coded.stream) + decoder_bytes < plain:
                check(coded, chosen)
                others = [each for each in textures if each not in chosen]
                return TextureFiles(chosen + others, coded, [files[each] for each in others])
    return TextureFiles(list(textures), None, list(files.values()))


def check(coded: Coded, textures: Sequence[Texture]) -> None:
    for file, texture in zip(decoder(coded.constants)(coded.stream).values(), textures, strict=True):
        if Image.open(io.BytesIO(file)).tobytes() != texture.pixels.tobytes():
            raise RuntimeError("the image decoder does not give back the texture that was packed")
