"""Run a source and its zip side by side, until they part or have drawn enough."""

import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from py13k_builder.tools.verify.coverage import Coverage
from py13k_builder.tools.verify.differences import Difference, differences, in_file
from py13k_builder.tools.verify.effects import Effects, Stream
from py13k_builder.tools.verify.format import Replay
from py13k_builder.tools.verify.pictures import Pictures, save_difference
from py13k_builder.tools.verify.playback import DEFAULT_TIMEOUT, Ending, Frame, How, Playback, playing
from py13k_builder.tools.verify.stage import Game, SourceGame

Sight = Frame | Ending


@dataclass(frozen=True)
class Trial:
    """`pictures` is the folder for a pair that differs. Without one, a new temporary folder is made.

    `build_warnings` are lines that the kit prints from source, and that are not the game's. `data` has the packed
    cost of each data file that ships.
    """

    replay: Replay
    frames: int
    timeout: float = DEFAULT_TIMEOUT
    pictures: Path | None = None
    build_warnings: frozenset[str] = frozenset()
    data: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    """`agreed` are the frames that both drew. `source` and `other` are what came next, or None if that was enough.

    If the source does not repeat, `other` is another run of the source rather than the zip. `effects` are the source's,
    if they were compared.
    """

    agreed: tuple[Frame, ...]
    source: Sight | None = None
    other: Sight | None = None
    pictures: Pictures | None = None
    source_repeats: bool = True
    effects: Effects | None = None
    differences: tuple[Difference, ...] = ()
    coverage: Coverage | None = None
    opened: frozenset[str] = frozenset()


def compare(source: SourceGame, packed: Game, trial: Trial, on_frame: Callable[[Playback], None]) -> Comparison:
    """`on_frame` is given the zip while it holds each frame that the two agree on."""
    # Only the first run has probes, so that they could never get the zip blamed.
    plain = replace(source, outlines=())
    with (
        playing(source, trial.replay, trial.timeout, trial.data) as one,
        playing(packed, trial.replay, trial.timeout) as other,
    ):
        agreed, first, second = in_step(one, other, trial.frames, on_frame)
        # The step after the last frame is taken too, since a play that ends by quitting ends there.
        is_enough = len(agreed) == trial.frames and isinstance(first, Frame) and isinstance(second, Frame)
        result = Comparison(agreed) if is_enough else Comparison(agreed, first, second)
        result = replace(result, opened=one.opened.names())  # before the comparison reads any
        names: set[str] = set()
        effects: list[Effects] = []
        if are_comparable(first, second):
            for playback in one, other:
                playback.flush()
                names |= playback.log.written.names()
            effects = [effects_of(playback, first, names, trial) for playback in (one, other)]
        result = replace(result, effects=effects[0] if effects else None, coverage=one.coverage())
        if result.source == result.other and not (effects and differences(effects[0], effects[1])):
            return result

        again = rerun(plain, [*agreed, first], one, names, trial)
        if isinstance(again, Comparison):
            return again
        if isinstance(result.source, Frame) and isinstance(result.other, Frame) and result.source != result.other:
            result = replace(result, pictures=save_pair({"source": one, "zip": other}, len(agreed) + 1, trial.pictures))
    found = differences(effects[0], effects[1], again) if effects else []
    return replace(result, differences=with_file_frames(found, plain, packed, len(agreed) + 1, trial))


def in_step(
    one: Playback, other: Playback, frames: int, on_frame: Callable[[Playback], None]
) -> tuple[tuple[Frame, ...], Sight, Sight]:
    """Up to `frames` that both draw, and what each does next."""
    agreed: list[Frame] = []
    while True:
        first, second = one.next(), other.next()
        if first != second or isinstance(first, Ending) or len(agreed) == frames:
            return tuple(agreed), first, second
        agreed.append(first)
        on_frame(other)
        one.resume()
        other.resume()


def are_comparable(first: Sight, second: Sight) -> bool:
    """If only one run was cut short, that is the difference, and their effects would merely echo it."""
    if isinstance(first, Ending) and isinstance(second, Ending):
        return first.how is not How.HUNG and (first == second or {first.how, second.how} <= {How.QUIT, How.FAILED})
    return isinstance(first, Frame) and isinstance(second, Frame)


def effects_of(playback: Playback, last: Sight, names: set[str], trial: Trial) -> Effects:
    effects = playback.log.effects(names, trial.build_warnings)
    if isinstance(last, Ending) and last.how is How.CRASHED:  # Python's report of a fatal signal is among the errors
        return replace(effects, streams=effects.streams | {Stream.ERRORS: []})
    return effects


def rerun(
    source: Game, seen: list[Sight], original: Playback, names: set[str], trial: Trial
) -> Comparison | list[Effects]:
    """The effects of two more runs of the source, or else how its frames differ. One could agree by luck."""
    with playing(source, trial.replay, trial.timeout) as one, playing(source, trial.replay, trial.timeout) as other:
        for count, expected in enumerate(seen):
            if count:
                one.resume()
                other.resume()
            runs = [(one, one.next()), (other, other.next())]
            if count == len(seen) - 1:
                runs.append((original, expected))  # it still holds that frame
            if any(sight != expected for _, sight in runs):
                return disagreement(runs, expected, seen[:count], trial)
        one.flush()
        other.flush()
        return [effects_of(playback, seen[-1], names, trial) for playback in (one, other)]


def with_file_frames(
    found: list[Difference], source: Game, packed: Game, frames: int, trial: Trial
) -> tuple[Difference, ...]:
    """Files are compared at the end. If some differ, both run once more and are watched, to tell from which frame."""
    waiting = {each.subject: each for each in found if isinstance(each.subject, str) and each.source_repeats}
    dated: dict[Difference, int] = {}
    if waiting and frames > 1:
        with playing(source, trial.replay, trial.timeout) as one, playing(packed, trial.replay, trial.timeout) as other:
            for frame in range(1, frames + 1):
                one.next()
                other.next()
                first, second = (playback.log.written.files(set(waiting)) for playback in (one, other))
                for name, final in list(waiting.items()):
                    if final in in_file(name, first[name], second[name], []):
                        dated[waiting.pop(name)] = frame
                if not waiting:
                    break
                one.resume()
                other.resume()
    return tuple(replace(each, frame=dated.get(each, each.frame)) for each in found)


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
