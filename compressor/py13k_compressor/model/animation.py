"""Quantise a skeleton and its clips, such that no vertex ever strays further than a tolerance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from py13k_compressor.model.curves import Grid, thinned
from py13k_compressor.model.shipped.model import EARLY, read_clip
from py13k_compressor.model.shipped.pose import NO_PARENT, local_matrices, world_matrices
from py13k_compressor.model.skeleton import DIGITS, ROTATION, SCALE, TRANSLATION, Clip, Skeleton, unit
from py13k_compressor.model.skinning import Vertices, distinct_vertices, skin_matrices
from py13k_compressor.model.weights import round_weights, skin_values
from py13k_compressor.problems import InputError, Origin

FRAME_RATES = 30, 24, 25, 60, 48, 50, 100, 120
USUAL_RATE, FINEST_RATE = 30, 100_000
SAMPLES_PER_KNOT = 4
MARGIN = 0.92  # of the tolerance: the rest is for what lies between samples
WEIGHTS_SHARE, BIND_SHARE = 0.3, 0.25
LEAST_REACH = 0.05  # of the model: a node that moves less than this may still hold something of the game's
LONGEST_CLIP = 3600
MOST_SAMPLES = 5_000_000  # of one clip, times its nodes
MOST_TRIES = 24
REST = Clip("", 0, ())


@dataclass(frozen=True, eq=False)
class Animation:
    """The fields of a model's header. `skins` has each vertex's value, and `stretch` how much longer an edge can get."""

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
    """A clip at each time of a grid. `offsets` are what its curves should add to the bind pose, by time and node."""

    seconds: float
    ticks: int
    grid: Grid
    times: np.ndarray
    offsets: np.ndarray


def short(number: float) -> float:
    """As it is briefest to write."""
    return int(number) if number == int(number) else number


def timeline(clip: Clip, seconds: float, density: int) -> tuple[int, Grid]:
    """Its length in ticks. A tick is a frame of the clip, or a share of one, unless it jumps between frames."""
    keys = np.unique(np.concatenate([[0, seconds], *(track.times for track in clip.tracks)]).clip(0, seconds))
    jumps = np.unique(np.concatenate([[], *(track.jumps() for track in clip.tracks)]).clip(0, seconds))
    rate = next((each for each in FRAME_RATES if np.abs(np.rint(keys * each) / each - keys).max() < EARLY / 2), None)
    frames = max(round(seconds * rate) if rate else ceil(seconds * USUAL_RATE), 1) * density
    stride = 1 if rate or not len(jumps) else ceil(seconds * FINEST_RATE / frames) or 1
    ticks = frames * stride
    per_second = ticks / (seconds or 1)
    jumps = np.setdiff1d(np.rint(jumps * per_second), 0)
    knots = np.union1d(np.arange(frames + 1) * stride, jumps)
    between = np.linspace(knots[:-1], knots[1:], SAMPLES_PER_KNOT, endpoint=False).ravel()
    places = np.sort(np.concatenate([np.union1d(np.union1d(knots, between), [] if rate else keys * per_second), jumps]))
    return ticks, Grid(places, np.isin(places, knots))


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

    def sample(self, clip: Clip, density: int = 1) -> Samples:
        seconds = round(max(clip.seconds, 0), 5)
        if (
            seconds > LONGEST_CLIP
            or seconds * USUAL_RATE * density * SAMPLES_PER_KNOT * len(self.parents) > MOST_SAMPLES
        ):
            reason = "is too long for so many nodes" if density == 1 else "moves too suddenly to be followed so closely"
            advice = "Shorten it, leave it out with `clips`, or raise `clip_error`, under [tool.py13k.models]."
            raise InputError(Origin(self.file), f"clip `{clip.name}` {reason}", advice)
        ticks, grid = timeline(clip, seconds, density)
        times = grid.ticks * seconds / ticks
        # A jump's two samples lie on either side of it.
        is_before = np.append(np.diff(grid.ticks) == 0, False)
        nudged = times + np.where(is_before, -2 * EARLY, np.roll(is_before, 1) * EARLY * 0.9)
        poses = self.skeleton.sample(clip, nudged)
        turns = unit(poses[..., ROTATION])
        flips = np.where((turns * np.concatenate([self.bind[None, :, ROTATION], turns[:-1]])).sum(2) < 0, -1, 1)
        turns *= flips.cumprod(0)[..., None]
        largest = np.take_along_axis(turns, self.axes[None, :, None], 2)
        usual = 1 / np.sqrt(np.square(self.bind[:, ROTATION]).sum(1, keepdims=True))
        poses[..., ROTATION] = turns / np.where(largest.min(0) > 0.6 * usual, largest, usual)
        return Samples(seconds, ticks, grid, nudged.clip(0), (poses - self.bind).round(DIGITS))

    def matrices(self, samples: Samples) -> Iterator[np.ndarray]:
        for batch in self.vertices.batches(len(samples.times), len(self.parents)):
            yield skin_matrices(self.bind + samples.offsets[batch], self.bind, self.parents)

    def poses(self) -> Iterator[np.ndarray]:
        return (matrices for clip in (REST, *self.skeleton.clips) for matrices in self.matrices(self.sample(clip)))

    def stretch(self) -> float:
        joints = [joint for joint, _, _ in self.vertices.by_joint]
        linears = (matrices[joints, ::SAMPLES_PER_KNOT, :3, :3] for matrices in self.poses())
        return float(max(np.linalg.eigvalsh(each.swapaxes(-1, -2) @ each).max() for each in linears) ** 0.5)

    def error(self, samples: Samples, offsets: np.ndarray, bind: np.ndarray, moved: Vertices) -> float:
        batches = self.vertices.batches(len(offsets), len(self.parents))
        differences = (
            skin_matrices(bind + offsets[batch], bind, self.parents) - truth
            for batch, truth in zip(batches, self.matrices(samples), strict=True)
        )
        return float(f"{max(moved.farthest(each).max() for each in differences):.6g}")

    def played(self, samples: Samples, curves: list[tuple[float, ...]]) -> np.ndarray:
        """As the decoder gives them."""
        offsets = np.zeros((len(samples.times), self.bind.size))
        for slot, times, values in read_clip(samples.seconds, samples.ticks, *curves):
            offsets[:, slot] = np.interp(samples.times, times, values)
        return offsets.reshape(samples.offsets.shape)

    def unthinned(self, samples: Samples) -> np.ndarray:
        """With an exact key at every knot."""
        knots, flat = np.flatnonzero(samples.grid.knots), samples.offsets.reshape(len(samples.times), -1)
        before = np.searchsorted(knots, np.arange(len(flat)), "right") - 1
        start, end = knots[before], knots[np.minimum(before + 1, len(knots) - 1)]
        ticks = samples.grid.ticks
        share = (ticks - ticks[start]) / np.maximum(ticks[end] - ticks[start], 1)
        return np.asarray(flat[start] + (flat[end] - flat[start]) * share[:, None]).reshape(samples.offsets.shape)

    def fit(
        self, clip: Clip, bind: np.ndarray, moved: Vertices, tolerance: float
    ) -> tuple[tuple[Any, ...], float] | None:
        """The clip's header and its error. None if `bind` is too coarse for it."""
        samples = self.sample(clip, density := 1)
        while self.error(samples, self.unthinned(samples), self.bind, moved) > tolerance / 2:
            samples = self.sample(clip, density := 2 * density)
        if self.error(samples, self.unthinned(samples), bind, moved) > tolerance * 0.75:
            return None
        columns, share = samples.offsets.reshape(len(samples.times), -1).T, 1.0
        for _ in range(MOST_TRIES):
            slacks = (tolerance * share / self.leverage).ravel().tolist()
            found = (thinned(samples.grid, column, slack) for column, slack in zip(columns, slacks, strict=True))
            curves = [(slot, short(curve[0]), *curve[1:]) for slot, curve in enumerate(found) if curve]
            if (error := self.error(samples, self.played(samples, curves), bind, moved)) <= tolerance:
                return (clip.name, short(samples.seconds), samples.ticks, *curves), error
            share *= min(max(tolerance / error, 0.3), 0.9)
        cause = f"clip `{clip.name}` moves too suddenly to be followed so closely"
        raise InputError(Origin(self.file), cause, "Leave it out with `clips`, or raise `clip_error`.")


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
    return max(float(gaps.farthest(each).max()) for each in Animator(skeleton, gaps, 1, file).poses())
