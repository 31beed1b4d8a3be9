"""A mesh between the reader and the encoder."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Mesh:
    """A model as its file describes it. The faces of each part lie together, and every part has some."""

    file: str
    part_names: tuple[str, ...]
    triangles: np.ndarray  # (faces, 3, 3) float64, wound as in the file
    colours: np.ndarray  # (faces, 3) uint8
    parts: np.ndarray  # (faces,) int, an index into part_names
    may_join: Callable[[int, int], bool] | None = None  # whether two triangles in one plane may be cut anew, together

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Mesh)
            and (self.file, self.part_names) == (other.file, other.part_names)
            and np.array_equal(self.triangles, other.triangles)
            and np.array_equal(self.colours, other.colours)
            and np.array_equal(self.parts, other.parts)
        )
