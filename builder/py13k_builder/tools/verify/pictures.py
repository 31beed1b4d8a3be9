"""Show where two frames differ."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

MARK = 255, 0, 255
DIMMING = 4


@dataclass(frozen=True)
class Pictures:
    """The two frames and their difference. `summary` says how large that is, and where."""

    files: tuple[Path, ...]
    summary: str


def save_difference(one: Path, other: Path, difference: Path) -> Pictures:
    """Pixels that differ are magenta, over a dim grey copy of the first frame."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame  # late, because no other command needs it

    frames = [pygame.surfarray.array3d(pygame.image.load(path)).astype(np.int16) for path in (one, other)]
    sizes = [frame.shape[:2] for frame in frames]
    width, height = np.max(sizes, 0)
    first, second = (
        np.pad(frame, ((0, width - len(frame)), (0, height - frame.shape[1]), (0, 0)), constant_values=-1)
        for frame in frames
    )
    gaps = np.abs(first - second).max(2)
    picture = np.where(gaps[..., None] > 0, MARK, first.mean(2, keepdims=True) // DIMMING)
    pygame.image.save(pygame.surfarray.make_surface(picture.astype(np.uint8)), difference)

    if sizes[0] != sizes[1]:
        return Pictures((one, other, difference), "one is {}x{} and the other {}x{}".format(*sizes[0], *sizes[1]))
    xs, ys = np.nonzero(gaps)
    where = f"from ({xs.min()}, {ys.min()}) to ({xs.max()}, {ys.max()})"
    summary = f"{len(xs):,} of {gaps.size:,} pixels, {where}, by up to {gaps.max()} of 255"
    return Pictures((one, other, difference), summary)
