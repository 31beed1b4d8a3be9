"""Quantise a skeleton and its clips, such that no vertex ever strays further than a tolerance."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from py13k_compressor.model.curves import thinned
from py13k_compressor.model.shipped.model import read_clip
from py13k_compressor.model.shipped.pose import NO_PARENT, local_matrices, world_matrices
from py13k_compressor.model.skeleton import DIGITS, ROTATION, SCALE, TRANSLATION, Clip, Skeleton, unit
from py13k_compressor.model.skinning import Vertices, distinct_vertices, skin_matrices
from py13k_compressor.model.timeline import SAMPLES_PER_KNOT, USUAL_RATE, Timeline
from py13k_compressor.model.weights import round_weights, skin_values
from py13k_compressor.problems import InputError, Origin

MARGIN = 0.92  # of the tolerance: the rest is for what lies between samples
WEIGHTS_SHARE, BIND_SHARE = 0.3, 0.25
LEAST_REACH = 0.05  # of the model: a node that moves less than this may still hold something of the game's
LONGEST_CLIP, FARTHEST = 3600, 10_000  # in seconds, and in sizes of the model
MOST_SAMPLES = 5_000_000  # of one clip, times its nodes
MOST_TRIES, MOST_HALVINGS = 24, 12
TOO_SUDDEN = "moves too fast or too far to be followed so closely"
REST = Clip("", 0, ())


@dataclass(frozen=True, eq=False)
class Animation:
    """Fields of a model's header. `skins` has each vertex's value, and `stretch` how much an edge can grow."""

    names: tuple[str, ...]
    parents: tuple[int, ...]
    bind: tuple[float, ...]
    clips: tuple[tuple[Any, ...], ...]
    levels: int
    skins: np.ndarray
    stretch: float
    error: float


@dataclass(frozen=True, eq=False)
class Samples:
    """`offsets` are what a clip's curves should add to the bind pose, by time and node."""

    timeline: Timeline
    offsets: np.ndarray


def short(number: float) -> float:
    """As it is briefest to write. numpy takes no whole number of over 64 bits."""
    return int(number) if number == int(number) and abs(number) < 2**63 else number


class Animator:
    def __init__(self, skeleton: Skeleton, vertices: Vertices, size: float, file: str) -> None:
        self.skeleton, self.vertices, self.size, self.file = skeleton, vertices, size, file
        self.parents = skeleton.parents
        # A quaternion may have any length, so its largest component can be 1, and stay that.
        self.bind = skeleton.bind.copy()
        self.axes = np.abs(self.bind[:, ROTATION]).round(6).argmax(1)
        self.bind[:, ROTATION] /= np.take_along_axis(self.bind[:, ROTATION], self.axes[:, None], 1)
        self.world = skeleton.bind_matrices()

    @cached_property
    def leverage(self) -> np.ndarray:
        """About how far a vertex moves for a change of 1 in each number of each node."""
        pivots, reach = self.world[:, :3, 3], np.full(len(self.parents), LEAST_REACH * self.size)
        for joint, rows, _ in self.vertices.by_joint:
            points = self.vertices.points[rows]
            while joint != NO_PARENT:
                reach[joint] = max(reach[joint], np.sqrt(np.square(points - pivots[joint]).sum(1).max()))
                joint = self.parents[joint]
        above = np.concatenate([self.world, [np.eye(4)]])[list(self.parents), :3, :3]
        leverage = np.empty_like(self.bind)
        leverage[:, TRANSLATION] = np.sqrt(np.square(above).sum(1))
        leverage[:, ROTATION] = 2 * reach[:, None] / np.sqrt(np.square(self.bind[:, ROTATION]).sum(1, keepdims=True))
        leverage[:, SCALE] = reach[:, None] / np.abs(self.bind[:, SCALE])
        return leverage

    def rounded_bind(self, tolerance: float) -> np.ndarray:
        """To as few decimal places as keep every pivot within the tolerance."""
        for tries in range(MOST_TRIES):
            digits = -np.floor(np.log10(2 * tolerance / 2**tries / self.leverage).round(6))
            digits[:, SCALE] = np.maximum(digits[:, SCALE], 1 - np.floor(np.log10(np.abs(self.bind[:, SCALE]))))
            pairs = zip(self.bind.ravel().tolist(), digits.ravel().tolist(), strict=True)
            bind = np.reshape([round(value, max(int(count), 0)) for value, count in pairs], (-1, 10)) + 0.0
            pivots = world_matrices(local_matrices(bind), self.parents)[:, :3, 3]
            if np.square(pivots - self.world[:, :3, 3]).sum(1).max() <= (2 * tolerance) ** 2:
                break
        return bind

    def timeline(self, clip: Clip) -> Timeline:
        needed = clip.seconds * USUAL_RATE * SAMPLES_PER_KNOT * len(self.parents)
        if clip.seconds > LONGEST_CLIP or needed > MOST_SAMPLES:
            raise self.refusal(clip, "is too long for so many nodes")
        return Timeline.of(clip)

    def sample(self, clip: Clip, timeline: Timeline | None = None) -> Samples:
        timeline = timeline or self.timeline(clip)
        poses = self.skeleton.sample(clip, timeline.times)
        turns = unit(poses[..., ROTATION])
        flips = np.where((turns * np.concatenate([self.bind[None, :, ROTATION], turns[:-1]])).sum(2) < 0, -1, 1)
        turns *= flips.cumprod(0)[..., None]
        largest = np.take_along_axis(turns, self.axes[None, :, None], 2)
        usual = 1 / np.sqrt(np.square(self.bind[:, ROTATION]).sum(1, keepdims=True))
        poses[..., ROTATION] = turns / np.where(largest.min(0) > 0.6 * usual, largest, usual)
        offsets = (poses - self.bind).round(DIGITS)
        if not np.abs(offsets * self.leverage).max() <= FARTHEST * self.size:
            raise self.refusal(clip, TOO_SUDDEN)
        return Samples(timeline, offsets)

    def matrices(self, samples: Samples) -> Iterator[np.ndarray]:
        for batch in self.vertices.batches(len(samples.offsets), len(self.parents)):
            yield skin_matrices(self.bind + samples.offsets[batch], self.bind, self.parents)

    def poses(self) -> Iterator[np.ndarray]:
        return (matrices for clip in (REST, *self.skeleton.clips) for matrices in self.matrices(self.sample(clip)))

    def stretch(self) -> float:
        is_scaled = any(track.channel == SCALE for clip in self.skeleton.clips for track in clip.tracks)
        scales = np.abs([self.bind[:, SCALE], self.skeleton.rest[:, SCALE]])
        if not is_scaled and (np.ptp(scales, axis=(0, 2)) <= 1e-4 * scales.max((0, 2))).all():
            return 1
        joints = [joint for joint, _, _ in self.vertices.by_joint]
        linears = (matrices[joints, ::SAMPLES_PER_KNOT, :3, :3] for matrices in self.poses())
        return float(max(np.linalg.eigvalsh(each.swapaxes(-1, -2) @ each).max() for each in linears) ** 0.5)

    def errors(self, samples: Samples, offsets: np.ndarray, bind: np.ndarray, moved: Vertices) -> np.ndarray:
        """How far any vertex is from where it should be, at each time. The last digits differ by processor."""
        batches = self.vertices.batches(len(offsets), len(self.parents))
        differences = (
            skin_matrices(bind + offsets[batch], bind, self.parents) - truth
            for batch, truth in zip(batches, self.matrices(samples), strict=True)
        )
        return np.concatenate([(moved.moves(each).max(0) / self.size).round(7) * self.size for each in differences])

    def played(self, samples: Samples, curves: list[tuple[float, ...]]) -> np.ndarray:
        """As the decoder gives them."""
        offsets = np.zeros((len(samples.offsets), self.bind.size))
        for slot, times, values in read_clip(samples.timeline.seconds, samples.timeline.ticks, *curves):
            offsets[:, slot] = np.interp(samples.timeline.times, times, values)
        return offsets.reshape(samples.offsets.shape)

    def unthinned(self, samples: Samples) -> np.ndarray:
        """With an exact key at every knot."""
        knots, flat = np.flatnonzero(samples.timeline.grid.knots), samples.offsets.reshape(len(samples.offsets), -1)
        before = np.searchsorted(knots, np.arange(len(flat)), "right") - 1
        start, end = knots[before], knots[np.minimum(before + 1, len(knots) - 1)]
        ticks = samples.timeline.grid.ticks
        share = (ticks - ticks[start]) / np.maximum(ticks[end] - ticks[start], 1)
        return np.asarray(flat[start] + (flat[end] - flat[start]) * share[:, None]).reshape(samples.offsets.shape)

    def fit(
        self, clip: Clip, bind: np.ndarray, moved: Vertices, tolerance: float
    ) -> tuple[tuple[Any, ...], float] | None:
        """The clip's header and its error. None if `bind` is too coarse for it."""
        is_moved = (self.skeleton.rest != self.skeleton.bind).any(1)
        is_moved[[track.node for track in clip.tracks]] = True
        is_moved = self.skeleton.with_all_inside(is_moved)
        if not is_moved.any():
            return (clip.name, short(self.timeline(clip).seconds), 1), 0
        # Of many objects, each often has a clip of its own. So only what this one moves is measured.
        skeleton, places = replace(self.skeleton, clips=(clip,)).with_first(np.flatnonzero(is_moved))
        nodes = np.argsort(places[:-1])[: places[:-1][is_moved].max() + 1]
        weights = moved.weights * is_moved[moved.joints]
        rows, part = weights.any(1), copy(self)
        part.parents, part.bind, part.axes = skeleton.parents[: len(nodes)], self.bind[nodes], self.axes[nodes]
        part.skeleton, part.leverage = replace(skeleton, rest=skeleton.rest[: len(nodes)]), self.leverage[nodes]
        part.vertices = Vertices(moved.points[rows], places[moved.joints[rows]] * (weights[rows] > 0), weights[rows])
        if not (result := part.fit_all(skeleton.clips[0], bind[nodes], part.vertices, tolerance)):
            return None
        header, error = result
        slots = (nodes[:, None] * 10 + np.arange(10)).ravel().tolist()
        return (*header[:3], *((slots[slot], *curve) for slot, *curve in header[3:])), error

    def fit_all(
        self, clip: Clip, bind: np.ndarray, moved: Vertices, tolerance: float
    ) -> tuple[tuple[Any, ...], float] | None:
        samples = self.sample(clip)
        for halvings in count():
            if not (is_rough := self.errors(samples, self.unthinned(samples), self.bind, moved) > tolerance / 2).any():
                break
            if halvings == MOST_HALVINGS or samples.offsets.size > 10 * MOST_SAMPLES:
                raise self.refusal(clip, TOO_SUDDEN)
            samples = self.sample(clip, samples.timeline.refined(is_rough))
        if self.errors(samples, self.unthinned(samples), bind, moved).max() > tolerance * 0.75:
            return None
        columns, share = samples.offsets.reshape(len(samples.offsets), -1).T, 1.0
        for _ in range(MOST_TRIES):
            slacks = (tolerance * share / self.leverage).ravel().tolist()
            found = (
                thinned(samples.timeline.grid, column, slack) for column, slack in zip(columns, slacks, strict=True)
            )
            curves = [(slot, short(curve[0]), *curve[1:]) for slot, curve in enumerate(found) if curve]
            if (error := float(self.errors(samples, self.played(samples, curves), bind, moved).max())) <= tolerance:
                return (clip.name, short(samples.timeline.seconds), samples.timeline.ticks, *curves), error
            share *= min(max(tolerance / error, 0.3), 0.9)
        raise self.refusal(clip, TOO_SUDDEN)

    def refusal(self, clip: Clip, reason: str) -> InputError:
        advice = "Shorten it, or under [tool.py13k.models] leave it out with `clips` or raise `clip_error`."
        return InputError(
            Origin(self.file), f"{f'clip `{clip.name}`' if clip.name else 'the rest pose'} {reason}", advice
        )


def animate(skeleton: Skeleton, vertices: Vertices, size: float, share: float, file: str) -> Animation:
    """`share` is the tolerance, as a share of `size`."""
    animator, tolerance = Animator(skeleton, vertices, size, file), share * size * MARGIN
    clips = (REST, *skeleton.clips)
    weights = round_weights(vertices, animator.poses, tolerance * WEIGHTS_SHARE)
    # A pivot counts as a vertex, since the game may put something there.
    nodes, width = np.arange(len(skeleton.parents))[:, None], vertices.joints.shape[1]
    moved = Vertices(
        np.vstack([vertices.points, animator.world[:, :3, 3]]),
        np.vstack([vertices.joints, nodes.repeat(width, 1)]),
        np.vstack([weights.shares / weights.levels, (nodes * 0 == np.arange(width))]),
    )
    bind_tolerance = min(tolerance, size / 255) * BIND_SHARE
    for _ in range(MOST_TRIES):
        bind, fitted = animator.rounded_bind(bind_tolerance), []
        for clip in clips:
            if not (result := animator.fit(clip, bind, moved, tolerance - weights.error)):
                break
            fitted.append(result)
        else:
            break
        bind_tolerance /= 4
    headers = tuple(header for header, _ in fitted if header[0] or header[3:])
    return Animation(
        skeleton.names,
        skeleton.parents,
        tuple(map(short, bind.ravel().tolist())),
        headers,
        weights.levels,
        skin_values(vertices, weights),
        round(animator.stretch(), 3),
        max(error for _, error in fitted) + weights.error,
    )


def widest_opening(skeleton: Skeleton, vertices: Vertices, pairs: np.ndarray, file: str) -> float:
    """How far the clips pull apart these pairs of vertices, were each pair at one point."""
    one, other = pairs.T
    joints = np.hstack([vertices.joints[one], vertices.joints[other]])
    weights = np.hstack([vertices.weights[one], -vertices.weights[other]])
    gaps, _ = distinct_vertices(vertices.points[one], joints, weights)
    return max(float(gaps.moves(each).max()) for each in Animator(skeleton, gaps, 1, file).poses())
