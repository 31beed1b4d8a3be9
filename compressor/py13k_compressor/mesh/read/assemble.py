"""The last step of every reader: from coloured polygons to a `Mesh`."""

import posixpath
import re
from collections.abc import Sequence

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.errors import LARGEST_NUMBER, check_count, no_faces
from py13k_compressor.mesh.read.triangulate import triangulate_all
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import composed


def assemble(
    file: str, names: Sequence[str], corners: np.ndarray, sizes: np.ndarray, colours: np.ndarray, parts: np.ndarray
) -> Mesh:
    """`corners` holds the points of one polygon after another. Each has a size of 3 or more, a colour and a part.

    Parts with no faces are dropped, and those with no name take the file's.
    """
    return assemble_traced(file, names, corners, sizes, colours, parts)[0]


def assemble_traced(
    file: str, names: Sequence[str], corners: np.ndarray, sizes: np.ndarray, colours: np.ndarray, parts: np.ndarray
) -> tuple[Mesh, np.ndarray]:
    """Also gives each triangle's places in `corners`."""
    if not len(sizes):
        raise no_faces(file)
    check_count(int((sizes - 2).sum()), file)
    unusable = ~(np.abs(corners) <= LARGEST_NUMBER)
    if unusable.any():
        cause = f"a vertex has `{corners[unusable][0]}`, which is not a usable number"
        raise InputError(Origin(file), cause, "Remove that vertex in a modeller, and export the model again.")
    corners = corners.astype(np.float64) + 0.0  # -0.0 becomes 0.0, so that equal points have equal bytes
    polygons = np.repeat(np.arange(len(sizes)), sizes - 2)
    used, owners = np.unique(parts[polygons], return_inverse=True)
    order = np.argsort(owners, kind="stable")
    stem = composed(posixpath.splitext(posixpath.basename(file))[0])
    places = triangulate_all(corners, sizes)[order]
    part_names = tuple(one_line(names[part]) or one_line(stem) for part in used)
    return Mesh(file, part_names, corners[places], colours[polygons[order]].astype(np.uint8), owners[order]), places


def one_line(name: str) -> str:
    """Without control codes, or the halves of a character that JSON can hold and UTF-8 cannot."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", name).split())
