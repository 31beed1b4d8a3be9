"""The base colours of a glTF model's materials."""

import math
from dataclasses import dataclass

import numpy as np

from compressor.mesh.read.colours import to_bytes
from compressor.mesh.read.gltf_document import Document, Json
from compressor.mesh.read.texture import Texture, Wrap, decode_image
from compressor.problems import Origin, Problem

WRAPS = {10497: Wrap.REPEAT, 33071: Wrap.CLAMP, 33648: Wrap.MIRROR}
NO_TEXTURE = -1


@dataclass(frozen=True)
class Material:
    factor: np.ndarray
    texture: int
    uv_attribute: str
    uv_transform: Json

    def place(self, uv: np.ndarray) -> np.ndarray:
        """Where in the image each coordinate lies."""
        u, v = (uv * self.uv_transform.get("scale", 1)).T
        angle = self.uv_transform.get("rotation", 0)
        cos, sin = math.cos(angle), math.sin(angle)
        return np.asarray(np.column_stack([cos * u + sin * v, cos * v - sin * u]) + self.uv_transform.get("offset", 0))


def material_of(primitive: Json, document: Document) -> Material:
    material = document.item("materials", primitive["material"]) if "material" in primitive else {}
    base = material.get("pbrMetallicRoughness", {})
    older = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
    red, green, blue, *_ = base.get("baseColorFactor") or older.get("diffuseFactor") or (1, 1, 1)
    use = base.get("baseColorTexture") or older.get("diffuseTexture") or {}
    transform = use.get("extensions", {}).get("KHR_texture_transform", {})
    attribute = f"TEXCOORD_{transform.get('texCoord', use.get('texCoord', 0))}"
    return Material(to_bytes(np.array([red, green, blue], float)), use.get("index", NO_TEXTURE), attribute, transform)


def load_texture(number: int, document: Document, buffers: list[bytes]) -> Texture | Problem:
    texture = document.item("textures", number)
    sampler = document.item("samplers", texture["sampler"]) if "sampler" in texture else {}
    sources = [each["source"] for each in (texture, *texture.get("extensions", {}).values()) if "source" in each]
    image = document.item("images", sources[0]) if sources else {}
    uri = image.get("uri", "data:,")
    try:
        if "bufferView" in image:
            view = document.item("bufferViews", image["bufferView"])
            pixels = decode_image(buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]])
        else:
            pixels = decode_image(document.fetch(uri))
    except OSError as error:
        name = f"texture {number}" if uri.startswith("data:") else uri
        cause = f"cannot read {name} ({error.strerror}), so its materials have their plain base colour"
        return Problem(Origin(document.file), cause, "Put the image beside the model or inside it, as PNG or JPEG.")
    wrap_u, wrap_v = (WRAPS.get(sampler.get(axis, 0), Wrap.REPEAT) for axis in ("wrapS", "wrapT"))
    return Texture(pixels, wrap_u, wrap_v)
