"""Quantise a whole model. Nothing is lost after this stage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import ceil, log2
from typing import Any

import numpy as np

from py13k_compressor.mesh.model import Model as Mesh
from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.quantise.depth import Quantised, quantise
from py13k_compressor.mesh.quantise.rings import Vector
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.model.animation import Animation, animate
from py13k_compressor.model.charts import Charts
from py13k_compressor.model.palettes import without_palettes
from py13k_compressor.model.shipped.corners import CELL, SKIN, SMOOTHING, UV
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.skeleton import Skeleton
from py13k_compressor.model.skinning import distinct_vertices
from py13k_compressor.model.smoothing import authored_normals, smoothing_groups
from py13k_compressor.model.source import UNTEXTURED, Source
from py13k_compressor.model.textures import Texture, quantise_texture, resized
from py13k_compressor.problems import InputError, Origin

Part = tuple[int, int]
"""A material and a node."""


@dataclass(frozen=True, eq=False)
class Whole:
    """`corners` go with the faces of the shape, as the decoder gives them. A material is a texture, or None."""

    quantised: Quantised
    parts: tuple[Part, ...]
    corners: list[list[list[tuple[int, ...]]]]
    materials: tuple[Texture | None, ...]
    weighting: float
    animation: Animation

    @property
    def shape(self) -> Shape:
        return self.quantised.shape


def quantise_whole(source: Source, recipe: Recipe, animator: Callable[..., Animation] = animate) -> Whole:
    file = source.mesh.file
    if recipe.palette:
        source = without_palettes(source)
    textures, materials, texels, uvs = quantised_textures(source, recipe.texture)
    points = source.mesh.triangles.reshape(-1, 3)
    vertices, places = distinct_vertices(points, *(each.reshape(len(points), -1) for each in (source.joints, source.weights)))
    size = float(np.ptp(points, axis=0).max())
    animation = animator(chosen_clips(source.skeleton, recipe.clips, file), vertices, size, recipe.clip_error, file)
    skins = animation.skins[places]

    normals = authored_normals(source)
    kinds = np.unique(skins, axis=0, return_inverse=True)[1].reshape(-1, 3)
    keys, firsts, parts = np.unique(np.column_stack([source.mesh.parts, materials]), axis=0, return_index=True, return_inverse=True)
    names = tuple(source.mesh.part_names[part] for part, _ in keys)
    mesh = replace(source.mesh, part_names=names, parts=parts.ravel(), may_join=Charts.of(source.mesh.triangles, texels, normals, kinds))
    quantised = quantise(mesh, recipe.bits, is_chosen=recipe.are_bits_chosen)
    shape = quantised.shape
    groups = smoothing_groups(source, normals, shape)
    uv_rows, skin_rows = list(map(tuple, uvs.reshape(-1, 2).tolist())), list(map(tuple, skins.tolist()))
    corners = [
        [[cell, uv_rows[corner], skin_rows[corner], (group,)] for cell, corner, group in zip(ring, *rest, strict=True)]
        for (_, ring), *rest in zip(shape.faces, shape.sources, groups, strict=True)
    ]
    labels = tuple((int(material), skin_rows[3 * first][0]) for (_, material), first in zip(keys, firsts, strict=True))
    return Whole(quantised, labels, corners, textures, 0.5, animation)


def quantised_textures(source: Source, longest: int | None) -> tuple[tuple[Texture | None, ...], np.ndarray, np.ndarray, np.ndarray]:
    found, texels, uvs = [], np.zeros(source.uvs.shape), np.zeros(source.uvs.shape, np.int64)
    for number in np.unique(source.materials).tolist():
        faces, texture = source.materials == number, None
        if number != UNTEXTURED:
            image = resized(source.images[number], longest)
            texels[faces] = source.uvs[faces] * image.size
            texture, uvs[faces] = quantise_texture(image, source.uvs[faces], source.mesh.file)
        found.append((texture, faces))
    found.sort(key=lambda each: bool(each[0] and each[0].pixels.shape[2] > 3))
    materials = sum(number * faces for number, (_, faces) in enumerate(found))
    return tuple(texture for texture, _ in found), np.asarray(materials), texels, uvs


def chosen_clips(skeleton: Skeleton, names: Sequence[str] | None, file: str) -> Skeleton:
    clips = tuple(clip for clip in skeleton.clips if names is None or clip.name in names)
    return replace(skeleton, clips=clips)
