"""What the report shows of a sound: its spectrogram, and something for the browser to play."""

import io
from base64 import b64encode
from dataclasses import dataclass

import soundfile

from py13k_compressor.sound.features import Sound
from py13k_compressor.sound.recording import Recording, as_wav
from py13k_compressor.sound.render import render
from py13k_compressor.sound.score import Score
from py13k_compressor.sound.spectrogram import picture

LONGEST_EXACT = 3  # seconds: a longer sound is compressed, to keep the page small
MP3_LEVEL = 0.6


@dataclass(frozen=True)
class Preview:
    """`picture` and `audio` are data URLs."""

    file: str
    bytes: int
    seconds: float
    about: str
    picture: str
    audio: str


def preview_of(file: str, sound: Sound, cost: int) -> Preview:
    about = "Effect"
    if isinstance(sound, Score):
        about = f"Song of {sound.note_count:,} notes"
    return recording_preview(file, Recording(render(sound).clip(-1, 1)), cost, about)


def recording_preview(file: str, recording: Recording, cost: int, about: str) -> Preview:
    spectrogram = data_url("image/png", picture(recording.mono()))
    return Preview(file, cost, recording.seconds, about, spectrogram, playable(recording))


def playable(recording: Recording) -> str:
    if recording.seconds <= LONGEST_EXACT:
        return data_url("audio/wav", as_wav(recording))
    stream = io.BytesIO()
    soundfile.write(stream, recording.samples, recording.rate, format="MP3", compression_level=MP3_LEVEL)
    return data_url("audio/mpeg", stream.getvalue())


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
