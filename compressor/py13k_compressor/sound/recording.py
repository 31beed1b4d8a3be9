"""Sound files, through libsndfile."""

import io
import math
from dataclasses import dataclass

import numpy as np
import soundfile

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.shipped.units import RATE

LONGEST_RECORDING = 600  # seconds
MOST_SAMPLES = 2 * 48_000 * LONGEST_RECORDING
RATES = range(1000, 384_001)
SIGNATURE = "Made by py13k"
ADVICE = "Export it again, as WAV, FLAC, Ogg or MP3."


@dataclass(frozen=True, eq=False)
class Recording:
    """`samples` is of shape (frames, channels), from -1 to 1."""

    samples: np.ndarray
    rate: int = RATE

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def mono(self) -> np.ndarray:
        """At the synthesiser's rate."""
        return resampled(self.samples.mean(1, keepdims=True), self.rate, RATE)[:, 0]


def read_recording(data: bytes, file: str, longest: float = LONGEST_RECORDING, *, may_cut: bool = False) -> Recording:
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as source:
            if source.samplerate not in RATES:
                cause = f"its rate is {source.samplerate:,} Hz, and must be from {RATES[0]:,} to {RATES[-1]:,}"
                raise InputError(Origin(file), cause, ADVICE)
            most = min(int(longest * source.samplerate), MOST_SAMPLES // source.channels)
            samples, rate = source.read(most + 1, "float32", always_2d=True), source.samplerate
    except soundfile.SoundFileError:  # whose own text may blame a file that is missing, or a pipe
        raise InputError(Origin(file), "it is damaged, cut short, or is not a recording", ADVICE) from None
    if len(samples) > most and not may_cut:
        raise InputError(Origin(file), f"it lasts more than {most / rate:,.0f} s, which is the limit", "Shorten it.")
    if not len(samples) or not np.isfinite(samples).all():
        raise InputError(Origin(file), "it has no samples, or some that are not numbers", ADVICE)
    return Recording(samples[:most].clip(-1, 1), rate)


def resampled(samples: np.ndarray, rate: int, wanted: int) -> np.ndarray:
    """Through the spectrum, with silence after it so that the end does not ring into the start."""
    if rate == wanted:
        return samples
    whole = rate // math.gcd(rate, wanted)
    padded = min(n * whole << ((len(samples) + rate // 20) // (n * whole)).bit_length() for n in (1, 3, 5))
    changed = np.empty((max(round(len(samples) * wanted / rate), 1), samples.shape[1]), "f")
    for channel, column in enumerate(samples.T):
        spectrum = np.fft.rfft(column.astype("f"), padded)
        changed[:, channel] = np.fft.irfft(spectrum, padded * wanted // rate)[: len(changed)] * (wanted / rate)
    return changed


def as_wav(recording: Recording) -> bytes:
    """Of 16 bits, and signed, so that it can be told from a user's own."""
    stream, channels = io.BytesIO(), recording.samples.shape[1]
    with soundfile.SoundFile(stream, "w", recording.rate, channels, "PCM_16", format="WAV") as sink:
        sink.comment = SIGNATURE
        sink.write(np.rint(recording.samples * 32768).clip(-32768, 32767).astype("i2"))
    return stream.getvalue()
