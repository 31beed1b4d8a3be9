"""A song, as notes on a grid of steps. MIDI files and ZzFXM songs both become one."""

from dataclasses import dataclass
from typing import NamedTuple

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.shipped.units import RATE, TENTHS

LONGEST_SONG = 600  # seconds
MOST_NOTES = 50_000
MOST_SOUNDING = 12_000  # seconds, of all notes together
MOST_SYNTHESISED = 600  # seconds, of each effect once for each of its pitches
MIDDLE_C = 60  # the pitch at which an effect has its own frequency


class Tone(NamedTuple):
    """A sine whose phase is modulated by its overtone `ratio`. Each 16 cycles, it keeps `decay` of its amplitude."""

    volume: float
    ratio: int
    brightness: float
    decay: float


Instrument = Effect | Tone


class Note(NamedTuple):
    """`start` and `length` are in steps, and `level` is a percentage of the amplitude.

    A note whose level changes is several. Each will `skip` the steps of those before it, and all but the last are tied.
    """

    start: int
    pitch: int
    length: int
    level: int
    skip: int = 0
    is_tied: bool = False


@dataclass(frozen=True)
class Track:
    """`pan` is from -1, on the left, to 1."""

    instrument: Instrument
    pan: float
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Score:
    """Each of `tempos` is a number of steps, and their size."""

    tempos: tuple[tuple[int, int], ...]
    tracks: tuple[Track, ...]

    @property
    def steps(self) -> int:
        return sum(count for count, _ in self.tempos)

    @property
    def seconds(self) -> float:
        return sum(count * size for count, size in self.tempos) / TENTHS / RATE

    @property
    def channels(self) -> int:
        return 2 if any(track.pan for track in self.tracks) else 1

    @property
    def note_count(self) -> int:
        return sum(len(track.notes) for track in self.tracks)

    def times(self) -> list[int]:
        """The sample at which each step starts, and then the end."""
        tenths = [0]
        for count, size in self.tempos:
            tenths += range(tenths[-1] + size, tenths[-1] + size * count + 1, size)
        return [each // TENTHS for each in tenths]

    def sounding_seconds(self) -> float:
        times = self.times()
        notes = (note for track in self.tracks for note in track.notes)
        return sum(times[note.start + note.length] - times[note.start] for note in notes) / RATE

    def synthesised_seconds(self) -> float:
        played = {(track.instrument, note.pitch) for track in self.tracks for note in track.notes}
        return sum(instrument.samples for instrument, _ in played if isinstance(instrument, Effect)) / RATE
