"""Choose the pose that a glTF model is stored in, such that every skin's inverse bind matrices come for free."""

from dataclasses import dataclass, replace

import numpy as np

from py13k_compressor.mesh.read.gltf.transforms import determinants, product, transformed
from py13k_compressor.model.shipped.pose import NO_PARENT, UNMOVED
from py13k_compressor.model.skeleton import DIGITS, GROWTH, ROTATION, SCALE, Skeleton, matrices_of, unit

NOISE = 5e-5  # of a skin's size: matrices that move it alike to within this are the same


@dataclass(frozen=True, eq=False)
class Binding:
    """A joint's matrix when its skin was bound, and points that span the skin, in the model's space."""

    node: int
    matrix: np.ndarray
    extent: np.ndarray

    def is_met_by(self, matrix: np.ndarray) -> bool:
        moved = transformed(self.extent, matrix @ np.linalg.inv(self.matrix)) - self.extent
        return bool(np.abs(moved).max() <= NOISE * np.ptp(self.extent, axis=0).max())


def skin_placement(joint_matrices: np.ndarray, extent: np.ndarray) -> np.ndarray:
    """From a skinned mesh's own space to the model's. `joint_matrices` take it to the rest pose, the root's first.

    Where that pose is not the bound one, the mesh keeps its axes, and so its symmetry.
    """
    if not determinants(first := joint_matrices[0]):
        return np.eye(4)
    moved = transformed(extent, joint_matrices[:, None])
    if np.abs(moved - moved[0]).max() <= NOISE * np.ptp(moved[0], axis=0).max():
        return np.asarray(first)
    size, placement = round_to_float32(abs(determinants(first)) ** (1 / 3)), np.eye(4)
    axes = np.rint(first[:3, :3] / size)
    is_turn = np.array_equal(axes @ axes.T, np.eye(3))
    placement[:3, :3] = size * (axes if is_turn else np.eye(3))
    return placement


def round_to_float32(number: np.ndarray) -> float:
    return float(np.float32(number))


def bound(skeleton: Skeleton, bindings: list[Binding]) -> tuple[Skeleton, list[int]]:
    """With its bind pose, and the node that stands for each binding."""
    bind, parents = list(grown(skeleton)), list(skeleton.parents)
    firsts = {each.node: each for each in reversed(bindings)}
    world: list[np.ndarray] = []

    def place(node: int) -> np.ndarray:
        (local,) = matrices_of(bind[node][None])
        return local if parents[node] == NO_PARENT else product(world[parents[node]], local)

    for node, parent in enumerate(parents):
        if node in firsts and not firsts[node].is_met_by(place(node)):
            above = np.eye(4) if parent == NO_PARENT else world[parent]
            transforms = factors(np.linalg.solve(above, firsts[node].matrix))
            bind[node] = transforms[0] if len(transforms) == 1 else bind[node]
        world.append(place(node))

    # Skins that disagree about a joint, or shear it, get nodes of their own inside it.
    nodes = []
    for each in bindings:
        node = each.node
        for transform in () if each.is_met_by(world[node]) else factors(np.linalg.solve(world[node], each.matrix)):
            bind.append(transform)
            parents.append(node)
            node = len(parents) - 1
        nodes.append(node)
    added = len(parents) - len(skeleton.parents)
    rest = np.vstack([skeleton.rest, *[UNMOVED] * added])
    names = skeleton.names + ("",) * added
    return replace(skeleton, names=names, parents=tuple(parents), bind=np.array(bind), rest=rest), nodes


def grown(skeleton: Skeleton) -> np.ndarray:
    """The rest pose, but that nothing is too small for the grid to hold, or for its matrix to have an inverse."""
    bind, largest = skeleton.rest.copy(), np.abs(skeleton.rest[:, SCALE])
    for track in (track for clip in skeleton.clips for track in clip.tracks if track.channel == SCALE):
        largest[track.node] = np.maximum(largest[track.node], np.abs(track.values).max(0))
    is_small = np.abs(bind[:, SCALE]) * GROWTH <= largest
    bind[:, SCALE] = np.where(is_small, np.where(largest > 0, largest, 1), bind[:, SCALE])
    return bind


def factors(matrix: np.ndarray) -> list[np.ndarray]:
    """One transform that gives the matrix, or, if it shears, an outer and an inner one."""
    linear, translation = matrix[:3, :3], matrix[:3, 3]
    scale = np.sqrt(sum(linear * linear)) * (-1 if determinants(matrix) < 0 else 1, 1, 1)
    if scale.all():
        transform = np.concatenate([translation, quaternion(linear / scale), scale]).round(DIGITS + 3)
        if np.abs((matrices_of(transform[None])[0] - matrix)[:3, :3] / scale).max() < NOISE / 5:
            return [transform]
    outer, scale, inner = np.linalg.svd(linear)
    outer_sign, inner_sign = np.sign(np.linalg.det([outer, inner]))
    first = np.concatenate([translation, quaternion(outer * outer_sign), scale * outer_sign * inner_sign])
    second = np.array(UNMOVED, float)
    second[ROTATION] = quaternion(inner * inner_sign)
    return [first.round(DIGITS + 3), second.round(DIGITS + 3)]


def quaternion(turn: np.ndarray) -> np.ndarray:
    """Each row is the quaternion times one of its own components. The largest is the best known (Shepperd, 1978)."""
    (a, b, c), (d, e, f), (g, h, i) = turn
    rows = np.array(
        [
            (1 + a - e - i, b + d, c + g, h - f),
            (b + d, 1 - a + e - i, f + h, c - g),
            (c + g, f + h, 1 - a - e + i, d - b),
            (h - f, c - g, d - b, 1 + a + e + i),
        ]
    )
    return unit(rows[rows.diagonal().round(6).argmax()])
