"""Read a glTF model's nodes and skins as a skeleton."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product as combinations

import numpy as np

from py13k_compressor.mesh.read.assemble import one_line
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.mesh.read.gltf.primitives import Faces
from py13k_compressor.mesh.read.gltf.scene import UNMOVED as DEFAULTS
from py13k_compressor.mesh.read.gltf.scene import Placement, Scene
from py13k_compressor.mesh.read.gltf.transforms import determinants, from_columns, transformed
from py13k_compressor.model.read.bind import Binding, bound, factors, skin_placement
from py13k_compressor.model.read.clips import read_clips
from py13k_compressor.model.shipped.pose import NO_PARENT, UNMOVED
from py13k_compressor.model.skeleton import ROTATION, SCALE, Skeleton, distinct_names
from py13k_compressor.problems import InputError, Origin

MOST_NODES = 10_000


@dataclass(frozen=True)
class Rig:
    """`numbers` has each node's place in the skeleton. A skin has its matrix, and the place of each of its joints."""

    skeleton: Skeleton
    numbers: dict[int, int]
    skins: dict[int, tuple[np.ndarray, np.ndarray]]


def growing_nodes(scene: Scene) -> set[int]:
    """Those whose size a clip changes, and all inside them."""
    animations = scene.document.tree.get("animations", [])
    targets = [channel["target"] for each in animations for channel in each["channels"]]
    found = {target.get("node") for target in targets if target["path"] == "scale"}
    for number, node in scene.outline(scene.roots, skip_hidden=True):
        found.update(node.get("children", []) if number in found else ())
    return found


def read_rig(scene: Scene, shown: Sequence[tuple[Placement, Faces]]) -> Rig:
    skinned: dict[int, list[Faces]] = {}
    for node, faces in shown:
        if node.skin is not None and faces.influences:
            skinned.setdefault(node.skin, []).append(faces)
    skins = {number: scene.skin(number) for number in skinned}
    skeleton, numbers = read_skeleton(scene, {joint for joints, _ in skins.values() for joint in joints})

    bindings, placements, used = [], {}, {}
    for number, (joints, inverses) in skins.items():
        weighted = [scene.weighted(number, faces.influences) for faces in skinned[number]]
        slots = {slot for each, weights in weighted for slot in np.unique(each[weights != 0]).tolist()}
        used[number] = sorted(slots, key=lambda slot: numbers[joints[slot]])
        if not (np.abs(determinants(inverses[used[number]])) > 0).all():
            raise scene.document.error(f"skin {number} has an inverse bind matrix that cannot be inverted")
        points = np.concatenate([faces.triangles for faces in skinned[number]]).reshape(-1, 3)
        extent = np.array(list(combinations(*zip(points.min(0), points.max(0), strict=True))))
        placement = placements[number] = skin_placement(scene.joint_matrices(number)[used[number]], extent)
        extent = transformed(extent, placement)
        bindings += [
            Binding(numbers[joints[at]], placement @ np.linalg.inv(inverses[at]), extent) for at in used[number]
        ]

    skeleton, nodes = bound(skeleton, bindings)
    if not skeleton.bind[:, SCALE].all():
        raise scene.document.error("a skin is bound to a joint that has next to no size")
    places = {number: np.zeros(len(joints), np.int64) for number, (joints, _) in skins.items()}
    for number, each in used.items():
        places[number][each], nodes = nodes[: len(each)], nodes[len(each) :]
    return Rig(skeleton, numbers, {number: (placements[number], places[number]) for number in skins})


def read_skeleton(scene: Scene, joints: Collection[int]) -> tuple[Skeleton, dict[int, int]]:
    """The nodes that the scene shows, and the joints with all that they are inside."""
    document, nodes = scene.document, scene.document.tree["nodes"]
    parent_of = {child: number for number, node in enumerate(nodes) for child in node.get("children", [])}
    wanted: set[int] = set()
    for number in [*joints, *(number for number, _ in scene.outline(scene.roots, skip_hidden=True))]:
        while number != NO_PARENT and number not in wanted:
            wanted.add(number)
            number = parent_of.get(number, NO_PARENT)
    if len(wanted) > MOST_NODES:
        cause = f"the model has more than {MOST_NODES:,} nodes, which is the limit"
        raise InputError(Origin(document.file), cause, "Join the objects that never move, or load it with mesh().")

    tops = [number for number in dict.fromkeys([*scene.roots, *range(len(nodes))]) if number not in parent_of]
    listed = [(number, node) for number, node in scene.outline(tops, skip_hidden=False) if number in wanted]
    given = distinct_names((one_line(str(node.get("name") or "")) for _, node in listed), "node")
    names, parents, rest, numbers = [], [], [], dict[int, int]()
    for name, (number, node) in zip(given, listed, strict=True):
        parent, transforms = numbers.get(parent_of.get(number, NO_PARENT), NO_PARENT), transforms_of(node, document)
        for transform in transforms:
            names.append(name if transform is transforms[-1] else "")
            parents.append(parent)
            rest.append(transform)
            parent = numbers[number] = len(rest) - 1
    return Skeleton(
        tuple(names), tuple(parents), np.array(rest), np.array(rest), read_clips(document, numbers)
    ), numbers


def transforms_of(node: Json, document: Document) -> list[np.ndarray]:
    numbers = node.get("matrix") or [value for name, default in DEFAULTS.items() for value in node.get(name, default)]
    if not np.isfinite(transform := np.array(numbers, float)).all():
        raise document.error("a node's transform has a number that is not usable")
    if "matrix" in node:
        return factors(from_columns(transform)[0])
    transform[ROTATION] = transform[ROTATION] if transform[ROTATION].any() else UNMOVED[ROTATION]
    return [transform]
