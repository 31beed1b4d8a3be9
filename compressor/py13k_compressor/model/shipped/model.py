"""What `model()` gives. The build sets each switch below, and drops the code that it turns off."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from py13k_compressor.model.shipped.corners import CELL, SKIN, SMOOTHING, UV
from py13k_compressor.model.shipped.pose import NO_PARENT, local_matrices, world_matrices

HAS_TEXTURES = True
HAS_SMOOTHING = True
HAS_SKINS = True  # a corner can be shared between joints
HAS_CLIPS = True
HAS_JUMPS = True  # a curve can have two keys at one time
HAS_SKELETON = True  # something moves, or the game asks where a node is
HAS_NAMES = True  # the game asks for a node by name
IS_CHECKED = True  # a wrong name is explained

NUDGE = 1e-5  # of a texture: a face that lies along the border of two texels would flicker between them
EARLY = 2e-5  # seconds: a jump's time is rounded, and must still have come when the file says so

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from py13k_compressor.model.shipped.corners import Face


class Material:
    """`faces` is a slice of the model's arrays. `texture` is a `pygame.Surface`, or None."""

    def __init__(self, faces: slice, texture: Any = None, is_filtered: bool = False) -> None:
        self.faces = faces
        self.texture = texture
        self.is_filtered = is_filtered


class Node:
    """`index` is its place in a pose. `pivot` is where it lies in the rest pose, and `parent` a name, or None."""

    def __init__(self, index: int, parent: str | None, pivot: np.ndarray) -> None:
        self.index = index
        self.parent = parent
        self.pivot = pivot


def read_clip(seconds: float, ticks: int, *curves: Any) -> list[Any]:
    """A curve adds to one number of the bind pose. Each of its keys is a step in ticks, and one in its own unit."""
    clip = []
    for slot, unit, *keys in curves:
        times, values = (np.reshape(keys, (-1, 2)).cumsum(0) * (seconds / ticks, unit)).T
        if HAS_JUMPS:
            times -= EARLY * np.isin(times, times[1:][np.diff(times) == 0])
        clip += [(slot, times, values)]
    return clip


class Model:
    """`triangles`, `normals` and `uvs` are by face and corner, and `colours` by face. `clips` has seconds."""

    def __init__(
        self, faces: "Sequence[Face]", step: float, origin: Any, take: Callable[[], Any], textures: Any
    ) -> None:
        """`take` gives the fields of the header in turn."""
        rows = []
        for number, (material, colour, corners) in enumerate(faces):
            at = corners.index(min(corners))
            for back in range(1, len(corners) - 1):
                triangle = corners[at], corners[at - back - 1], corners[at - back]
                rows += [(material, colour, [corner[CELL] for corner in triangle], triangle, number)]
        materials, colours, cells, triangles, numbers = zip(*sorted(rows))
        points = np.array(cells, float)
        self.triangles = ((points + origin) * step).astype("f4")
        self.colours = (np.array(colours) / 255).astype("f4")

        # The corners of a smoothing group share the sum of their faces' normals. So do those of a flat polygon.
        groups: dict[Any, int] = {}
        shared = [
            [
                groups.setdefault(
                    (corner[CELL], corner[SMOOTHING]) if HAS_SMOOTHING and corner[SMOOTHING][0] else number, len(groups)
                )
                for corner in triangle
            ]
            for triangle, number in zip(triangles, numbers)
        ]
        ahead, behind = np.roll(points, -1, 1) - points, np.roll(points, 1, 1) - points
        normals = np.cross(ahead, behind)
        if HAS_SMOOTHING:
            # A power of 1 weighs each by its corner's angle, as Blender does, and one of 0 by its area.
            areas = np.linalg.norm(normals, axis=2)
            normals *= (np.arctan2(areas, (ahead * behind).sum(2)) / areas)[..., None] ** take()
        sums = np.zeros((len(groups), 3))
        np.add.at(sums, shared, normals)
        normals = sums[shared] + normals * 1e-9
        self.normals = (normals / np.linalg.norm(normals, axis=2)[..., None]).astype("f4")

        if HAS_TEXTURES:
            self.uvs = np.array([[corner[UV] for corner in triangle] for triangle in triangles], "f4")
            self.materials = []
            for number, (texture, is_filtered, *units) in enumerate(take()):
                span = slice(*np.searchsorted(materials, (number, number + 1)).tolist())
                uvs = self.uvs[span]
                self.uvs[span] = uvs / units + (np.ptp(uvs, 1)[:, None] == 0) * (texture and NUDGE)
                self.materials += [Material(span, textures[texture], is_filtered > 0)]
        else:
            self.uvs = np.zeros((len(rows), 3, 2), "f4")
            self.materials = [Material(slice(0, len(rows)))]

        self.clips: dict[str, float] = {}
        if HAS_SKELETON:
            # Each distinct set of joints and weights is one row of `blends`.
            skins: dict[Any, int] = {}
            self.skins = np.array(
                [[skins.setdefault(corner[SKIN], len(skins)) for corner in triangle] for triangle in triangles]
            )
            self.joints = np.array([*skins])[:, ::2]
            if HAS_SKINS:
                shares = np.array([*skins])[:, 1::2] / take()
                self.weights = np.column_stack([1 - shares.sum(1), shares])[..., None, None]
            self.parents = take()
            self.bind = np.array(take(), float)
            self.unbind = np.linalg.inv(world_matrices(local_matrices(self.bind.reshape(-1, 10)), self.parents))
            self.curves: dict[str, list[Any]] = {"": []}
            if HAS_CLIPS:
                for name, *clip in take():
                    self.curves[name] = read_clip(*clip)
                    if name:
                        self.clips[name] = clip[0]
            if HAS_NAMES:
                names = take()
                self.nodes = {
                    name: Node(index, names[parent] or None if parent > NO_PARENT else None, matrix[:3, 3])
                    for index, (name, parent, matrix) in enumerate(zip(names, self.parents, self.pose()))
                    if name
                }

    def pose(self, clip: str = "", seconds: float = 0, *, turns: "Mapping[str, ArrayLike]" = {}) -> np.ndarray:  # noqa: B006
        """Each node's matrix, from its own space to the model's. `turns` has a further matrix for some, by name."""
        if IS_CHECKED:
            for noun, names, known in ("clip", {clip} - {""}, self.clips), ("node", turns, turns and self.nodes):
                for name in (name for name in names if name not in known):
                    raise KeyError(f"the model has no {noun} {name!r}. It has: {', '.join(known) or 'none'}")
        transforms = self.bind.copy()
        if HAS_CLIPS:
            for slot, times, values in self.curves[clip]:
                transforms[slot] += np.interp(seconds % (self.clips.get(clip, 0) + EARLY), times, values)
        matrices = local_matrices(transforms.reshape(-1, 10))
        if HAS_NAMES:
            for name in turns:
                matrices[self.nodes[name].index] = matrices[self.nodes[name].index] @ np.array(turns[name])
        return world_matrices(matrices, self.parents)

    def posed(
        self,
        clip: str = "",
        seconds: float = 0,
        *,
        turns: "Mapping[str, ArrayLike]" = {},  # noqa: B006
    ) -> tuple[np.ndarray, np.ndarray]:
        """The triangles and normals in that pose. The normals are no longer of unit length."""
        if HAS_SKELETON:
            if clip or turns or self.curves[""]:
                matrices = (self.pose(clip, seconds, turns=turns) @ self.unbind)[self.joints]
                matrices = ((matrices * self.weights).sum(1) if HAS_SKINS else matrices[:, 0]).astype("f4")
                # Normals turn by the cofactors, which stay right under any scale.
                cofactors = np.cross(matrices[:, [1, 2, 0], :3], matrices[:, [2, 0, 1], :3])
                matrices = matrices[self.skins, :3]
                triangles = (matrices[..., :3] @ self.triangles[..., None])[..., 0] + matrices[..., 3]
                return triangles, (cofactors[self.skins] @ self.normals[..., None])[..., 0]
        return self.triangles, self.normals
