"""The triangles of a glTF model's meshes, with their morph targets applied."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.read.gltf.accessors import read_rows, row_count
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.mesh.read.gltf.extensions import DRACO, check_geometry, needs
from py13k_compressor.mesh.read.gltf.materials import Paint, material_of
from py13k_compressor.problems import InputError, Origin

TRIANGLES, STRIP, FAN = 4, 5, 6  # the lower modes are points and lines
MOST_BLENDS = 256  # morph targets in use, or sets of joints: each is a pass over the mesh, for every node that has it

Influence = tuple[np.ndarray, np.ndarray]
"""Four joints for each corner, and their weights."""


@dataclass(frozen=True)
class Faces:
    """The triangles of one primitive, in the mesh's own space."""

    triangles: np.ndarray
    influences: list[Influence]
    paint: Paint
    normals: np.ndarray | None


class Meshes:
    """Each is read once, however many nodes show it. For a whole model, normals and emission are read too."""

    def __init__(self, document: Document, *, is_whole: bool = False) -> None:
        self.document, self.is_whole = document, is_whole
        self.surfaces: dict[int, list[Json]] = {}
        self.counts: dict[int, int] = {}
        self.posed: dict[tuple[int, tuple[float, ...] | None], list[Faces]] = {}

    def triangle_count(self, mesh: int) -> int:
        """Found without reading the mesh's data."""
        if mesh not in self.counts:
            check_geometry(whole := self.document.item("meshes", mesh), self.document.file)
            counted = [(each, count_triangles(each, self.document)) for each in whole["primitives"]]
            self.surfaces[mesh] = [primitive for primitive, count in counted if count]
            self.counts[mesh] = sum(count for _, count in counted)
        return self.counts[mesh]

    def faces(self, mesh: int, weights: tuple[float, ...] | None) -> list[Faces]:
        """A node's `weights` override the mesh's own."""
        if not self.triangle_count(mesh):
            return []
        if (mesh, weights) not in self.posed:
            chosen = self.document.item("meshes", mesh).get("weights", ()) if weights is None else weights
            blend = [(target, float(weight)) for target, weight in enumerate(chosen) if weight]
            self.posed[mesh, weights] = [
                faces_of(each, blend, self.document, self.is_whole) for each in self.surfaces[mesh]
            ]
        return self.posed[mesh, weights]


def count_triangles(primitive: Json, document: Document) -> int:
    """Of those that a viewer draws."""
    check_geometry(primitive, document.file)
    if "POSITION" not in primitive["attributes"] or material_of(primitive, document).is_invisible:
        return 0
    mode = primitive.get("mode", TRIANGLES)
    if mode not in range(FAN + 1):
        raise document.error(f"a primitive has mode {mode}, which glTF does not define")
    corners = row_count(document, primitive.get("indices", primitive["attributes"]["POSITION"]))
    return max(0, corners // 3 if mode == TRIANGLES else corners - 2 if mode in (STRIP, FAN) else 0)


def faces_of(primitive: Json, blend: Sequence[tuple[int, float]], document: Document, is_whole: bool) -> Faces:
    """`blend` has each morph target that is in use, and its weight."""
    attributes, targets = primitive["attributes"], primitive.get("targets", [])
    material = material_of(primitive, document, shows_emission=is_whole)
    sets = [name.removeprefix("JOINTS_") for name in attributes if name.startswith("JOINTS_")]
    if max(len(blend), len(sets)) > MOST_BLENDS:
        cause = f"a mesh blends more than {MOST_BLENDS} shape keys or sets of joints, which is the limit"
        raise InputError(Origin(document.file), cause, "Apply them in a modeller, and export the model again.")
    is_compressed = DRACO in primitive.get("extensions", {})

    def read(number: int, rows: np.ndarray, *types: str, is_fraction: bool = False) -> np.ndarray:
        if is_compressed and not {"bufferView", "sparse"} & document.item("accessors", number).keys():
            raise needs(DRACO, document.file)
        return read_rows(document, number, rows, *types, is_fraction=is_fraction)

    vertices = corner_places(primitive.get("mode", TRIANGLES), count_triangles(primitive, document))
    if "indices" in primitive:
        vertices = read(primitive["indices"], vertices, "SCALAR")[:, 0].astype(np.int64)

    def morphed(name: str, *types: str, is_fraction: bool = False) -> np.ndarray:
        values = read(attributes[name], vertices, *types, is_fraction=is_fraction)[:, :3]
        for target, weight in blend:
            if target < len(targets) and name in targets[target]:
                values += weight * read(targets[target][name], vertices, *types, is_fraction=is_fraction)[:, :3]
        return values

    colours = morphed("COLOR_0", "VEC3", "VEC4", is_fraction=True) if "COLOR_0" in attributes else None
    if is_whole and colours is not None and material.look.alpha_mode == "BLEND":
        alphas = read(attributes["COLOR_0"], vertices, "VEC3", "VEC4", is_fraction=True)[:, 3:]
        material = material.faded(alphas) if alphas.size else material
    uv = morphed(material.uv_attribute, "VEC2") if material.image and material.uv_attribute in attributes else None
    influences = [
        (
            read(attributes[f"JOINTS_{each}"], vertices, "VEC4").astype(np.int64),
            read(attributes[f"WEIGHTS_{each}"], vertices, "VEC4", is_fraction=True),
        )
        for each in sorted(sets)
    ]
    triangles = morphed("POSITION", "VEC3").reshape(-1, 3, 3)
    normals = morphed("NORMAL", "VEC3").reshape(-1, 3, 3) if is_whole and "NORMAL" in attributes else None
    return Faces(triangles, influences, material.paint(len(triangles), colours, uv), normals)


def corner_places(mode: int, triangles: int) -> np.ndarray:
    """Where in a primitive's list of indices each triangle's corners are."""
    if mode == TRIANGLES:
        return np.arange(3 * triangles)
    at = np.arange(triangles)
    corners = [at, at + 1 + at % 2, at + 2 - at % 2] if mode == STRIP else [0 * at, at + 1, at + 2]
    return np.column_stack(corners).ravel()
