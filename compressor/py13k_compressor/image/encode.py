"""Code a game's images into one stream, by running the decoder and telling it each answer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
PER_PIXEL, PER_STEP, PER_QUESTION, PER_LESSON = 0.4, 3.0, 5.0, 5.0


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
    """The seconds that decoding takes, about. A colour that no neighbour has is sought among all the rest."""
    colours = np.pad(packed(picture.colours()), ((1, 0), (1, 0)), "edge")
    here, is_west, is_north = colours[1:, 1:], colours[1:, 1:] == colours[1:, :-1], colours[1:, 1:] == colours[:-1, 1:]
    edges, count = int(np.count_nonzero(~(is_west & is_north))), len(np.unique(here))
    is_strange = ~(is_west | is_north)
    surprises = len(np.unique(np.stack([here, colours[1:, :-1], colours[:-1, 1:]])[:, is_strange].T.copy().view("V12")))
    steps, searches = min(2 * edges, here.size), surprises * (2 + count / 8) + 10 * count
    questions = (PER_STEP + PER_QUESTION) * steps + (PER_QUESTION + PER_LESSON) * searches + PER_LESSON * edges / 2
    return float(PER_PIXEL * here.size + questions) / 1e6


class Answers(RangeEncoder):
    """Knows every pixel, and notes which one each question was about."""

    def __init__(self, truth: list[bytes], ends: list[int]) -> None:
        super().__init__(RADIX)
        self.truth, self.ends = truth, ends
        self.met = {truth[0]}
        self.subjects: list[int] = []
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
        self.subjects.append(at)
        self.expected = answer

    def answer(self, split: float, span: float) -> bool:
        return self.put(self.expected, split, span)


def encode(pictures: Mapping[str, Picture]) -> Coded:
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
    constants: dict[str, object] = {
        "IMAGES": tuple(images),
        "HAS_PALETTES": any(len(picture.palette) for picture in pictures.values()),
        "HAS_KEYS": any(picture.key for picture in pictures.values()),
        "HAS_RAW": any(picture.header for picture in pictures.values()),
        "IS_ENCODING": False,
    }
    values, indices = np.unique(np.concatenate(parts), return_inverse=True)
    colours = [value.to_bytes(4, "little") for value in values.tolist()]
    answers = Answers([colours[index] for index in indices.tolist()], ends)
    decoder(constants | {"IS_ENCODING": True, "ENCODER": answers})(b"")
    constants["SLOT_COUNT"] = round_up(max(answers.slots))

    subjects, chances = np.array(answers.subjects), np.array(answers.chances)
    bits = np.bincount(subjects, -np.log2(chances), ends[-1])
    questions = np.bincount(subjects, minlength=ends[-1])
    lessons = np.bincount(subjects[(1 - chances) ** 2 > LEAST_SQUARED_ERROR], minlength=ends[-1])
    stream = bytes(reversed(answers.digits()))
    coded = Coded(stream, constants, {}, {}, {})
    for (name, picture), start, end in zip(pictures.items(), [HISTORY, *ends], ends, strict=False):
        own = slice(start, end)
        pixels = bits[end - picture.width * picture.height : end]
        coded.bits[name] = pixels.astype(np.float32).reshape(picture.height, -1)
        coded.shares[name] = round(bits[own].sum() / bits.sum() * len(stream), 3)
        steps, asked, learnt = np.count_nonzero(questions[own]), questions[own].sum(), lessons[own].sum()
        work = PER_PIXEL * (end - start) + PER_STEP * steps + PER_QUESTION * asked + PER_LESSON * learnt
        coded.seconds[name] = float(work) / 1e6
    return coded


def round_up(count: int) -> int:
    """To a number that is short to write."""
    unit = int("1".ljust(len(str(count)), "0"))
    return (count // unit + 1) * unit


def decoder(constants: Mapping[str, Any]) -> Callable[[bytes], dict[str, bytes]]:
    return FunctionType(shipped.decode.__code__, vars(shipped) | dict(constants))
