"""What Google's Draco makes of the same models, at its best."""

from collections.abc import Sequence

import DracoPy
import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.pack.deflate import zopfli_stream

BEST_LEVEL = 10
ZOPFLI_ROUNDS = 15  # its default


def draco_size(models: Sequence[Mesh], bits: int) -> int:
    """Bytes for the geometry alone: one Draco stream after another, then raw deflate."""
    return len(zopfli_stream(b"".join(draco_stream(model, bits) for model in models), ZOPFLI_ROUNDS, split=True))


def draco_stream(model: Mesh, bits: int) -> bytes:
    """Corners are welded on the grid and collapsed faces dropped, which Draco gains from but would not do itself."""
    corners = model.triangles.reshape(-1, 3)
    cells = np.rint((corners - corners.min(0)) / np.ptp(corners, axis=0).max() * (2**bits - 1))
    points, faces = np.unique(cells, axis=0, return_inverse=True)
    faces = faces.reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, 1)).all(1)].astype(np.uint32)
    return bytes(DracoPy.encode(points.astype(np.float32), faces, quantization_bits=bits, compression_level=BEST_LEVEL))
