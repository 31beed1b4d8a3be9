"""The rates at which one recording can be stored as Opus, for `--fit` and for advice."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath

from py13k_builder.assets.advice import file_settings
from py13k_builder.assets.frontier import LEAST_LOSS, frontier
from py13k_builder.assets.kind import Change
from py13k_builder.assets.recording import TABLE
from py13k_builder.assets.recording.load import LoadedRecording, encoded, fingerprint, floor_of
from py13k_builder.project.fit_file import SavedSettings
from py13k_builder.project.listing import pattern_for
from py13k_builder.project.project import Project
from py13k_builder.project.settings import as_toml
from py13k_builder.project.stages import Stages
from py13k_compressor.problems import InputError
from py13k_compressor.sound.recording import read_recording
from py13k_compressor.sound.spectrogram import Target

RATES = 64, 48, 32, 24, 16, 12, 8, 6  # kilobits a second
RATES_TO_ADVISE = 24, 16, 12, 6
LONGEST_TO_COMPARE = 60  # seconds
DECIBELS_PER_ERROR = 100
MOST_TO_ADVISE, MOST_NAMED = 40, 6
LONGEST_EFFECT = 2  # seconds, for advice
PLAYER_BYTES, EFFECT_BYTES = 600, 20  # with every feature
SONG_BYTES = 2000  # a tune of a minute or so, and its player


@dataclass(frozen=True)
class RecordingCandidate:
    """With no `kilobits`, it is the file itself. `distance` is from that, in decibels."""

    kilobits: int
    distance: float
    size: float

    def facts(self) -> dict[str, object]:
        return {"opus": self.kilobits or None, "distance": self.distance}

    def cells(self) -> dict[str, str]:
        return {"Opus": f"{self.kilobits} kb/s" if self.kilobits else "no", "Distance": f"{self.distance:.1f} dB"}


class RecordingCandidates:
    def __init__(self, name: str, recording: LoadedRecording, seconds: float, project: Project) -> None:
        self.name, self.recording, self.seconds, self.stages = name, recording, seconds, Stages(project.root)
        floor, own = floor_of(name, project.config), recording.kilobits
        self.rates = [rate for rate in RATES if floor <= rate and (not own or rate < own)]
        self.measured: list[RecordingCandidate] = []

    @cached_property
    def own(self) -> RecordingCandidate:
        if self.recording.kilobits:
            return self.at(self.recording.kilobits)
        return RecordingCandidate(0, 0, packed_size(self.recording.original))

    def content_at(self, kilobits: int) -> bytes:
        return self.stages.run(encoded, self.recording.original, self.name, kilobits)

    def at(self, kilobits: int) -> RecordingCandidate:
        content = self.content_at(kilobits)
        apart = self.stages.run(distance, self.recording.original, content, self.name)
        return RecordingCandidate(kilobits, apart, packed_size(content))

    def explore(self, most_loss: float) -> None:
        """A lower rate loses more, so the first that loses too much is the last."""
        while self.rates[len(self.measured) :] and self.loss([self.own, *self.measured][-1]) <= most_loss:
            self.measured.append(self.at(self.rates[len(self.measured)]))

    def options(self) -> list[RecordingCandidate]:
        return frontier(self.own, self.measured, self.loss)

    def loss(self, option: RecordingCandidate) -> float:
        """On the models' scale: a decibel is as one part in a hundred of a model's size."""
        added = (option.distance**2 - self.own.distance**2) / DECIBELS_PER_ERROR**2
        return 0 if option is self.own else max(added, LEAST_LOSS)

    def choice(self, option: RecordingCandidate) -> SavedSettings:
        error = min(round(option.distance / DECIBELS_PER_ERROR, 3), 1)
        made_for = fingerprint(self.recording.original, self.recording.kilobits)
        return SavedSettings({"opus": option.kilobits}, error, made_for)


def packed_size(content: bytes) -> int:
    """Packed alone. It ranks choices; only a build gives a size."""
    return len(zlib.compress(content, 6, -zlib.MAX_WBITS))


def distance(original: bytes, content: bytes, name: str) -> float:
    before, after = (
        read_recording(each, name, LONGEST_TO_COMPARE, may_cut=True).mono() for each in (original, content)
    )
    return round(Target(before).distance(after), 1)


def seconds_of(content: bytes, name: str) -> float | None:
    with suppress(InputError):
        return read_recording(content, name).seconds
    return None


def candidates_of(project: Project, recordings: Mapping[str, LoadedRecording]) -> dict[str, RecordingCandidates]:
    return {
        name: RecordingCandidates(name, recording, seconds, project)
        for name, recording in recordings.items()
        if recording.can_be_opus and (seconds := Stages(project.root).run(seconds_of, recording.original, name))
    }


def changes(project: Project, recordings: Mapping[str, LoadedRecording], excess: int) -> Iterator[Change]:
    dearest = sorted(recordings, key=lambda name: -len(recordings[name].content))[:MOST_TO_ADVISE]
    found = candidates_of(project, {name: recordings[name] for name in dearest})
    if tunes := [name for name in dearest if recordings[name].is_music and len(recordings[name].content) > SONG_BYTES]:
        yield as_songs(tunes)
    # While the music alone is over the budget, no rate is enough, and the lowest would be advised for nothing.
    if sum(len(recordings[name].content) for name in tunes if name not in found) <= project.budget:
        yield from opus_setting(found, list(recordings), excess)
    if short := [name for name, each in found.items() if each.seconds <= LONGEST_EFFECT]:
        yield as_effects(short)


def opus_setting(found: Mapping[str, RecordingCandidates], every: list[str], excess: int) -> Iterator[Change]:
    """From the highest rate that is estimated to be enough, or else the lowest that saves anything, downwards."""
    change = None
    for rate in sorted(RATES_TO_ADVISE):
        savings = {
            n: each.own.size - packed_size(each.content_at(rate)) for n, each in found.items() if rate in each.rates
        }
        names = sorted((name for name in savings if savings[name] > 0), key=lambda name: -savings[name])
        patterns = patterns_for(names, every)[:MOST_NAMED]
        if change and sum(savings[name] for name in names if name in patterns or wildcard(name) in patterns) < excess:
            break
        if names:
            advice = f"Under [tool.py13k.{TABLE}], set `opus = {rate}` for {', '.join(map(as_toml, patterns))}"
            change = replace(file_settings(advice, TABLE, {each: {"opus": rate} for each in patterns}), stronger=change)
    yield from filter(None, [change])


def wildcard(name: str) -> str:
    return str(PurePosixPath(name).with_stem("*"))


def patterns_for(names: list[str], every: list[str]) -> list[str]:
    """A wildcard, where it stands for several of these and for no other."""

    def pattern(name: str) -> str:
        matched = {each for each in every if fnmatchcase(each, wildcard(name))}
        return wildcard(name) if len(matched) > 1 and name in matched and matched <= set(names) else name

    return list(dict.fromkeys(map(pattern, names)))


def as_effects(names: list[str]) -> Change:
    allowed = PLAYER_BYTES + EFFECT_BYTES * len(names)
    advice = f"If `py13k sound match` comes near enough to {listed(names)}, use `sfx()`"
    effect = as_toml(str(PurePosixPath(names[0]).with_suffix(".zzfx")))
    steps = (
        f"Run `py13k sound match FILE` for each of {', '.join(names)}.",
        f"Replace each `pygame.mixer.Sound(...)` with a call like `sfx({effect})`, after `from py13k import sfx`.",
    )
    return in_place_of(names, advice, allowed, steps)


def as_songs(names: list[str]) -> Change:
    advice = f"No recording of a tune is small. If you have {listed(names)} as MIDI or ZzFXM, use `song()`"
    tune = as_toml(str(PurePosixPath(names[0]).with_suffix(".mid")))
    steps = (
        f"Replace `pygame.mixer.music.load(...)` with `tune = song({tune})`, after `from py13k import song`.",
        "It is a `pygame.mixer.Sound`, so call `tune.play(-1)`, `tune.set_volume()` and `tune.stop()`.",
    )
    return in_place_of(names, advice, SONG_BYTES * len(names), steps)


def listed(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")


def in_place_of(names: list[str], advice: str, allowed: int, steps: tuple[str, ...]) -> Change:
    """A trial cannot change the game's code, so it leaves the files out, and allows for what takes their place."""

    def apply(project: Project) -> Project:
        return project.with_setting("exclude", [*(project.config.items("exclude") or ()), *map(pattern_for, names)])

    return Change(f"{advice} (allowing {allowed:,} bytes for that)", apply, allowed, steps)
