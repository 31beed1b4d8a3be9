"""Quantise a whole model. Nothing is lost after this stage."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import count
from typing import Any

import numpy as np

from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.quantise.depth import Quantised, quantise
from py13k_compressor.mesh.quantise.shape import Shape, fan
from py13k_compressor.mesh.recipe import Recipe, Simplifier
from py13k_compressor.mesh.simplify import simplify
from py13k_compressor.model.animation import Animation, animate, widest_opening
from py13k_compressor.model.charts import Charts
from py13k_compressor.model.palettes import without_palettes
from py13k_compressor.model.simplify import simplified
from py13k_compressor.model.skeleton import Skeleton
from py13k_compressor.model.skinning import Vertices, distinct_vertices
from py13k_compressor.model.smoothing import Shading, authored_normals, shading_of
from py13k_compressor.model.source import UNTEXTURED, Image, Source
from py13k_compressor.model.textures import Opacity, Texture, quantise_texture, resized, with_colours
from py13k_compressor.problems import InputError, Origin

MOST_STRETCH = 1.5  # a clip that enlarges anything by more gets a finer grid
WIDEST_CRACK = 4  # steps
# The grid tilts a sliver, which shows as a streak. Beyond so many degrees, a model gets up to so many more bits.
MOST_TILT, SHADING_BITS = 1.5, 3
WORTHWHILE = 0.75  # of the tilt: where more is left, the grid was not its cause

Corner = list[tuple[int, ...]]
Run = Callable[..., Any]
"""Calls a function, and may remember what it gave."""


@dataclass(frozen=True, eq=False)
class Whole:
    """`corners` go with the shape's faces, as the decoder gives them. `parts` has each part's material and node.

    A material is a texture, or None. `weighting` is the power in the decoder's sum of normals. `drift` is how far
    simplifying has moved the surface or its texture, in any pose, as a share of the model's size.
    """

    quantised: Quantised
    parts: tuple[tuple[int, int], ...]
    corners: list[list[Corner]]
    materials: tuple[Texture | None, ...]
    weighting: int
    animation: Animation
    drift: float

    @property
    def shape(self) -> Shape:
        return self.quantised.shape


@dataclass(frozen=True, eq=False)
class Mapping:
    """By face: `materials` index `textures`, `texels` are the exact coordinates, and `uvs` the rounded ones."""

    textures: tuple[Texture | None, ...]
    materials: np.ndarray
    texels: np.ndarray
    uvs: np.ndarray


def plainly(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def quantise_whole(source: Source, recipe: Recipe, simplifier: Simplifier = simplify, run: Run = plainly) -> Whole:
    file, distance = source.mesh.file, 0.0
    if recipe.palette:
        source = without_palettes(source)
    source = replace(source, skeleton=chosen_clips(source.skeleton, recipe, file))
    if recipe.triangles is not None or recipe.error is not None:
        source, distance = simplified(source, recipe, simplifier)
    mapping, normals, triangles = (
        run(mapped, source.images, source.materials, source.uvs, recipe.texture, recipe.colours, file),
        authored_normals(source),
        source.mesh.triangles,
    )
    labels = np.column_stack([source.mesh.parts, mapping.materials])
    keys, firsts, parts = np.unique(labels, axis=0, return_index=True, return_inverse=True)
    mesh = replace(source.mesh, part_names=tuple(source.mesh.part_names[part] for part, _ in keys), parts=parts.ravel())

    skeleton, numbers = source.skeleton.with_first(np.unique(source.joints[source.weights > 0]))
    rows = (each.reshape(3 * len(triangles), -1) for each in (triangles, numbers[source.joints], source.weights))
    vertices, places = distinct_vertices(*rows)
    span = float(np.ptp(triangles, axis=(0, 1)).max()) or 1
    steady = vertices.points[~skeleton.have_grown()[vertices.joints[:, 0]]]
    size = max(float(np.ptp(steady, axis=0).max()), span / 256) if len(steady) else span
    animation: Animation = run(animate, skeleton, vertices, size, recipe.clip_error, file)
    skins = animation.skins[places]
    kinds = np.unique(skins, axis=0, return_inverse=True)[1].reshape(-1, 3)

    mesh = replace(mesh, may_join=Charts.of(triangles, mapping.texels, normals, kinds))
    more = next(bits for bits in count() if max(animation.stretch / MOST_STRETCH, 1) * span <= size * 2**bits)
    reach = WIDEST_CRACK * size / (2**recipe.bits - 1)

    def on_grid(least: int) -> tuple[Quantised, Shading]:
        for bits in range(min(least, BITS[-1]), BITS[-1] + 1):
            result = quantise(mesh, bits, is_chosen=recipe.are_bits_chosen)
            if not cracks(result.shape, skeleton, vertices, places.reshape(-1, 3), kinds, reach, file):
                shape = replace(without_overlaps(result.shape), error=result.shape.error + distance)
                return replace(result, shape=shape), shading_of(source, normals, shape)
        cause = "a clip opens up faces that have no area when the skin is bound, and those cannot be stored"
        raise InputError(Origin(file), cause, "Move their vertices a little apart, and export the model again.")

    coarse = on_grid(recipe.bits + more)
    quantised, shading = coarse if recipe.are_bits_chosen else without_streaks(*coarse, on_grid)
    shape = quantised.shape
    uv_rows, skin_rows = (list(map(tuple, each.tolist())) for each in (mapping.uvs.reshape(-1, 2), skins))
    corners = [
        [[cell, uv_rows[corner], skin_rows[corner], (group,)] for cell, corner, group in zip(ring, *rest, strict=True)]
        for (_, ring), *rest in zip(shape.faces, shape.sources, shading.groups, strict=True)
    ]
    owners = tuple((int(material), skin_rows[3 * first][0]) for (_, material), first in zip(keys, firsts, strict=True))
    return Whole(quantised, owners, corners, mapping.textures, shading.weighting, animation, distance / span)


def without_streaks(
    quantised: Quantised, shading: Shading, on_grid: Callable[[int], tuple[Quantised, Shading]]
) -> tuple[Quantised, Shading]:
    """On a finer grid, if the model needs one and it helps."""
    bits, finest = quantised.bits, min(quantised.bits + SHADING_BITS, BITS[-1])
    while shading.tilt > MOST_TILT and bits < finest:
        # Each bit about halves the tilt.
        bits = min(bits + next(each for each in count(1) if shading.tilt <= MOST_TILT * 2**each), finest)
        finer, smoother = on_grid(bits)
        if smoother.tilt < shading.tilt * WORTHWHILE:
            quantised, shading = replace(finer, is_for_shading=True), smoother
    return quantised, shading


def mapped(
    images: tuple[Image, ...],
    materials: np.ndarray,
    exact: np.ndarray,
    longest: int | None,
    colours: int | None,
    file: str,
) -> Mapping:
    """Materials that can be seen through come last, so that they are drawn over the others."""
    found, texels, uvs = [], np.zeros(exact.shape), np.zeros(exact.shape, np.int64)
    for number in np.unique(materials).tolist():
        faces, texture = materials == number, None
        if number != UNTEXTURED:
            image = resized(images[number], longest)
            texels[faces] = exact[faces] * image.size
            texture, uvs[faces] = quantise_texture(image, exact[faces], file)
            texture = with_colours(texture, colours)
        found.append((texture.opacity if texture else Opacity.OPAQUE, number, texture))
    _, numbers, textures = zip(*sorted(found), strict=True)
    places = np.zeros(len(images) + 1, np.int64)
    places[list(numbers)] = range(len(numbers))
    return Mapping(textures, places[materials], texels, uvs)


def chosen_clips(skeleton: Skeleton, recipe: Recipe, file: str) -> Skeleton:
    names = [clip.name for clip in skeleton.clips]
    for name in (name for name in recipe.clips or () if name not in names):
        advice = "".join(f"Did you mean `{each}`? " for each in get_close_matches(name, names, 1))
        advice += f"Its clips are {', '.join(names)}." if names else "It has none, so export it with its animations."
        raise InputError(Origin(file), f"`clips` names `{name}`, which the model does not have", advice)
    clips = tuple(clip for clip in skeleton.clips if recipe.clips is None or clip.name in recipe.clips)
    for clip in (clip for clip in clips if clip.unread):
        advice = "Move those parts with bones, or list the other clips in `clips`, under [tool.py13k.models]."
        raise InputError(Origin(file), f"clip `{clip.name}` animates {clip.unread}, which is not read", advice)
    return replace(skeleton, clips=clips)


def cracks(
    shape: Shape, skeleton: Skeleton, vertices: Vertices, places: np.ndarray, kinds: np.ndarray, reach: float, file: str
) -> bool:
    """Whether a clip pulls open, by more than `reach`, a triangle that the grid has dropped."""
    gone = [face for face in shape.collapsed if np.ptp(kinds[face])]
    if not gone:
        return False
    corners = places[gone]
    points = vertices.points[corners]
    shortest = np.square(points - np.roll(points, 1, 1)).sum(2).argmin(1)
    pairs = np.take_along_axis(corners, np.column_stack([shortest, shortest - 1]), 1)
    return widest_opening(skeleton, vertices, pairs, file) > reach


def without_overlaps(shape: Shape) -> Shape:
    """The decoder skips a face that others have wholly covered, and which those are would depend on its order."""
    drawn, kept = set[object](), {}
    for (style, ring), sources in zip(shape.faces, shape.sources, strict=True):
        pieces = [each for each in fan(ring) if (style, each) not in drawn]
        drawn.update((style, each) for each in pieces)
        for piece in [ring] if len(pieces) == len(ring) - 2 else pieces:
            kept[style, piece] = tuple(sources[ring.index(cell)] for cell in piece)
    return replace(shape, faces=sorted(kept), sources=tuple(kept[face] for face in sorted(kept)))
