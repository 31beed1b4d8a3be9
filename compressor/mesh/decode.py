"""Turn packed text back into a model's parts. This module ships inside games.

The text is a line for each part's name, a line with the grid's step, and a line of whole numbers:

    the count of vertices, then each vertex as x, y, z steps from the one before
    for each part: the count of colour runs
        for each run: red, green, blue, the count of triangles, then three corners for each

A corner is 0 for the next vertex that no face has used yet, or how far before that one its vertex lies.
Steps are folded to 0, -1, 1, -2... = 0, 1, 2, 3... A number is written in base 43, highest digit first, one printable
character for each digit. Every digit but the last has 43 added.
"""

from collections.abc import Iterator

import numpy as np

BASE = 43
FIRST_DIGIT = 40


class Part:
    """A named piece of a model: `triangles[face, corner]` is a point, and `colours[face]` is RGB from 0 to 1."""

    def __init__(self, name: str, triangles: np.ndarray, colours: np.ndarray) -> None:
        self.name = name
        self.triangles = triangles.astype("f4")
        self.colours = colours.astype("f4")


def read_numbers(digits: str) -> Iterator[int]:
    number = 0
    for character in digits:
        digit = ord(character) - FIRST_DIGIT
        number = number * BASE + digit % BASE
        if digit < BASE:
            yield number
            number = 0


def decode(packed: str) -> list[Part]:
    *names, step, digits = packed.split("\n")
    take = read_numbers(digits).__next__
    folded = [take() for _ in range(take() * 3)]
    vertices = np.reshape([n >> 1 ^ -(n & 1) for n in folded], (-1, 3)).cumsum(0, float) * float(step)
    parts = []
    unused = 0
    for name in names:
        corners, colours = [], []
        for _ in range(take()):
            colour = [take(), take(), take()]
            for _ in range(take()):
                colours += colour
                for back in take(), take(), take():
                    corners.append(unused - back)
                    unused += back == 0
        parts.append(Part(name, vertices[corners].reshape(-1, 3, 3), np.reshape(colours, (-1, 3)) / 255))
    return parts
