"""About what each side of a whole model costs, and what a smaller texture loses."""

from dataclasses import replace

import numpy as np
from PIL import Image as Pillow

from py13k_compressor.image.loss import visible_error
from py13k_compressor.image.picture import Picture
from py13k_compressor.mesh.components import squared_areas
from py13k_compressor.mesh.encode import Writer, encode
from py13k_compressor.mesh.feature_selection import data_cost, needs
from py13k_compressor.mesh.traversal import Traversal
from py13k_compressor.model.encode import CornerWriter, numbered_parts, text_cost
from py13k_compressor.model.features import textures_of
from py13k_compressor.model.quantise import Whole
from py13k_compressor.model.shipped.corners import SKIN, SMOOTHING, UV
from py13k_compressor.model.source import Source
from py13k_compressor.model.texture_files import texture_file
from py13k_compressor.model.textures import resized

CHANNELS = {UV: "Texture coordinates", SKIN: "Skin weights", SMOOTHING: "Smooth edges"}
MOST_COMPARED = 512  # rows or columns of an image


def mesh_sizes(whole: Whole) -> dict[str, float]:
    """Packed alone, by what they are for. They rank choices; only a build gives a size."""
    scripts = [Traversal(whole.shape).script()]
    stream = encode(scripts, replace(needs(scripts), learns=True))
    (polygons,) = replace(stream, headers=(numbered_parts(stream.headers[0]),)).decode(gives_faces=True)
    corners = CornerWriter(Writer(stream.features)).write(whole, polygons)
    return {"Shape and colours": data_cost(stream), **{CHANNELS[channel]: size for channel, size in corners.items()}}


def texture_bytes(whole: Whole) -> float:
    return sum(len(texture_file(each)) for each in textures_of([whole]))


def clip_bytes(whole: Whole) -> float:
    animation = whole.animation
    return text_cost((animation.parents, animation.bind, animation.clips)) if animation.clips else 0


def blur(source: Source, longest: int) -> float:
    """How much colours change when the textures are that small, or how far their borders move, whichever is less."""
    size, worst = np.ptp(source.mesh.triangles, axis=(0, 1)).max(), 0.0
    for number, image in enumerate(source.images):
        faces, smaller = source.materials == number, resized(image, longest)
        if smaller is image or not faces.any():
            continue
        flat = np.dstack([source.uvs[faces] * smaller.size, np.zeros((faces.sum(), 3))])
        area, texels = (np.sqrt(squared_areas(each)).sum() for each in (source.mesh.triangles[faces], flat))
        method = Pillow.Resampling.BILINEAR if image.is_filtered else Pillow.Resampling.NEAREST
        enlarged, stride = (
            np.asarray(Pillow.fromarray(smaller.pixels).resize(image.size, method)),
            max(image.size) // MOST_COMPARED | 1,
        )
        change = visible_error(*(Picture(each[::stride, ::stride]) for each in (image.pixels, enlarged)))
        worst = max(worst, min(change, np.sqrt(area / texels) / 2 / size) if texels else change)
    return round(float(worst), 4)
