"""Small models, and reading them from memory."""

import errno
import io

import numpy as np
from PIL import Image

from py13k_compressor.mesh.read import read_model

COIN = """o ground
v -100 0 -100
v -100 0 100
v 100 0 100
f 1 2 3
o coin
v 10 1 0
v 10.2 1 0
v 10 1.2 0
f 4 5 6
"""


def read_files(files, reader=read_model):
    """Reads the first of these files, which are text or bytes by name."""
    files = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}

    def fetch(name):
        if name not in files:
            raise FileNotFoundError(errno.ENOENT, "there is no such file")
        return files[name]

    name = next(iter(files))
    return reader(files[name], name, fetch)


def png(rows):
    stream = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(stream, "PNG")
    return stream.getvalue()


def areas(triangles):
    """Each triangle's normal, with its area as its length."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def area(triangles):
    return np.linalg.norm(areas(triangles), axis=1).sum()


def volume(triangles):
    """Positive for a closed surface that faces outward."""
    return (areas(triangles) * triangles[:, 0]).sum() / 3


def sheet(cuts):
    """The unit square at z = 0, facing up, as cuts x cuts pairs of triangles."""
    cells = np.array([(x, y, 0) for x in range(cuts) for y in range(cuts)])[:, None, None]
    pair = np.array([[(0, 0, 0), (1, 0, 0), (1, 1, 0)], [(0, 0, 0), (1, 1, 0), (0, 1, 0)]])
    return (cells + pair).reshape(-1, 3, 3) / cuts


def cube(cuts=1):
    """From -1 to 1, facing outward."""
    top = sheet(cuts) * 2 + (-1, -1, 1)
    return np.concatenate([np.roll(side, axis, 2) for side in (top, -top[:, ::-1]) for axis in range(3)])


def ball(cuts):
    """Of radius 1. `cuts` is a power of two, so that the sides of the cube meet exactly."""
    return cube(cuts) / np.linalg.norm(cube(cuts), axis=2, keepdims=True)
