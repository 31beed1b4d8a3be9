"""The `f` lines of an .obj file, as arrays of indices."""

import re
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.read.errors import MOST_TRIANGLES
from py13k_compressor.mesh.read.statements import Statement
from py13k_compressor.problems import InputError

# `7`, `7/2`, `7//3` and `7/2/3` all name vertex 7.
CORNER = re.compile(r"(?<!\S)([+-]?[0-9]{1,18})(?:/([+-]?[0-9]{1,18})?(?:/([+-]?[0-9]{1,18})?)?)?(?!\S)")
RAW_FACE = re.compile(rb"\n *f ([^\n#]*)")
PLAIN_BYTES = bytes.maketrans(b"F\r\t\\", b"f\n  ")


def count_triangles(data: bytes) -> int:
    """A lower bound, found without decoding or parsing. It stops counting once it is over the limit."""
    count = 0
    for face in RAW_FACE.finditer(data.translate(PLAIN_BYTES, b"\0")):  # without its zeros, UTF-16 reads as ASCII
        count += max(len(face[1].split(None, MOST_TRIANGLES + 2)) - 2, 0)
        if count > MOST_TRIANGLES:
            break
    return count


@dataclass(frozen=True)
class Corners:
    """The corners of one face after another, numbered as the file does. A missing index is 0."""

    faces: list[Statement]
    sizes: np.ndarray
    vertices: np.ndarray
    uvs: np.ndarray
    normals: np.ndarray

    def look_up(self, numbers: np.ndarray, rows: list[Statement], needed: np.ndarray, noun: str) -> np.ndarray:
        """Indices into `rows` for the `needed` corners. `1` is the first in the file, and `-1` the latest so far."""
        face_of = np.repeat(np.arange(len(self.faces)), self.sizes)[needed]
        numbers = numbers[needed]
        before = np.searchsorted([row.line for row in rows], [face.line for face in self.faces])[face_of]
        indices = np.where(numbers < 0, before + numbers, numbers - 1)
        for at in np.flatnonzero((indices < 0) | (indices >= len(rows)))[:1]:
            if numbers[at] == 0:
                reason = "vertices are counted from 1"
            else:
                reason = f"the file has only {len(rows)}" if numbers[at] > 0 else f"only {before[at]} come before it"
            raise bad_face(self.faces[face_of[at]], f"face uses {noun} {numbers[at]}, but {reason}")
        return np.asarray(indices)


def read_corners(faces: list[Statement]) -> Corners:
    sizes = np.array([len(face.words) for face in faces], np.int64)
    found = CORNER.findall(" ".join([" ".join(face.words) for face in faces]))
    if len(found) != sizes.sum():
        face, word = next((face, word) for face in faces for word in face.words if not CORNER.fullmatch(word))
        raise bad_face(face, f"`{word}` is not a vertex number")
    return Corners(faces, sizes, *(np.array([int(each[at] or 0) for each in found], np.int64) for at in range(3)))


def bad_face(face: Statement, cause: str) -> InputError:
    return face.error(cause, "Export the model again, or remove this face.")
