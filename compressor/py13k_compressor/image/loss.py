"""Make a picture cheaper by merging its colours, or by clearing pixels. It keeps its size and colour type."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from py13k_compressor.image.picture import RGBA, Bytes, Picture, distinct, packed

WEIGHTS = np.array([3, 5, 2, 10])  # of red, green, blue and alpha
BLACK_TO_WHITE = 255**2 * int(WEIGHTS[:3].sum())
MOST_TO_MERGE = 1024
USUAL_KEYS = (0, 0, 0, 255), (255, 255, 255, 255), (255, 0, 255, 255), (0, 255, 0, 255)
LAST_RESORT = 1e16

Numbers = NDArray[np.int64]


def hidden_colours(picture: Picture) -> int:
    """How many colours lie under fully transparent pixels."""
    colours = picture.colours()
    return len(np.unique(packed(colours)[colours[..., 3] == 0]))


def with_hidden_cleared(picture: Picture) -> Picture:
    if picture.colour_type != RGBA:
        return picture
    return replace(picture, samples=picture.samples * (picture.samples[..., 3:] > 0))


def with_only(picture: Picture, regions: Iterable[Sequence[int]]) -> Picture:
    """The rest is made transparent if the picture can be, and is otherwise filled like its first pixel."""
    clear = np.flatnonzero(picture.palette[:, 3] == 0).tolist()[:1] or [*picture.key]
    samples = np.empty_like(picture.samples)
    samples[:] = 0 if picture.colour_type == RGBA else clear or picture.samples[0, 0]
    for left, top, width, height in regions:
        part = slice(top, top + height), slice(left, left + width)
        samples[part] = picture.samples[part]
    return replace(picture, samples=samples)


def visible_error(before: Picture, after: Picture) -> float:
    """The fourth-power mean over visible pixels, so that a few glaring changes count. Black to white is 1."""
    old, new = before.colours().reshape(-1, 4), after.colours().reshape(-1, 4)
    pairs, counts = np.unique(np.hstack([old, new]).view("<u8"), return_counts=True)
    both = pairs.view(np.uint8).reshape(-1, 2, 4)
    squares = distances(shades(both[:, 0]), shades(both[:, 1])) / BLACK_TO_WHITE
    return min(round(float((squares**2 * counts).sum() / max(np.count_nonzero(old[:, 3]), 1)) ** 0.25, 4), 1.0)


def shades(colours: Bytes) -> Numbers:
    """Premultiplied, since a faint colour matters little."""
    wide = colours.astype(np.int64)
    wide[..., :3] = wide[..., :3] * wide[..., 3:] // 255
    return wide


def distances(one: Numbers, other: Numbers) -> Numbers:
    return ((one - other) ** 2) @ WEIGHTS  # type: ignore[no-any-return]


class Merger:
    """Merges the colour that is least missed into its nearest, again and again. No new colour is made.

    Transparent pixels are left alone. The colours that games use as a key come last, and so does the first pixel's.
    """

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        colours, self.indices = distinct(picture.colours())
        counts = np.bincount(self.indices.ravel())
        self.visible = np.flatnonzero(colours[:, 3])
        self.count = len(self.visible)
        is_key = np.isin(packed(colours), [packed(colours)[0], *packed(np.array(USUAL_KEYS, np.uint8))])
        self.targets = np.arange(len(colours))
        self.targets[self.visible] = self.visible[
            coarse(colours[self.visible], counts[self.visible], is_key[self.visible])
        ]
        kept = np.unique(self.targets[self.visible])
        weights = np.bincount(self.targets, counts, len(colours))[kept].astype(float)
        self.merges = [(kept[a], kept[b]) for a, b in merges(shades(colours[kept]), weights, is_key[kept])]

    def merged(self, count: int) -> Picture:
        if count >= self.count:
            return self.picture
        final = np.arange(len(self.targets))
        for gone, into in reversed(self.merges[: max(len(self.merges) + 1 - count, 0)]):
            final[gone] = final[into]
        samples = self.picture.samples.reshape(self.indices.size, -1)
        examples = samples[np.unique(self.indices, return_index=True)[1]]
        targets = final[self.targets]
        is_changed = (targets != np.arange(len(targets)))[self.indices, None]
        return replace(
            self.picture, samples=np.where(is_changed, examples[targets[self.indices]], self.picture.samples)
        )


def coarse(colours: Bytes, counts: Numbers, is_key: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each colour, the commonest in its cell of the finest grid that leaves few enough."""
    order = np.argsort(-counts, kind="stable")
    for shift in range(8):
        cells = np.where(is_key, -1 - np.arange(len(colours)), packed(colours >> np.uint8(shift)).astype(np.int64))
        _, first, inverse = np.unique(cells[order], return_index=True, return_inverse=True)
        if len(first) <= MOST_TO_MERGE:
            break
    return order[first[inverse]][np.argsort(order)]


def merges(points: Numbers, weights: NDArray[np.float64], is_key: NDArray[np.bool_]) -> Iterable[tuple[int, int]]:
    costs = distances(points[:, None], points).astype(float) ** 2
    costs = (costs + 1) * np.where(is_key, LAST_RESORT, 1) * np.where(is_key, LAST_RESORT**2, 1)[:, None]
    np.fill_diagonal(costs, np.inf)
    rows, weights = np.arange(len(points)), weights.copy()
    nearest = costs.argmin(1) if len(points) else rows
    for _ in rows[1:]:
        gone = int(np.argmin(costs[rows, nearest] * weights))
        yield gone, (into := int(nearest[gone]))
        weights[into] += weights[gone]
        costs[gone] = costs[:, gone] = np.inf
        orphans = np.flatnonzero(nearest == gone)
        nearest[orphans] = costs[orphans].argmin(1)
