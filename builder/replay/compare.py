"""Run a source and its zip side by side, until they part or have drawn enough."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from builder.replay.format import Replay
from builder.replay.pictures import Pictures, save_difference
from builder.replay.playback import DEFAULT_TIMEOUT, Ending, Frame, Playback, playing
from builder.replay.stage import Game

Sight = Frame | Ending


@dataclass(frozen=True)
class Trial:
    """`pictures` is the folder for a pair that differs. Without one, a new temporary folder is made."""

    replay: Replay
    frames: int
    timeout: float = DEFAULT_TIMEOUT
    pictures: Path | None = None


@dataclass(frozen=True)
class Comparison:
    """`agreed` are the frames that both drew. `source` and `other` are what came next, or None if that was enough.

    If the source does not repeat, `other` is another run of the source rather than the zip.
    """

    agreed: tuple[Frame, ...]
    source: Sight | None = None
    other: Sight | None = None
    pictures: Pictures | None = None
    source_repeats: bool = True


def compare(source: Game, packed: Game, trial: Trial, progress: Callable[[], None] = lambda: None) -> Comparison:
    agreed: list[Frame] = []
    with playing(source, trial.replay, trial.timeout) as one, playing(packed, trial.replay, trial.timeout) as other:
        while True:
            first, second = one.next(), other.next()
            # The step after the last frame is taken too, since a play that ends by quitting ends there.
            if len(agreed) == trial.frames and isinstance(first, Frame) and isinstance(second, Frame):
                return Comparison(tuple(agreed))
            if first != second:
                break
            if isinstance(first, Ending):
                return Comparison(tuple(agreed), first, second)
            agreed.append(first)
            progress()
            one.resume()
            other.resume()

        if wavering := rerun(source, [*agreed, first], one, trial):
            return wavering
        pictures = None
        if isinstance(first, Frame) and isinstance(second, Frame):
            pictures = save_pair({"source": one, "zip": other}, len(agreed) + 1, trial.pictures)
        return Comparison(tuple(agreed), first, second, pictures)


def rerun(source: Game, seen: list[Sight], original: Playback, trial: Trial) -> Comparison | None:
    """How the source differs from itself, if it does. Two more runs make it less likely to agree by luck."""
    with playing(source, trial.replay, trial.timeout) as one, playing(source, trial.replay, trial.timeout) as other:
        for count, expected in enumerate(seen):
            runs = [(one, one.next()), (other, other.next())]
            if count == len(seen) - 1:
                runs.append((original, expected))  # it still holds that frame
            if any(sight != expected for _, sight in runs):
                return disagreement(runs, expected, seen[:count], trial)
            one.resume()
            other.resume()
    return None


def disagreement(runs: list[tuple[Playback, Sight]], expected: Sight, before: list[Sight], trial: Trial) -> Comparison:
    agreed = tuple(sight for sight in before if isinstance(sight, Frame))
    playback, first = runs[0]
    other, second = next(((run, sight) for run, sight in runs if sight != first), (None, expected))
    pictures = None
    if other and isinstance(first, Frame) and isinstance(second, Frame):
        pictures = save_pair({"source": playback, "source-again": other}, len(agreed) + 1, trial.pictures)
    return Comparison(agreed, first, second, pictures, source_repeats=False)


def save_pair(runs: dict[str, Playback], number: int, folder: Path | None) -> Pictures:
    folder = folder or Path(tempfile.mkdtemp(prefix="py13k-verify-"))
    os.makedirs(folder, exist_ok=True)
    one, other, difference = (folder / f"frame-{number}-{name}.png" for name in (*runs, "difference"))
    for playback, path in zip(runs.values(), (one, other), strict=True):
        playback.save(path)
    return save_difference(one, other, difference)
