"""A whole model as its file describes it, between the reader and the quantiser."""

from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.texture import Wrap
from py13k_compressor.model.skeleton import Skeleton

UNTEXTURED = -1
LARGEST_PIXEL_ART = 128


@dataclass(frozen=True, eq=False)
class Image:
    """`pixels` are rows of RGBA, from the top. `file` is what they came from, if they are still as it has them."""

    pixels: np.ndarray
    wraps: tuple[Wrap, Wrap]
    is_filtered: bool
    file: bytes = b""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]


@dataclass(frozen=True, eq=False)
class Source:
    """Each array has a row for each triangle of `mesh`, which is in the bind pose. Its colours tint the images."""

    mesh: Mesh
    images: tuple[Image, ...]
    materials: np.ndarray  # (faces,) an index into `images`, or UNTEXTURED
    uvs: np.ndarray  # (faces, 3, 2) in widths and heights of the image, from its top left
    normals: np.ndarray  # (faces, 3, 3) of any length, and zero where the file has none
    skeleton: Skeleton
    joints: np.ndarray  # (faces, 3, influences) the nodes that move each corner
    weights: np.ndarray  # (faces, 3, influences) which add up to 1


def is_filtered_by_default(pixels: np.ndarray) -> bool:
    return bool(max(pixels.shape) > LARGEST_PIXEL_ART)


def rigid(mesh: Mesh) -> Source:
    """Flat and untextured, with a node for each part."""
    count = len(mesh.triangles)
    joints = np.broadcast_to(mesh.parts[:, None, None], (count, 3, 1))
    blank = np.full(count, UNTEXTURED), np.zeros((count, 3, 2)), np.zeros((count, 3, 3))
    return Source(mesh, (), *blank, Skeleton.flat(mesh.part_names), joints, np.ones(joints.shape))
