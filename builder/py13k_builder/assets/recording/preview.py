"""Recordings as they ship, for the report."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from py13k_builder.assets.audio_preview import AudioPreview, audio_preview
from py13k_builder.assets.recording.load import LoadedRecording
from py13k_compressor.problems import InputError
from py13k_compressor.sound.recording import read_recording

MOST_SHOWN = 60
LONGEST_SHOWN = 20  # seconds


def previews_of(recordings: Mapping[str, LoadedRecording], costs: Mapping[str, int]) -> Iterator[AudioPreview]:
    for name in sorted(costs, key=lambda name: -costs[name])[:MOST_SHOWN]:
        with suppress(InputError):  # it ships as it is, and pygame may make more of it
            heard = read_recording(recordings[name].content, name, LONGEST_SHOWN, may_cut=True)
            about = f"Opus at {kilobits} kb/s" if (kilobits := recordings[name].kilobits) else "As recorded"
            yield audio_preview(
                name, heard, costs[name], f"{about}, the start" if heard.seconds >= LONGEST_SHOWN else about
            )
