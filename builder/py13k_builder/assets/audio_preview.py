"""What the report shows of anything that is heard: its spectrogram, and something for the browser to play."""

import io
from dataclasses import dataclass

import soundfile

from py13k_builder.assets.data_url import bytes_url
from py13k_compressor.sound.recording import Recording, as_wav
from py13k_compressor.sound.shipped.units import RATE
from py13k_compressor.sound.spectrogram import picture

LONGEST_EXACT = 3  # seconds: a longer sound is compressed, to keep the page small
MP3_LEVEL = 0.6


@dataclass(frozen=True)
class AudioPreview:
    """`picture` and `audio` are data URLs."""

    file: str
    bytes: int
    seconds: float
    about: str
    picture: str
    audio: str


def audio_preview(file: str, recording: Recording, cost: int, about: str) -> AudioPreview:
    mono = recording.mono()
    is_usual = recording.rate == RATE and recording.samples.shape[1] <= 2
    audio = playable(recording if is_usual else Recording(mono[:, None]))
    return AudioPreview(file, cost, recording.seconds, about, bytes_url("image/png", picture(mono)), audio)


def playable(recording: Recording) -> str:
    if recording.seconds <= LONGEST_EXACT:
        return bytes_url("audio/wav", as_wav(recording))
    stream = io.BytesIO()
    soundfile.write(stream, recording.samples.clip(-1, 1), RATE, format="MP3", compression_level=MP3_LEVEL)
    return bytes_url("audio/mpeg", stream.getvalue())
