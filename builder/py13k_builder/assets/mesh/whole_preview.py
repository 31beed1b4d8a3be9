"""A whole model as it ships, for the report to draw and play, with what each side of it costs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from py13k_builder.assets.data_url import data_url
from py13k_builder.assets.mesh.whole_measure import mesh_sizes, texture_bytes
from py13k_compressor.model.encode import text_cost
from py13k_compressor.model.features import assembled
from py13k_compressor.model.quantise import Whole
from py13k_compressor.model.shipped.model import Material
from py13k_compressor.model.textures import Texture

LARGEST_SHOWN = 512  # texels along a side


@dataclass(frozen=True)
class ShownMaterial:
    """It covers the faces from the last one's `end` up to its own."""

    end: int
    image: str = ""
    size: str = ""
    is_filtered: bool = False


@dataclass(frozen=True)
class ShownClip:
    """A curve is a place in `bind`, its times and its values."""

    name: str
    seconds: float
    bytes: int
    curves: list[Any]


@dataclass(frozen=True)
class WholePreview:
    """The lists are `Model`'s arrays, flattened, with `paint` and `palette` for its colours."""

    file: str
    bits: int
    costs: list[tuple[str, int]]
    points: list[float]
    normals: list[float]
    uvs: list[float]
    paint: list[int]
    palette: list[list[int]]
    materials: list[ShownMaterial]
    skins: list[int]
    joints: list[list[int]]
    weights: list[list[float]]
    parents: list[int]
    bind: list[float]
    unbind: list[list[float]]
    clips: list[ShownClip]


def whole_preview(file: str, whole: Whole, cost: int) -> WholePreview:
    model, animation = assembled(whole, lambda texture: texture), whole.animation
    sizes = mesh_sizes(whole) | {"Textures": texture_bytes(whole)}
    sizes["Nodes"] = text_cost((animation.parents, animation.bind)) if animation.clips else 0
    clips = {clip[0]: text_cost(clip) for clip in animation.clips}
    scale = cost / (sum(sizes.values()) + sum(clips.values()))
    palette, paint = np.unique(np.rint(model.colours * 255).astype(int), axis=0, return_inverse=True)
    return WholePreview(
        file,
        whole.quantised.bits,
        [(what, round(size * scale)) for what, size in sizes.items() if size],
        brief(model.triangles),
        model.normals.astype(float).round(2).ravel().tolist(),
        brief(model.uvs),
        paint.ravel().tolist(),
        palette.tolist(),
        list(map(shown_material, model.materials)),
        model.skins.ravel().tolist(),
        model.joints.tolist(),
        model.weights[..., 0, 0].tolist(),
        list(model.parents),
        model.bind.tolist(),
        [brief(matrix[:3]) for matrix in model.unbind],
        [
            ShownClip(
                name,
                model.clips.get(name, 0),
                round(clips.get(name, 0) * scale),
                [(slot, brief(times), brief(values)) for slot, times, values in curves],
            )
            for name, curves in model.curves.items()
        ],
    )


def brief(numbers: np.ndarray) -> list[float]:
    return [float(f"{each:.6g}") for each in numbers.ravel().tolist()]


def shown_material(material: Material) -> ShownMaterial:
    texture: Texture | None = material.texture
    if not texture:
        return ShownMaterial(material.faces.stop)
    image = Image.fromarray(texture.pixels)
    size = f"{image.width} by {image.height}"
    image.thumbnail((LARGEST_SHOWN, LARGEST_SHOWN))
    return ShownMaterial(material.faces.stop, data_url(np.asarray(image)), size, texture.is_filtered)
