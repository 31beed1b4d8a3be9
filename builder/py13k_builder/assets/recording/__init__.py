"""Recordings that pygame plays. They ship as they are, unless the settings or `--fit` ask for Opus."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.data_kind import DataKind, Recoded
from py13k_builder.assets.kind import Candidates, Change, Loaded
from py13k_builder.assets.readings import Reader
from py13k_compressor.problems import InputError, Origin, Problem

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.assets.recording.load import LoadedRecording
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_builder.scan.slots import Request
    from py13k_compressor.python.program import Program

    Values = Mapping[str, LoadedRecording]

TABLE, LOSSES = "recordings", ("opus",)
OPUS_RATE = 48000


class Recordings(DataKind["LoadedRecording"]):
    name, heading, colour = "recording", "Recordings", "#a98bf0"
    is_lossy = True
    shrinks_unasked = False
    endings = ".wav", ".ogg", ".opus", ".flac", ".mp3", ".aif", ".aiff"
    readers, table, losses = (Reader.SOUND, Reader.MUSIC), TABLE, LOSSES
    loaders = "mixer.Sound", "mixer.music.load", "mixer.music.queue"

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[LoadedRecording]:
        from py13k_builder.assets.recording.load import load_recording

        return load_recording(request, files, config, fit or {})

    def recode(
        self, assets: Values, folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[LoadedRecording]:
        found = {}
        for name, recording in assets.items():
            as_music = [each for each in folder.readings[name] if each.reader is Reader.MUSIC]
            as_music = [] if name.lower().endswith(".opus") else as_music
            is_sound = any(each.reader is Reader.SOUND for each in folder.readings[name])
            # A path that could be any file's is taken to be music's only if nothing else plays this one.
            as_music = [each for each in as_music if each.is_sure or not is_sound]
            if recording.kilobits and as_music:
                raise streamed(name, min(each.origin or Origin(name) for each in as_music))
            is_free = not folder.onlookers(name) and not is_streamed(name, folder)
            is_music = not is_sound and any(each.reader is Reader.MUSIC for each in folder.readings[name])
            found[name] = replace(recording, can_be_opus=is_free, is_music=is_music)
        files = {name: recording.content for name, recording in assets.items() if recording.kilobits}
        return Recoded(found, files, notes=tuple(resampling_note(files, program)))

    def folder_notes(self, folder: GameFolder) -> Iterable[Problem]:
        for name in sorted(name for name in folder.files if name.lower().endswith((".mid", ".midi"))):
            if origins := [r.origin or Origin(name) for r in folder.readings[name] if r.reader is Reader.MUSIC]:
                cause = f"`pygame.mixer.music` fails on {name} for a player with no MIDI instruments, as on most Linux"
                call = f"song({json.dumps(name, ensure_ascii=False)})"
                advice = f"`{call}`, after `from py13k import song`, gives a `pygame.mixer.Sound` that plays anywhere."
                yield Problem(min(origins), cause, advice)
                return

    def remarks(self, assets: Values, project: Project) -> Iterable[str]:
        if count := sum(bool(recording.kilobits) for recording in assets.values()):
            which = "1 recording is" if count == 1 else f"{count:,} recordings are"
            yield f"{which} stored as Opus, as the settings or --fit ask. `py13k run` plays the same."

    def suggestions(self, assets: Values, project: Project, excess: int) -> Iterable[Change]:
        if assets:
            from py13k_builder.assets.recording.candidates import changes

            yield from changes(project, assets, excess)

    def candidates(self, assets: Values, project: Project) -> Mapping[str, Candidates]:
        if not assets:
            return {}
        from py13k_builder.assets.recording.candidates import candidates_of

        return candidates_of(project, assets)

    def previews(self, assets: Values, costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        if not costs:
            return ()
        from py13k_builder.assets.recording.preview import previews_of

        return list(previews_of(assets, costs))


def resampling_note(stored: Collection[str], program: Program) -> Iterator[Problem]:
    """SDL resamples Opus a block at a time, and drops part of a sample between blocks."""
    from py13k_compressor.python.program import walk

    if stored and not any(getattr(node, "value", None) == OPUS_RATE for node in walk(*program.trees)):
        cause = f"Opus is at {OPUS_RATE:,} Hz, and at any other rate pygame plays it with faint clicks, and 0.1% short"
        yield Problem(Origin(min(stored)), cause, f"Call `pygame.mixer.pre_init({OPUS_RATE})` before `pygame.init()`.")


def is_streamed(name: str, folder: GameFolder) -> bool:
    """Whether it could go to `pygame.mixer.music`, which would take it by its ending for something else than Opus."""
    return not name.lower().endswith(".opus") and any(each.reader is Reader.MUSIC for each in folder.readings[name])


def streamed(name: str, origin: Origin) -> InputError:
    cause = f"{name} is to be stored as Opus, but `pygame.mixer.music` goes by a file's ending, and would fail on it"
    advice = "Play it with `pygame.mixer.Sound`, give it the ending .opus, or leave it out of [tool.py13k.recordings]."
    return InputError(origin, cause, advice)


KIND = Recordings()
