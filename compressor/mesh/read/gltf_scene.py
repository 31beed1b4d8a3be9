"""Where a glTF scene puts its meshes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from compressor.mesh.read.gltf_document import Document, Json
from compressor.problems import InputError, Origin


@dataclass(frozen=True)
class Placement:
    """A node that shows a mesh, and its matrix in the scene."""

    name: str
    mesh: int
    matrix: np.ndarray

    @property
    def mirrors(self) -> bool:
        return bool(np.linalg.det(self.matrix[:3, :3]) < 0)

    def move(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(product(points, self.matrix[:3, :3].T) + self.matrix[:3, 3])


def placements(document: Document) -> Iterator[Placement]:
    """In the order of the file's own outline. trimesh's scene graph loses that order, and renames nodes."""
    waiting = [(number, np.eye(4)) for number in reversed(roots(document))]
    seen = set()
    while waiting:
        number, above = waiting.pop()
        if number in seen:
            cause = f"node {number} has two parents, or is inside itself"
            raise InputError(Origin(document.file), cause, "Export the model again.")
        seen.add(number)
        node = document.item("nodes", number)
        matrix = product(above, own_matrix(node))
        waiting += [(child, matrix) for child in reversed(node.get("children", []))]
        if "mesh" in node:
            name = node.get("name") or document.item("meshes", node["mesh"]).get("name") or ""
            # A skinned mesh follows its joints and not its node, so it stays in the pose that it was bound in.
            yield Placement(str(name), node["mesh"], np.eye(4) if "skin" in node else matrix)


def roots(document: Document) -> list[int]:
    if document.tree.get("scenes"):
        return list(document.item("scenes", document.tree.get("scene", 0)).get("nodes", []))
    nodes = document.tree.get("nodes", [])
    return sorted(set(range(len(nodes))) - {child for node in nodes for child in node.get("children", [])})


def own_matrix(node: Json) -> np.ndarray:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)], float)
    rotation = np.eye(3) + 2 * (w * cross + product(cross, cross)) / (x * x + y * y + z * z + w * w)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotation * node.get("scale", 1), node.get("translation", 0)
    return matrix


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right`, rounded the same way on every processor."""
    return np.asarray(sum(left[..., at, None] * row for at, row in enumerate(right)))
