"""The base colours of a glTF model's faces: factor x vertex colour x texture, multiplied in linear light."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from py13k_compressor.mesh.read.colours import GREY, UnreadColour, is_shaded, merge_shades, with_gaps_filled
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.mesh.read.gltf.extensions import SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM
from py13k_compressor.mesh.read.srgb import to_linear, to_srgb
from py13k_compressor.mesh.read.texture import UNDECODABLE, Bitmap, Texture, Wrap, decode_image
from py13k_compressor.problems import Origin, Problem

WRAPS = {10497: Wrap.REPEAT, 33071: Wrap.CLAMP, 33648: Wrap.MIRROR}
NEAREST = 9728


class Image(NamedTuple):
    """`sources` are one picture in several formats, and `extensions` are those that offer them."""

    sources: tuple[int, ...]
    extensions: tuple[str, ...]
    wrap_u: Wrap
    wrap_v: Wrap


class Look(NamedTuple):
    """How a material treats alpha, and whether its texture is filtered, if it says."""

    alpha_mode: str = "OPAQUE"
    opacity: float = 1
    cutoff: float = 0.5
    is_filtered: bool | None = None


@dataclass(frozen=True)
class Paint:
    """All that colours the faces of one primitive."""

    tint: np.ndarray  # (faces, 3), linear: the material's factor times the vertex colours
    image: Image | None
    uv: np.ndarray | None  # (corners, 2)
    look: Look


@dataclass(frozen=True)
class Material:
    """`factor` is None where a primitive names no material."""

    factor: np.ndarray | None
    is_invisible: bool
    image: Image | None
    uv_attribute: str
    uv_transform: Json
    look: Look

    def paint(self, faces: int, corner_colours: np.ndarray | None, uv: np.ndarray | None) -> Paint:
        tint = np.tile(to_linear(np.array(GREY)) if self.factor is None else self.factor, (faces, 1))
        if corner_colours is not None:
            corners, is_known = with_gaps_filled(corner_colours, sizes := np.full(faces, 3))
            corners = np.clip(corners, 0, 1) * (1 if self.factor is None else self.factor)
            means = (corners[::3] + corners[1::3] + corners[2::3]) / 3
            if is_shaded(to_srgb(corners), sizes, to_srgb(means)):
                means = to_linear(merge_shades(to_srgb(means)))
            tint[is_known] = means[is_known]
        return Paint(tint, self.image, None if uv is None else self.place(uv), self.look)

    def faded(self, alphas: np.ndarray) -> "Material":
        """By the mean alpha of a primitive's vertex colours, since a face has none of its own."""
        share = round(255 * float(np.nan_to_num(alphas, nan=1).clip(0, 1).mean())) / 255
        return replace(self, look=self.look._replace(opacity=self.look.opacity * share))

    def place(self, uv: np.ndarray) -> np.ndarray:
        """Where in the image each coordinate lies. v points down, so this turns anticlockwise as the image is seen."""
        u, v = (uv * self.uv_transform.get("scale", 1)).T
        angle = self.uv_transform.get("rotation", 0)
        cos, sin = math.cos(angle), math.sin(angle)
        return np.asarray(np.column_stack([cos * u + sin * v, cos * v - sin * u]) + self.uv_transform.get("offset", 0))


def material_of(primitive: Json, document: Document, *, shows_emission: bool = False) -> Material:
    if "material" not in primitive:
        return Material(None, False, None, "", {}, Look())
    material = document.item("materials", primitive["material"])
    # Where a material has both, the metallic-roughness values are only a fallback.
    if (older := material.get("extensions", {}).get(SPECULAR_GLOSSINESS)) is not None:
        numbers, use = older.get("diffuseFactor"), older.get("diffuseTexture", {})
    else:
        base = material.get("pbrMetallicRoughness", {})
        numbers, use = base.get("baseColorFactor"), base.get("baseColorTexture", {})
    red, green, blue, alpha, *_ = np.array([*(numbers or (1, 1, 1)), 1], float)
    factor = np.array([red, green, blue])
    if shows_emission and not use and not ("emissiveTexture" in material and factor.any()):
        factor, use = factor + material.get("emissiveFactor", 0), material.get("emissiveTexture", {})
    if not np.isfinite(factor).all():
        factor = np.ones(3) if use else to_linear(np.array(GREY))
    # Textures and vertex colours can only lower the factor's alpha.
    mode, cutoff = str(material.get("alphaMode")), material.get("alphaCutoff", 0.5)
    is_invisible = alpha < cutoff if mode == "MASK" else mode == "BLEND" and alpha <= 0
    transform = use.get("extensions", {}).get(TEXTURE_TRANSFORM, {})
    attribute = f"TEXCOORD_{transform.get('texCoord', use.get('texCoord', 0))}"
    texture = document.item("textures", use["index"]) if use else {}
    sampler = document.item("samplers", texture["sampler"]) if "sampler" in texture else {}
    look = Look(mode, float(alpha), cutoff, sampler["magFilter"] != NEAREST if "magFilter" in sampler else None)
    image = image_of(texture, sampler) if use else None
    return Material(np.clip(factor, 0, 1), bool(is_invisible), image, attribute, transform, look)


def image_of(texture: Json, sampler: Json) -> Image:
    extensions = texture.get("extensions", {})
    sources = tuple(each["source"] for each in (texture, *extensions.values()) if "source" in each)
    wrap_u, wrap_v = (WRAPS.get(sampler.get(axis, 0), Wrap.REPEAT) for axis in ("wrapS", "wrapT"))
    return Image(sources, tuple(extensions), wrap_u, wrap_v)


def paint(shown: Sequence[tuple[Paint, int]], document: Document) -> tuple[np.ndarray, tuple[Problem, ...]]:
    """The sRGB colours of so many copies of each primitive."""
    light, warnings = [each.tint for each, _ in shown], []
    # All the faces on an image are sampled together, so that they share its shades.
    users: dict[Image, dict[int, np.ndarray]] = defaultdict(dict)
    for at, (each, _) in enumerate(shown):
        if each.image and each.uv is not None:
            users[each.image][at] = each.uv
        elif each.image:
            warnings.append(lacks_uvs(document.file))
    load = lru_cache(1)(lambda sources, extensions: load_pixels(sources, extensions, document))
    for image in sorted(users, key=lambda image: image.sources):
        if isinstance(pixels := load(image.sources, image.extensions), Problem):
            warnings.append(pixels)
            continue
        uv = np.concatenate(list(users[image].values()))
        sampled = Texture(pixels.pixels, image.wrap_u, image.wrap_v).face_colours(uv, np.full(len(uv) // 3, 3))
        ends = np.cumsum([len(light[at]) for at in users[image]])
        for at, colours in zip(users[image], np.split(to_linear(sampled), ends[:-1]), strict=True):
            light[at] = light[at] * colours
    tiled = [np.tile(each, (copies, 1)) for each, (_, copies) in zip(light, shown, strict=True)]
    return to_srgb(np.concatenate(tiled)), tuple(dict.fromkeys(warnings))


def lacks_uvs(file: str) -> Problem:
    cause = "a textured mesh has no texture coordinates, so it has its plain base colour"
    return Problem(Origin(file), cause, "Export the model again, with its UVs.")


def load_pixels(sources: tuple[int, ...], extensions: tuple[str, ...], document: Document) -> Bitmap | Problem:
    """The first of the sources that can be decoded, or else what is wrong with the first."""
    origin, advice = Origin(document.file), "Put the image beside the model or inside it, as PNG or JPEG."
    offered = f" of {', '.join(extensions)}" if extensions else ""
    problems = []
    for source in sources:
        image = document.item("images", source)
        uri = image.get("uri", "data:,")
        name = f"image {source}" if uri.startswith("data:") else uri
        try:
            data = bytes(document.view(image["bufferView"])) if "bufferView" in image else document.fetch(uri)
        except OSError as error:
            cause = f"cannot read {name} ({error.strerror}), so its materials have their plain base colour"
            problems.append(Problem(origin, cause, advice))
            continue
        if (pixels := decode_image(data)) is not None:
            return pixels
        problems.append(UnreadColour(origin, f"cannot read {name}{offered}: {UNDECODABLE}", advice))
    if problems:
        return problems[0]
    if extensions:
        return UnreadColour(origin, f"a texture{offered} is not read", advice)
    return Problem(origin, "a texture has no image, so its materials have their plain base colour", advice)
