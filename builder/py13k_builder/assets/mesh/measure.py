"""What a way of packing a model loses, and about what it costs."""

from dataclasses import replace

import numpy as np

from py13k_compressor.mesh.distance import distance_from
from py13k_compressor.mesh.encode import encode, listed
from py13k_compressor.mesh.feature_selection import data_cost, needs
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.traversal import Traversal

ERROR_DIGITS = 4  # no finer than distances are measured, and coarse enough that processors agree


def visible_error(model: Mesh, shape: Shape) -> float:
    """The farthest that the surface, or a border between colours or parts, has moved, as a share of the longest side.

    Every point of the model needs some packed point near it. Every packed point needs a point of the model that also
    has its part and colour, which is measured by moving the parts and colours apart.
    """
    rows = [(part, row) for part, table in enumerate(shape.tables()) for row in table]
    packed = shape.triangles()
    looks = np.vstack([np.column_stack([model.parts, model.colours]), [(part, *row[0]) for part, row in rows]])
    labels = np.unique(looks, axis=0, return_inverse=True)[1].ravel()
    longest = float(np.ptp(model.triangles, axis=(0, 1)).max())
    side = next(side for side in range(1, len(labels) + 1) if side**3 > labels.max())
    shifts = np.array(np.unravel_index(labels, (side,) * 3)).T[:, None] * 3 * longest
    ours, theirs = np.split(shifts, [len(model.triangles)])
    lost = distance_from(model.triangles, packed, at_least=longest / 10**ERROR_DIGITS)
    return round(distance_from(packed + theirs, model.triangles + ours, at_least=lost) / longest, ERROR_DIGITS)


def estimated_bytes(shape: Shape, features: Features) -> float:
    """Packed alone, for a decoder like the game's. It ranks choices; only a build gives a size."""
    if not features.traverses:
        return data_cost(listed([shape]))
    scripts = [Traversal(shape if features.has_copies else replace(shape, copies=())).script()]
    return data_cost(encode(scripts, replace(needs(scripts), learns=features.learns)))
