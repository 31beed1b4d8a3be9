"""Read a glTF 2 model, as .gltf or .glb."""

import io
import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from compressor.mesh.model import Model
from compressor.mesh.read.assemble import assemble, check_indices, no_faces
from compressor.mesh.read.colours import GREY, from_vertex_colours, tinted, to_bytes
from compressor.mesh.read.damage import expecting
from compressor.mesh.read.gltf_document import Document, Json, open_document
from compressor.mesh.read.gltf_materials import NO_TEXTURE, load_texture, material_of
from compressor.mesh.read.gltf_scene import placements
from compressor.mesh.read.limits import check_count
from compressor.problems import InputError, Origin, Problem
from compressor.text import Reader

TRIANGLES, STRIP, FAN = 4, 5, 6  # the lower modes are points and lines


@dataclass(frozen=True)
class Faces:
    """The triangles of one primitive, and all that colours them."""

    triangles: np.ndarray
    tint: np.ndarray  # (faces, 3): the material's factor times the vertex colours
    textures: np.ndarray  # (faces,)
    uv: np.ndarray  # (faces, 3, 2)


def read_gltf(data: bytes, file: str, read: Reader) -> tuple[Model, tuple[Problem, ...]]:
    """The default scene, with a part for each node that has a mesh."""
    with expecting("glTF", file):
        document = open_document(data, file, read)
        nodes = list(placements(document))
        surfaces = {mesh: surfaces_of(mesh, document) for mesh in {node.mesh for node in nodes}}
        counts = {mesh: sum(count_triangles(each, document) for each in own) for mesh, own in surfaces.items()}
        check_count(sum(counts[node.mesh] for node in nodes), file)
        if not any(counts.values()):
            raise no_faces(file)

        buffers = document.buffers()
        meshes = decode(surfaces, document, buffers)
        shown = [(part, faces) for part, node in enumerate(nodes) for faces in meshes[node.mesh]]
        triangles = [
            nodes[part].move(faces.triangles[:, ::-1] if nodes[part].mirrors else faces.triangles)
            for part, faces in shown
        ]
        parts = np.repeat([part for part, _ in shown], [len(each) for each in triangles])
        colours, warnings = paint([faces for _, faces in shown], document, buffers)
    corners = np.concatenate(triangles).reshape(-1, 3)
    return assemble(file, [node.name for node in nodes], corners, np.full(len(parts), 3), colours, parts), warnings


def surfaces_of(mesh: int, document: Document) -> list[Json]:
    primitives = document.item("meshes", mesh)["primitives"]
    return [each for each in primitives if "POSITION" in each["attributes"] and count_triangles(each, document)]


def count_triangles(primitive: Json, document: Document) -> int:
    mode = primitive.get("mode", TRIANGLES)
    corners = int(document.item("accessors", primitive.get("indices", primitive["attributes"]["POSITION"]))["count"])
    return max(0, corners // 3 if mode == TRIANGLES else corners - 2 if mode in (STRIP, FAN) else 0)


def decode(surfaces: dict[int, list[Json]], document: Document, buffers: list[bytes]) -> dict[int, list[Faces]]:
    """trimesh gets the geometry alone. It would open images unasked, and it drops samplers and UV transforms."""
    from trimesh.exchange.gltf import load_gltf

    tree = {
        "buffers": [{"uri": str(number)} for number in range(len(buffers))],
        "bufferViews": document.tree["bufferViews"],
        "accessors": document.tree["accessors"],
        "meshes": [{"primitives": [bare(each, document) for own in surfaces.values() for each in own]}],
    }
    resolver: Any = {str(number): buffer for number, buffer in enumerate(buffers)}
    loaded = iter(load_gltf(io.BytesIO(json.dumps(tree).encode()), resolver)["geometry"].values())
    return {
        mesh: [faces_of(each, next(loaded)["vertex_attributes"], document) for each in own]
        for mesh, own in surfaces.items()
    }


def accessors_of(primitive: Json, document: Document) -> dict[str, int]:
    """The accessors that matter, under names with the underscore that makes trimesh pass an attribute through."""
    attributes = primitive["attributes"]
    wanted = {
        "_points": attributes["POSITION"],
        "_indices": primitive.get("indices"),
        "_colours": attributes.get("COLOR_0"),
        "_uv": attributes.get(material_of(primitive, document).uv_attribute),
    }
    return {name: number for name, number in wanted.items() if number is not None}


def bare(primitive: Json, document: Document) -> Json:
    """A primitive of lines, for which trimesh decodes the arrays and makes no demands on them."""
    accessors = accessors_of(primitive, document)
    for accessor in (document.item("accessors", number) for number in accessors.values()):
        if "sparse" in accessor or "bufferView" not in accessor:
            cause = "the mesh is stored sparse or compressed, which is not read"
            raise InputError(Origin(document.file), cause, "Export it again, without those options.")
    return {"mode": 1, "attributes": {"POSITION": accessors["_points"], **accessors}}


def faces_of(primitive: Json, arrays: dict[str, np.ndarray], document: Document) -> Faces:
    accessors, material = accessors_of(primitive, document), material_of(primitive, document)
    order = arrays["_indices"].ravel().astype(np.int64) if "_indices" in arrays else np.arange(len(arrays["_points"]))
    indices = order[corner_places(primitive.get("mode", TRIANGLES), len(order))]

    def at_corners(name: str, columns: int) -> np.ndarray:
        values = arrays[name]
        check_indices(indices, len(values), document.file)
        is_fraction = document.item("accessors", accessors[name]).get("normalized") or name == "_colours"
        unit = np.iinfo(values.dtype).max if is_fraction and values.dtype.kind != "f" else 1
        return np.asarray(values[indices.ravel()][:, range(columns)].astype(float) / unit)

    count = len(indices)
    tint = np.tile(material.factor if "material" in primitive or "_colours" in arrays else GREY, (count, 1))
    if "_colours" in arrays:
        tint = tinted(from_vertex_colours(to_bytes(at_corners("_colours", 3)), np.full(count, 3)), tint)
    uv = material.place(at_corners("_uv", 2)) if "_uv" in arrays else np.zeros((3 * count, 2))
    textures = np.full(count, material.texture if "_uv" in arrays else NO_TEXTURE)
    return Faces(at_corners("_points", 3).reshape(-1, 3, 3), tint, textures, uv.reshape(-1, 3, 2))


def corner_places(mode: int, count: int) -> np.ndarray:
    """Where in a primitive's list of indices each triangle's corners are."""
    if mode == TRIANGLES:
        return np.arange(count - count % 3).reshape(-1, 3)
    at = np.arange(count - 2)
    return np.column_stack([at, at + 1 + at % 2, at + 2 - at % 2] if mode == STRIP else [0 * at, at + 1, at + 2])


def paint(shown: list[Faces], document: Document, buffers: list[bytes]) -> tuple[np.ndarray, tuple[Problem, ...]]:
    """All the faces on a texture are sampled together, so that they share its shades."""
    colours = np.concatenate([faces.tint for faces in shown])
    textures, uv = np.concatenate([faces.textures for faces in shown]), np.concatenate([faces.uv for faces in shown])
    warnings = []
    for number in sorted(set(textures.tolist()) - {NO_TEXTURE}):
        texture, own = load_texture(number, document, buffers), textures == number
        if isinstance(texture, Problem):
            warnings.append(texture)
        else:
            colours[own] = tinted(texture.face_colours(uv[own].reshape(-1, 2), np.full(own.sum(), 3)), colours[own])
    return colours, tuple(warnings)
