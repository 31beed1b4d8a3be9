"""The cover and the icon, from a frame of the game and its name."""

import io
import re
from functools import cache
from importlib.util import find_spec
from math import ceil
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from py13k_compressor.problems import InputError, Origin

COVER_SIZE, ICON_SIDE = (630, 500), 256  # itch.io's cover, and the largest icon that Windows shows
TITLE_BAND, TITLE_MARGIN, LARGEST_TITLE, SMALLEST_TITLE, TRACKING = 124, 40, 68, 20, 0.12
LARGEST_PIXEL_ART = 480  # pixels across


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as picture:
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is not a picture, or it is damaged"
        raise InputError(Origin(str(path)), f"cannot read it: {cause}", "Name a PNG, JPEG or WebP file.") from None


def png(picture: Image.Image) -> bytes:
    """Of the pixels alone. A picture's own notes may say who made it, and where."""
    Image.frombytes(picture.mode, picture.size, picture.tobytes()).save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def font_file() -> str:
    """pygame's own font, which has Latin, Greek and Cyrillic."""
    return str(Path(str(getattr(find_spec("pygame"), "origin", ""))).with_name("freesansbold.ttf"))


@cache
def characters() -> frozenset[str]:
    with TTFont(font_file(), lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))


def title_of(name: str) -> str:
    """Nothing, if the font cannot spell it."""
    title = " ".join(re.sub(r"[_-]", " ", name).upper().split())
    return title if characters() >= set(title) else ""


def scaled(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """To fit within `size`. Pixel art keeps its edges."""
    factor = ceil(min(size[0] / picture.width, size[1] / picture.height))
    if factor > 1 and picture.width <= LARGEST_PIXEL_ART:
        picture = ImageOps.scale(picture, factor, Image.Resampling.NEAREST)
    ratio = min(size[0] / picture.width, size[1] / picture.height)
    fitted = max(round(picture.width * ratio), 1), max(round(picture.height * ratio), 1)
    return picture.resize(fitted, Image.Resampling.LANCZOS)


def cover(frame: Image.Image, name: str) -> Image.Image:
    """The whole frame above the title, on a ground of its own colours. Cropping it would cut through its text."""
    width, height = COVER_SIZE
    title = title_of(name)
    shown = scaled(frame, (width, height - TITLE_BAND if title else height))
    ground = ImageOps.fit(frame, COVER_SIZE).filter(ImageFilter.GaussianBlur(36))
    page = ImageEnhance.Brightness(ImageEnhance.Color(ground).enhance(1.5)).enhance(0.4)
    room = height - TITLE_BAND if title else height
    top = 0 if title and shown.height > room * 0.8 else (room - shown.height) // 2
    page.paste(shown, ((width - shown.width) // 2, top))
    if title:
        write_title(page, title, (top + shown.height + height) // 2)
    return page


def write_title(page: Image.Image, title: str, middle: int) -> None:
    def span(text: str, size: int) -> float:
        return ImageFont.truetype(font_file(), size).getlength(text) + TRACKING * size * (len(text) - 1)

    room = page.width - 2 * TITLE_MARGIN
    while span(title, SMALLEST_TITLE) > room:
        title = title.removesuffix("...")[:-1] + "..."
    size = next(size for size in range(LARGEST_TITLE, 0, -1) if span(title, size) <= room)
    font, draw = ImageFont.truetype(font_file(), size), ImageDraw.Draw(page)
    left, baseline = (page.width - span(title, size)) / 2, middle - font.getbbox("H", anchor="ls")[1] / 2
    for at, letter in enumerate(title):
        x = left + span(title[: at + 1], size) - font.getlength(letter)
        draw.text((x, baseline), letter, "white", font, "ls")


def own_cover(picture: Image.Image) -> Image.Image:
    opaque = Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).convert("RGB")
    return ImageOps.fit(opaque, COVER_SIZE, Image.Resampling.LANCZOS)


def own_icon(picture: Image.Image) -> Image.Image:
    page, shown = Image.new("RGBA", (ICON_SIDE, ICON_SIDE)), scaled(picture, (ICON_SIDE, ICON_SIDE))
    page.paste(shown, ((ICON_SIDE - shown.width) // 2, (ICON_SIDE - shown.height) // 2))
    return page


def icon(frame: Image.Image, name: str) -> Image.Image:
    """The game's initial on the middle of the frame, since a frame alone is a smudge at 32 pixels."""
    side = 4 * ICON_SIDE  # for smooth corners
    page = ImageOps.fit(frame, (side, side), Image.Resampling.BICUBIC, bleed=0.15)
    if initial := title_of(name)[:1]:
        page = ImageEnhance.Color(page.filter(ImageFilter.GaussianBlur(side / 20))).enhance(1.4)
        letter, font = Image.new("L", page.size), ImageFont.truetype(font_file(), side * 0.7)
        left, top, right, bottom = font.getbbox(initial)
        ImageDraw.Draw(letter).text(((side - left - right) / 2, (side - top - bottom) / 2), initial, 255, font)
        page.paste("black", mask=letter.filter(ImageFilter.GaussianBlur(side / 24)))
        page.paste("white", mask=letter)
    outline = Image.new("L", page.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, side - 1, side - 1), side // 5, 255)
    page.putalpha(outline)
    return page.resize((ICON_SIDE, ICON_SIDE), Image.Resampling.LANCZOS)
