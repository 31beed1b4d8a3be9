"""Code a game's images into one stream, by running the decoder and telling it each answer."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from py13k_compressor.image import decode as shipped
from py13k_compressor.image.decode import HISTORY, LEAST_SQUARED_ERROR, NEW_COLOUR, RADIX, RUN
from py13k_compressor.image.period import PERIODS, USUAL_PERIOD, find_period
from py13k_compressor.image.picture import Picture, packed
from py13k_compressor.pack.range_coder import RangeEncoder

WIDEST = HISTORY // (PERIODS[0] + 2)
MOST_COLOURS = 1024  # in one image: they are tried one by one, and with more WebP is smaller anyway
# Microseconds, on the scale of pack/startup.py.
PER_PIXEL, PER_STEP, PER_QUESTION, PER_LESSON, PER_SLOT = 0.5, 4.0, 6.5, 5.5, 2.6
QUESTION_SIZES = {4: 0.5, 5: 0.5, 9: 1.0}  # by their contexts
LEAST_SHADING = 0.5  # seconds of searching: with less, the code for shaded art cannot pay for itself
USUAL_LESSON = PER_LESSON + 3 * PER_SLOT


class TooSlow(Exception):
    """`seconds` has what each image took until then, scaled up for the one that was cut short."""

    def __init__(self, seconds: dict[str, float]) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Coded:
    """`constants` are the decoder's. `bits` has what each pixel cost, and `shares` each image's bytes."""

    stream: bytes
    constants: dict[str, object]
    bits: dict[str, NDArray[np.float32]]
    shares: dict[str, float]
    seconds: dict[str, float]


def is_codable(picture: Picture) -> bool:
    palette, symbols = picture.symbols()
    entries = packed(palette).tolist()
    used = np.unique(picture.samples).tolist() if entries else []
    is_plain = all(entries.index(entries[index]) == index for index in used) and set(picture.palette[:, 3]) <= {0, 255}
    return is_plain and picture.width <= WIDEST and len(np.unique(packed(symbols))) <= MOST_COLOURS


def forecast(picture: Picture) -> float:
    """The seconds that decoding takes, about."""
    return sum(forecast_parts(picture))


def forecast_parts(picture: Picture) -> tuple[float, float]:
    """Those for the first guesses, and those for seeking a colour that no neighbour has among all the rest."""
    colours = np.pad(packed(picture.colours()), ((1, 0), (1, 0)), "edge")
    here, west, north = colours[1:, 1:], colours[1:, :-1], colours[:-1, 1:]
    edges, count = int(np.count_nonzero((here != west) | (here != north))), len(np.unique(here))
    surprises = len(np.unique(np.stack([here, west, north])[:, (here != west) & (here != north)].T.copy().view("V12")))
    steps, searches = min(2 * edges + here.size // 12, here.size), surprises * (3.5 + count / 7) + 10 * count
    guessing = PER_PIXEL * here.size + (PER_STEP + PER_QUESTION) * steps + USUAL_LESSON * 0.7 * edges
    return guessing / 1e6, (PER_QUESTION + USUAL_LESSON) * searches / 1e6


class Answers(RangeEncoder):
    """Knows every pixel, and notes which one each question was about."""

    def __init__(self, truth: list[bytes], ends: list[int], most_seconds: float) -> None:
        super().__init__(RADIX)
        self.truth, self.ends = truth, ends
        self.met = {truth[0]}
        self.subjects, self.slot_counts = array("i"), array("i")
        self.sizes, self.asked = array("d"), 0.0
        self.most_work = most_seconds * 1e6
        self.expected = False
        self.slots: dict[int, float] = defaultdict(float)

    def ask_run(self, at: int, colour: bytes) -> None:
        is_within = at + RUN <= self.ends[bisect_right(self.ends, at)]
        self.note(at, is_within and self.truth[at : at + RUN] == [colour] * RUN)

    def ask_colour(self, at: int, colour: bytes | tuple[()]) -> None:
        self.note(at, self.truth[at] not in self.met if colour == NEW_COLOUR else self.truth[at] == colour)

    def ask_level(self, at: int, channel: int, level: int) -> None:
        self.note(at, self.truth[at][channel] >= level)

    def has_met(self, colour: bytes) -> None:
        self.met.add(colour)

    def note(self, at: int, answer: bool) -> None:
        if PER_QUESTION * self.asked + (PER_SLOT + PER_LESSON / 4) * len(self.slots) > self.most_work:
            raise TimeoutError
        self.subjects.append(at)
        self.slot_counts.append(len(self.slots))
        self.expected = answer

    def answer(self, split: float, span: float, contexts: int) -> bool:
        self.sizes.append(QUESTION_SIZES[contexts])
        self.asked += QUESTION_SIZES[contexts]
        return self.put(self.expected, split, span)

    def seconds(self, start: int, end: int) -> float:
        """For those pixels, as far as they have been asked about."""
        first, last = bisect_left(self.subjects, start), bisect_left(self.subjects, end)
        sizes, errors = np.array(self.sizes[first:last]), 1 - np.array(self.chances[first:last])
        work = PER_STEP * len(set(self.subjects[first:last])) + PER_QUESTION * sizes.sum()
        work += PER_LESSON * sizes[errors**2 > LEAST_SQUARED_ERROR].sum()
        slots = self.slot_counts[last - 1] - self.slot_counts[first]
        return float(PER_PIXEL * (end - start) + work + PER_SLOT * slots) / 1e6


def encode(pictures: Mapping[str, Picture], most_seconds: float = inf) -> Coded:
    history, last_palette, period = np.zeros(HISTORY, np.uint32), b"", USUAL_PERIOD
    parts, images, ends = [history], [], list[int]()
    for name, picture in pictures.items():
        palette, symbols = picture.symbols()
        count = len(palette) if palette.tobytes() != last_palette else 0
        last_palette = palette.tobytes() or last_palette
        parts.append(np.concatenate([packed(palette[:count]), packed(symbols).ravel()]))
        history = np.concatenate([history[-HISTORY:], parts[-1]])
        period = find_period(history, len(parts[-1]) - count, picture.width, period)
        extra = (picture.header, picture.padding) if picture.header else (picture.key_chunk,)
        images.append((name, picture.width, picture.height, period, picture.colour_type, count, *extra))
        ends.append(len(parts[-1]) + (ends[-1] if ends else HISTORY))
    guessing, searching = map(sum, zip(*map(forecast_parts, pictures.values()), strict=True))
    constants: dict[str, object] = {
        "IMAGES": tuple(images),
        "HAS_PALETTES": any(len(picture.palette) for picture in pictures.values()),
        "HAS_KEYS": any(picture.key for picture in pictures.values()),
        "HAS_RAW": any(picture.header for picture in pictures.values()),
        "HAS_SHADING": searching > max(guessing, LEAST_SHADING),
        "IS_ENCODING": False,
    }
    values, indices = np.unique(np.concatenate(parts), return_inverse=True)
    colours = [value.to_bytes(4, "little") for value in values.tolist()]
    answers = Answers([colours[index] for index in indices.tolist()], ends, most_seconds)
    spans = dict(zip(pictures, pairwise([HISTORY, *ends]), strict=True))
    try:
        decoder(constants | {"IS_ENCODING": True, "ENCODER": answers})(b"")
    except TimeoutError:
        reached = answers.subjects[-1] + 1
        begun = ((name, start, end) for name, (start, end) in spans.items() if start < reached)
        raise TooSlow({n: answers.seconds(a, b) * (b - a) / (min(b, reached) - a) for n, a, b in begun}) from None

    stream, bits = bytes(reversed(answers.digits())), np.bincount(answers.subjects, -np.log2(answers.chances), ends[-1])
    coded = Coded(stream, constants | {"SLOT_COUNT": round_up(max(answers.slots))}, {}, {}, {})
    bytes_per_bit = len(stream) / bits.sum()
    for name, (start, end) in spans.items():
        shape = pictures[name].height, pictures[name].width
        coded.bits[name] = bits[end - shape[0] * shape[1] : end].astype(np.float32).reshape(shape)
        coded.shares[name] = round(float(bits[start:end].sum() * bytes_per_bit), 3)
        coded.seconds[name] = answers.seconds(start, end)
    return coded


def round_up(count: int) -> int:
    """To a number that is short to write."""
    unit = int("1".ljust(len(str(count)), "0"))
    return (count // unit + 1) * unit


def decoder(constants: Mapping[str, Any]) -> Callable[[bytes], dict[str, bytes]]:
    return FunctionType(shipped.decode.__code__, vars(shipped) | dict(constants))
