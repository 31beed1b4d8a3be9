"""Each image as it ships, and where its bits went, for the report."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from py13k_builder.assets.data_url import data_url
from py13k_builder.assets.image.load import LoadedImage, read_picture
from py13k_compressor.image.encode import encode, forecast, is_codable
from py13k_compressor.image.picture import Bytes, Picture, packed

MOST_IMAGES, LONGEST_SIDE = 200, 512
SECONDS_TO_ESTIMATE = 4  # of our codec's, which tells the most exactly
BLOCK = 16
HOTTEST_SHARE = 0.99  # of the pixels that cost anything, those above this one all get the brightest shade
LEAST_HOTTEST = 2  # bits
RAMP = np.array([(8, 6, 24), (70, 16, 110), (190, 45, 85), (250, 140, 20), (255, 250, 190)])
FORMATS = {b"RIFF": "WebP", b"\x89PNG": "PNG", b"GIF8": "GIF"}


@dataclass(frozen=True)
class ImageCost:
    """`picture` and `heat` are data URLs. The brightest shade stands for `hottest` bits a pixel."""

    file: str
    bytes: int
    width: int
    height: int
    colours: int
    form: str
    is_exact: bool
    hottest: float
    picture: str
    heat: str


def image_costs(images: Mapping[str, LoadedImage], costs: Mapping[str, int]) -> list[ImageCost]:
    """The dearest first. A plain file's bytes are shared out by an estimate."""
    found, seconds = [], 0.0
    for name in sorted(costs, key=lambda name: (-costs[name], name))[:MOST_IMAGES]:
        image = images[name]
        if not (picture := read_picture(image.content, name)):
            continue
        bits = image.bits
        if bits is None and is_codable(picture) and seconds + forecast(picture) <= SECONDS_TO_ESTIMATE:
            seconds += forecast(picture)
            bits = encode({name: picture}).bits[name]
        bits = deflated_blocks(picture) if bits is None else bits
        bits = bits if image.bits is not None else bits * (8 * costs[name] / max(float(bits.sum()), 1))
        shrink, colours = -(-max(bits.shape) // LONGEST_SIDE), picture.colours()
        heat = np.asarray(Image.fromarray(bits.astype(np.float32)).reduce(shrink))
        hottest = max(float(np.quantile(heat, HOTTEST_SHARE)), LEAST_HOTTEST / shrink)
        form = "py13k's codec" if image.bits is not None else FORMATS.get(image.shipped[:4], "uncompressed")
        facts = picture.width, picture.height, len(np.unique(packed(colours))), form, image.bits is not None
        views = data_url(colours[::shrink, ::shrink]), data_url(shaded(heat / hottest))
        found.append(ImageCost(name, costs[name], *facts, round(hottest, 1), *views))
    return found


def deflated_blocks(picture: Picture) -> NDArray[np.float32]:
    steps = np.diff(picture.colours(), axis=1, prepend=np.uint8(0))
    side = BLOCK * max(max(steps.shape) // LONGEST_SIDE, 1)
    sizes = np.zeros(steps.shape[:2], np.float32)
    for top in range(0, picture.height, side):
        for left in range(0, picture.width, side):
            block = slice(top, top + side), slice(left, left + side)
            sizes[block] = len(zlib.compress(steps[block].tobytes(), 1, -zlib.MAX_WBITS)) / sizes[block].size
    return sizes


def shaded(heat: NDArray[np.float32]) -> Bytes:
    stops = np.linspace(0, 1, len(RAMP))
    return np.dstack([np.interp(np.sqrt(heat), stops, channel) for channel in RAMP.T]).astype(np.uint8)
