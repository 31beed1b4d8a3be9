"""The switches of the code that ships for `model()`, and the header that it reads under them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from py13k_compressor.model.quantise import Whole
from py13k_compressor.model.shipped.corners import SKIN, SMOOTHING, UV
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.textures import Opacity, Texture

NUMBERS_PER_NODE = 10


@dataclass(frozen=True)
class ModelFeatures:
    """Each is the switch of the same name. None changes what a game gets."""

    has_corners: bool = True
    has_textures: bool = True
    has_translucency: bool = True
    has_smoothing: bool = True
    has_skins: bool = True
    has_clips: bool = True
    has_jumps: bool = True
    has_skeleton: bool = True
    has_names: bool = True

    def switches(self) -> dict[str, object]:
        return {name.upper(): is_on for name, is_on in asdict(self).items()} | {"IS_CHECKED": False}


def needs(models: Collection[Whole], *, asks_for_nodes: bool) -> ModelFeatures:
    read = {channel for model in models for channel, _, _ in channels(model)}
    has_clips = any(model.animation.clips for model in models)
    return ModelFeatures(
        has_corners=bool(read),
        has_textures=any(any(model.materials) for model in models),
        has_translucency=any(each.opacity is Opacity.TRANSLUCENT for each in textures_of(models)),
        has_smoothing=SMOOTHING in read,
        has_skins=any(model.animation.levels > 1 for model in models),
        has_clips=has_clips,
        has_jumps=any(0 in curve[4::2] for model in models for clip in model.animation.clips for curve in clip[3:]),
        has_skeleton=has_clips or asks_for_nodes,
        has_names=asks_for_nodes,
    )


def channels(model: Whole) -> list[tuple[int, int, int]]:
    """Those that are not at their defaults, each with how many numbers it has, and their bits."""
    found = []
    for channel in UV, SKIN, SMOOTHING:
        pairs = {
            (corner[channel], model.parts[style.part][1])
            for (style, _), corners in zip(model.shape.faces, model.corners, strict=True)
            for corner in corners
        }
        if any(value != (node,) if channel == SKIN else any(value) for value, node in pairs):
            values = [value for value, _ in pairs]
            found.append((channel, len(values[0]), max(abs(each) for value in values for each in value).bit_length()))
    return found


def textures_of(models: Iterable[Whole]) -> list[Texture]:
    """Each picture once."""
    return list({each.key: each for model in models for each in model.materials if each}.values())


def fields(model: Whole, features: ModelFeatures, textures: Sequence[Texture]) -> Iterator[Any]:
    """What `Model` takes. A texture is counted from 1, with 0 for none."""
    animation, keys = model.animation, [each.key for each in textures]
    if features.has_smoothing:
        yield model.weighting
    if features.has_textures:
        yield tuple(
            (keys.index(each.key) + 1, int(each.is_filtered), *each.units) if each else (0, 0, 1, 1)
            for each in model.materials
        )
    if not features.has_skeleton:
        return
    # The nodes that move no vertex come last.
    count = len(animation.parents) if features.has_names else int(animation.skins[:, ::2].max()) + 1
    slots = count * NUMBERS_PER_NODE
    if features.has_skins:
        yield animation.levels
    yield animation.parents[:count]
    yield animation.bind[:slots]
    if features.has_clips:
        yield tuple((*clip[:3], *(curve for curve in clip[3:] if curve[0] < slots)) for clip in animation.clips)
    if features.has_names:
        yield animation.names


def assembled(model: Whole, load: Callable[[Texture], Any]) -> Model:
    """What a game gets, without packing it. `load` makes whatever is to stand for a texture."""
    shape, textures = model.shape, textures_of([model])
    faces = [
        (model.parts[style.part][0], shape.palette[style.colour], corners)
        for (style, _), corners in zip(shape.faces, model.corners, strict=True)
    ]
    take = fields(model, ModelFeatures(), textures).__next__
    return Model(faces, shape.step, shape.origin, take, [None, *map(load, textures)])
