"""A model's nodes, and the clips that move them.

A node's transform is ten numbers, as in glTF: a translation, a quaternion with w last, and a scale.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from py13k_compressor.mesh.read.gltf.transforms import from_trs, product
from py13k_compressor.model.shipped.pose import NO_PARENT, UNMOVED

TRANSLATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)
INSTANT = 1e-3  # seconds: a change that takes less is a jump
GROWTH = 8  # a node that a clip makes this much larger is stored at that size
DIGITS = 9  # the last digits of a sine differ between systems, so they go


@dataclass(frozen=True, eq=False)
class Track:
    """The keys of one node's translation, rotation or scale. A cubic spline has `tangents`: those in, and those out."""

    node: int
    channel: slice
    times: np.ndarray
    values: np.ndarray
    is_stepped: bool = False
    tangents: tuple[np.ndarray, np.ndarray] | None = None

    def at(self, times: np.ndarray) -> np.ndarray:
        """As the glTF specification's Appendix C has it."""
        before = np.maximum(np.searchsorted(self.times, times, "right") - 1, 0)
        after = np.minimum(before + 1, len(self.times) - 1)
        gaps = (self.times[after] - self.times[before])[:, None]
        is_held = self.is_stepped | (gaps < INSTANT)
        share = np.where(is_held, 0, np.maximum(times - self.times[before], 0)[:, None] / np.maximum(gaps, INSTANT))
        start, end = self.values[before], self.values[after]
        if self.tangents:
            slopes = self.tangents[1][before] * (1 - share) - self.tangents[0][after] * share
            values = start + (end - start) * share * share * (3 - 2 * share) + slopes * gaps * share * (1 - share)
        else:
            values = slerp(start, end, share) if self.channel == ROTATION else start + (end - start) * share
        return unit(values) if self.channel == ROTATION else np.asarray(values)

    def jumps(self) -> np.ndarray:
        is_sudden = self.is_stepped | (np.diff(self.times) < INSTANT)
        return np.asarray(self.times[1:][is_sudden & (self.values[1:] != self.values[:-1]).any(1)])


@dataclass(frozen=True, eq=False)
class Clip:
    """`unread` names what else it animates, if anything, that a model cannot show."""

    name: str
    seconds: float
    tracks: tuple[Track, ...]
    unread: str = ""


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Each node comes after its parent. The mesh is stored in the `bind` pose, and with no clip shows the `rest` pose.

    A node with no name is not the file's. It holds a part of a matrix that one transform cannot.
    """

    names: tuple[str, ...]
    parents: tuple[int, ...]
    bind: np.ndarray
    rest: np.ndarray
    clips: tuple[Clip, ...] = ()

    @staticmethod
    def flat(names: Sequence[str]) -> "Skeleton":
        still = np.tile(np.array(UNMOVED, float), (len(names), 1))
        return Skeleton(distinct_names(names, "part"), (NO_PARENT,) * len(names), still, still)

    def sample(self, clip: Clip, times: np.ndarray) -> np.ndarray:
        """Transforms by time and node."""
        poses = np.tile(self.rest, (len(times), 1, 1))
        for track in clip.tracks:
            poses[:, track.node, track.channel] = track.at(times)
        return poses.round(DIGITS)

    def with_all_inside(self, is_chosen: np.ndarray) -> np.ndarray:
        found = np.append(is_chosen, False)
        for node, parent in enumerate(self.parents):
            found[node] |= found[parent]
        return found[:-1]

    def have_grown(self) -> np.ndarray:
        """Whether each node is stored much larger than it is at rest."""
        return self.with_all_inside((np.abs(self.rest[:, SCALE]) * GROWTH <= np.abs(self.bind[:, SCALE])).any(1))

    def with_first(self, nodes: Iterable[int]) -> tuple["Skeleton", np.ndarray]:
        """Those nodes and all that they are inside come before the others. Also gives each node's new place."""
        is_first = np.isin(np.arange(len(self.parents)), list(nodes))
        for node in reversed(range(len(self.parents))):
            if is_first[node] and self.parents[node] != NO_PARENT:
                is_first[self.parents[node]] = True
        order = np.argsort(~is_first, kind="stable")
        places = np.append(np.argsort(order), NO_PARENT)
        names, parents = tuple(self.names[at] for at in order), tuple(places[np.array(self.parents)[order]].tolist())
        clips = tuple(
            replace(clip, tracks=tuple(replace(track, node=int(places[track.node])) for track in clip.tracks))
            for clip in self.clips
        )
        return Skeleton(names, parents, self.bind[order], self.rest[order], clips), places

    def bind_matrices(self) -> np.ndarray:
        """From each node's space to the model's, rounded alike on every processor."""
        matrices = matrices_of(self.bind)
        for node, parent in enumerate(self.parents):
            if parent != NO_PARENT:
                matrices[node] = product(matrices[parent], matrices[node])
        return matrices


def matrices_of(transforms: np.ndarray) -> np.ndarray:
    return from_trs(transforms[:, TRANSLATION], transforms[:, ROTATION], transforms[:, SCALE])


def unit(vectors: np.ndarray) -> np.ndarray:
    """A vector of no length stays as it is."""
    lengths = np.sqrt(sum(np.moveaxis(vectors * vectors, -1, 0)))[..., None]
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def slerp(start: np.ndarray, end: np.ndarray, share: np.ndarray) -> np.ndarray:
    """The short way round. The result is not of unit length."""
    start, end = unit(start), unit(end)
    cosine = (start * end).sum(1, keepdims=True)
    angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1)), 1e-9)
    return np.asarray(start * np.sin(angle * (1 - share)) + end * np.sin(angle * share) * np.where(cosine < 0, -1, 1))


def distinct_names(names: Iterable[str], kind: str) -> tuple[str, ...]:
    """`arm`, `arm` and no name => `arm`, `arm.2` and `node2`."""
    names = [name or f"{kind}{number}" for number, name in enumerate(names)]
    given, counts, found = set(names), dict[str, int](), []
    for name in names:
        counts[name] = counts.get(name, 0) + 1
        while counts[name] > 1 and f"{name}.{counts[name]}" in given:
            counts[name] += 1
        found.append(f"{name}.{counts[name]}" if counts[name] > 1 else name)
    return tuple(found)
