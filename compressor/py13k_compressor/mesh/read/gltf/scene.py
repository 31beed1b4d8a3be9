"""Where a glTF scene puts its meshes: by nodes, instances and skins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.read.gltf.accessors import read_rows, row_count
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.mesh.read.gltf.extensions import INSTANCING, VISIBILITY, check_geometry, unknown_on
from py13k_compressor.mesh.read.gltf.primitives import Influence
from py13k_compressor.mesh.read.gltf.transforms import from_columns, from_trs, product
from py13k_compressor.problems import InputError, Origin, Problem

UNMOVED = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


@dataclass(frozen=True)
class Placement:
    """A node that shows a mesh `copies` times. `instancing` has the accessors that place those."""

    node: int
    name: str
    mesh: int
    weights: tuple[float, ...] | None
    skin: int | None
    instancing: Json
    copies: int


class Scene:
    def __init__(self, document: Document) -> None:
        self.document = document
        nodes = document.tree.get("nodes", [])
        tops = sorted(set(range(len(nodes))) - {child for node in nodes for child in node.get("children", [])})
        has_scenes = bool(document.tree.get("scenes"))
        self.roots = document.item("scenes", document.tree.get("scene", 0)).get("nodes", []) if has_scenes else tops
        self.warnings: dict[str, Problem] = {}
        self.skins: dict[int, np.ndarray] = {}
        # Every node is placed, since a joint can be hidden or outside the scene.
        self.matrices = own_matrices(nodes)
        reached = set()
        for number, node in self.outline(tops, skip_hidden=False):
            reached.add(number)
            if children := node.get("children"):
                for child in children:
                    document.item("nodes", child)
                self.matrices[children] = product(self.matrices[number], self.matrices[children])
        if len(reached) < len(nodes):
            raise self.tangled(min(set(range(len(nodes))) - reached))

    def outline(self, roots: Sequence[int], *, skip_hidden: bool) -> Iterator[tuple[int, Json]]:
        """Depth first, which is the order that a modeller lists them in. A hidden node hides all that is inside it."""
        waiting, seen = list(reversed(roots)), set()
        while waiting:
            if (number := waiting.pop()) in seen:
                raise self.tangled(number)
            seen.add(number)
            node = self.document.item("nodes", number)
            if not skip_hidden or node.get("extensions", {}).get(VISIBILITY, {}).get("visible", True):
                yield number, node
                waiting += reversed(node.get("children", []))

    def tangled(self, number: int) -> InputError:
        return self.document.error(f"node {number} has two parents, or is inside itself")

    def placements(self, growing: Collection[int] = ()) -> Iterator[Placement]:
        """A clip may give a size to the nodes that are `growing`."""
        for number, node in self.outline(self.roots, skip_hidden=True):
            for name in unknown_on(node):
                cause = f"node {number} has the optional extension {name}, which is passed over"
                advice = "If it moves or hides anything, apply it in a modeller and export the model again."
                self.warnings.setdefault(name, Problem(Origin(self.document.file), cause, advice))
            # A scale of zero is how a node is hidden without an extension.
            if "mesh" in node and ("skin" in node or number in growing or self.matrices[number, :3, :3].any()):
                yield self.placement(number, node)

    def placement(self, number: int, node: Json) -> Placement:
        name = node.get("name") or self.document.item("meshes", node["mesh"]).get("name") or ""
        instancing = node.get("extensions", {}).get(INSTANCING, {}).get("attributes", {})
        counts = {row_count(self.document, accessor) for accessor in instancing.values()} or {1}
        if len(counts) > 1:
            raise self.document.error(f"the {INSTANCING} attributes of node {number} differ in length")
        if instancing and "skin" in node:
            cause = f"node {number} has both a skin and {INSTANCING}, and glTF does not say how they combine"
            raise InputError(Origin(self.document.file), cause, "Export the model again, without instancing.")
        weights = tuple(node["weights"]) if "weights" in node else None
        return Placement(number, str(name), node["mesh"], weights, node.get("skin"), instancing, counts.pop())

    def instances(self, placement: Placement, matrix: np.ndarray) -> np.ndarray:
        """A matrix for each copy of the mesh, whose node is at `matrix`."""
        if not placement.instancing:
            return matrix[None]
        rows = np.arange(placement.copies)

        def column(name: str, default: tuple[int, ...]) -> np.ndarray:
            if name not in placement.instancing:
                return np.tile(np.array(default, float), (len(rows), 1))
            return read_rows(self.document, placement.instancing[name], rows, f"VEC{len(default)}")

        own = from_trs(*(column(name.upper(), default) for name, default in UNMOVED.items()))
        return product(matrix, own)

    def skinning(self, skin: int, influences: Sequence[Influence]) -> np.ndarray:
        """A matrix for each corner, blended from those of its joints. The mesh's own node does not count."""
        matrices = self.joint_matrices(skin)
        joints, weights = self.weighted(skin, influences)
        shares = (column[:, None, None] * matrices[each] for each, column in zip(joints.T, weights.T, strict=True))
        return np.asarray(sum(shares) / weights.cumsum(1)[:, -1, None, None])

    def weighted(self, skin: int, influences: Sequence[Influence]) -> Influence:
        """All the sets of joints side by side. Each joint is one of the skin's, and each corner has some weight."""
        joints, weights = (np.hstack(each) for each in zip(*influences, strict=True))
        count = len(self.document.item("skins", skin)["joints"])
        for joint in joints[(weights != 0) & ((joints < 0) | (joints >= count))][:1]:
            raise self.document.error(f"a vertex uses joint {joint}, but skin {skin} has only {count}, counted from 0")
        # Exporters leave some vertices with no weight, which would otherwise be drawn to the origin.
        weights[weights.sum(1) == 0] = np.arange(weights.shape[1]) == 0
        return np.clip(joints, 0, count - 1), weights

    def joint_matrices(self, number: int) -> np.ndarray:
        if number not in self.skins:
            joints, inverses = self.skin(number)
            self.skins[number] = product(self.matrices[joints], inverses)
        return self.skins[number]

    def skin(self, number: int) -> tuple[list[int], np.ndarray]:
        """Its joints' nodes, and their inverse bind matrices."""
        check_geometry(skin := self.document.item("skins", number), self.document.file)
        for joint in (joints := skin["joints"]):
            self.document.item("nodes", joint)
        if (inverses := skin.get("inverseBindMatrices")) is None:
            return joints, np.tile(np.eye(4), (len(joints), 1, 1))
        if row_count(self.document, inverses) < len(joints):
            raise self.document.error(f"skin {number} has fewer inverse bind matrices than joints")
        return joints, from_columns(read_rows(self.document, inverses, np.arange(len(joints)), "MAT4"))


def own_matrices(nodes: Sequence[Json]) -> np.ndarray:
    """Each relative to its parent."""
    columns = (
        np.array([node.get(name, default) for node in nodes], float).reshape(len(nodes), len(default))
        for name, default in UNMOVED.items()
    )
    matrices = from_trs(*columns)
    for number, node in enumerate(nodes):
        if "matrix" in node:
            (matrices[number],) = from_columns(np.array(node["matrix"], float))
    return matrices
