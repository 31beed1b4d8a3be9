"""An italic hand, written with a broad nib. It stands in for a `pygame.font.Font`."""

from functools import cache
from itertools import pairwise

import pygame
from pygame import Vector2

# Commas part a letter's strokes. A stroke starts at its first point, curves past the next ones, and ends at its last.
# A point is two digits: across, and up. Tails reach 0, the line is at 2, small letters reach 6, and capitals 9.
STROKES = {
    "a": "46 06 02 22 45, 46 42 42 53",
    "b": "29 09 08 02, 04 26 46 42 02",
    "c": "35 36 06 02 22 33",
    "d": "46 06 02 22 45, 59 49 48 42 42 53",
    "e": "04 34 36 06 02 22 33",
    "f": "39 19 18 11 10 00, 06 36",
    "g": "46 06 02 22 45, 46 41 40 00 01",
    "h": "29 09 08 02, 03 26 46 42 42 53",
    "i": "06 02 02 13, 08 08",
    "k": "29 09 08 02, 36 04, 04 14 32 43",
    "l": "19 09 08 02 02 13",
    "m": "06 02, 03 26 36 32, 33 56 66 62 62 73",
    "n": "06 02, 03 26 46 42 42 53",
    "o": "04 06 46 42 02 04",
    "p": "06 00, 04 26 46 42 02",
    "r": "06 02, 03 26 36 35",
    "s": "36 06 05 33 32 02",
    "t": "18 12 12 33, 06 36",
    "u": "06 02 22 45, 46 42 42 53",
    "v": "06 16 22, 22 44 46",
    "w": "06 16 12, 12 36, 36 42, 42 64 66",
    "x": "06 42, 46 02",
    "y": "06 02 22 45, 46 41 40 00 01",
    "A": "02 12 49, 49 62, 25 55",
    "B": "19 12, 08 29 69 66 26, 26 76 72 02",
    "C": "68 59 09 02 42 63",
    "D": "19 12, 08 29 79 72 02",
    "E": "19 12, 08 29 59, 16 46, 02 52",
    "F": "19 12, 08 29 59, 16 46",
    "G": "68 59 09 02 42 63, 35 65, 65 61",
    "H": "19 12, 69 62, 06 66",
    "I": "19 12, 09 29, 02 22",
    "K": "19 12, 69 15, 26 52 62",
    "L": "39 19 18 12, 02 52",
    "M": "02 12 19, 19 42, 42 79, 79 72 72 83",
    "N": "02 12 19, 19 62, 62 69 79",
    "O": "05 09 69 62 02 05",
    "P": "19 12, 08 29 69 65 25",
    "Q": "05 09 69 62 02 05, 33 51 71",
    "R": "19 12, 08 29 69 66 26, 26 52 62",
    "S": "58 49 09 06 55 52 12 03",
    "T": "39 32, 08 29 69",
    "U": "09 04 02 42 65, 69 62",
    "V": "09 19 32, 32 67 69",
    "W": "09 19 22, 22 49, 49 62, 62 97 99",
    "Y": "09 19 35, 69 35, 35 32",
    "0": "05 08 48 42 02 05",
    "1": "07 28, 28 22",
    "2": "07 18 48 46 02, 02 42",
    "3": "07 18 48 46 15, 15 45 42 02",
    "4": "38 04, 04 44, 38 32",
    "5": "48 18, 18 06, 06 46 42 02",
    "6": "38 07 02 42 46 05",
    "7": "08 48, 48 12",
    "8": "28 08 06 44 42 02 04 46 48 28",
    "9": "45 04 08 48 43 12",
    ",": "12 11 00",
    ":": "02 03, 05 06",
    "!": "09 04, 02 02",
    "?": "08 19 49 47 25 24, 22 22",
    "'": "19 18 07",
    "•": "05 06 26 24 04 05, 05 25",
}
HEIGHT, SPACING, COLUMN = 120, 18, 8  # in pixels
# A letter is drawn twice as large, and shrunk, which smooths its edges. These are in the larger pixels.
OVERSAMPLING = 2
ORIGIN, SLANT, ROW = (14, 224), 4, 22
NIB, HAIRLINE = (10, -6), 10  # from the nib's middle to one corner, and its thickness
ROUNDINGS = 6  # each doubles the points, until the marks of the nib run together


def place(across: int, up: int) -> Vector2:
    return Vector2(across * COLUMN * OVERSAMPLING + up * SLANT, -up * ROW) + ORIGIN


def advance(character: str) -> int:
    """A space, or any other character with no strokes, is as wide as a narrow letter."""
    return max(int(point[0]) for point in STROKES.get(character, "1").split()) * COLUMN + SPACING


@cache
def letter(character: str, colour: str) -> pygame.Surface:
    image = pygame.Surface([HEIGHT * OVERSAMPLING] * 2, pygame.SRCALPHA)
    for stroke in STROKES.get(character, "").split(","):
        points = [place(*map(int, point)) for point in stroke.split()]
        for _ in range(ROUNDINGS):  # Chaikin's corner cutting
            cuts = [start.lerp(end, share) for start, end in pairwise(points) for share in (0.25, 0.75)]
            points = points[:1] + cuts + points[-1:]
        for point in points:
            pygame.draw.line(image, colour, point - NIB, point + NIB, HAIRLINE)
    return pygame.transform.smoothscale(image, (HEIGHT, HEIGHT))


class Quill:
    def size(self, words: str) -> tuple[int, int]:
        return sum(map(advance, words)), HEIGHT

    def render(self, words: str, antialias: bool, colour: str) -> pygame.Surface:
        image, left = pygame.Surface(self.size(words + " "), pygame.SRCALPHA), 0
        for character in words:
            image.blit(letter(character, colour), (left, 0))
            left += advance(character)
        return image
