"""Play MIDI events into notes, with their pedals, volumes and bends applied."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from py13k_compressor.sound.band import DRUM_CHANNEL

USUAL_TEMPO = 500_000  # microseconds a beat
TEMPO, TIME_SIGNATURE = 0x51, 0x58
DATA_ENTRY, VOLUME, EXPRESSION, PEDAL, PARAMETER_LOW, PARAMETER_HIGH, RESET = 6, 7, 11, 64, 100, 101, 121
OTHER_PARAMETER, ALL_OFF = (98, 99), (120, 123)
MOST_BEND = 8192


class Meta(NamedTuple):
    kind: int
    data: bytes


@dataclass
class Played:
    """`channel` and `program` count from 1, and times are in ticks. `gain` is an amplitude."""

    channel: int
    program: int
    pitch: int
    velocity: int
    start: int
    end: int = 0
    gain: float = 0


@dataclass
class Performance:
    """From each tick on, `tempos` has the microseconds a beat, and `bars` the ticks a bar: at first, a beat's."""

    ticks_per_beat: int
    notes: list[Played] = field(default_factory=list)
    tempos: dict[int, int] = field(default_factory=lambda: {0: USUAL_TEMPO})
    bars: dict[int, float] = field(default_factory=dict)
    end: int = 0


class Channel:
    """`keys` has the notes that are held down, oldest first, and `pedalled` those that only the pedal holds."""

    def __init__(self, number: int, notes: list[Played]) -> None:
        self.number, self.notes = number, notes
        self.program, self.bend, self.bend_range = 1, 0, 2
        self.controls = {VOLUME: 100, EXPRESSION: 127, PEDAL: 0, PARAMETER_LOW: 127, PARAMETER_HIGH: 127}
        self.keys: dict[int, deque[Played]] = defaultdict(deque)
        self.pedalled: dict[int, Played] = {}
        self.swells: list[tuple[int, float]] = [(0, self.loudness)]

    @property
    def loudness(self) -> float:
        return self.controls[VOLUME] * self.controls[EXPRESSION] / 127**2

    def take(self, tick: int, message: Any) -> None:
        if message.type == "note_on" and message.velocity:
            self.press(tick, message.note, message.velocity)
        elif message.type in ("note_on", "note_off") and self.keys.get(message.note):
            self.lift(tick, message.note)
        elif message.type == "program_change":
            self.program = message.program + 1
        elif message.type == "pitchwheel":
            self.bend = message.pitch
        elif message.type == "control_change":
            self.control(tick, message.control, message.value)

    def press(self, tick: int, key: int, velocity: int) -> None:
        if key in self.pedalled:
            self.pedalled.pop(key).end = tick
        bend = 0 if self.number == DRUM_CHANNEL else round(self.bend / MOST_BEND * self.bend_range)
        self.notes.append(Played(self.number, self.program, min(max(key + bend, 0), 127), velocity, tick))
        self.keys[key].append(self.notes[-1])

    def lift(self, tick: int, key: int) -> None:
        note = self.keys[key].popleft()
        note.end = tick
        if self.controls[PEDAL] >= 64 and not self.keys[key]:
            self.pedalled[key] = note
        if not self.keys[key]:
            del self.keys[key]

    def control(self, tick: int, control: int, value: int) -> None:
        self.controls[control] = value
        if control == RESET:
            self.controls |= {EXPRESSION: 127, PEDAL: 0}
            self.bend = 0
        elif control in OTHER_PARAMETER:
            self.controls[PARAMETER_LOW] = 127
        elif control == DATA_ENTRY and self.controls[PARAMETER_LOW] == self.controls[PARAMETER_HIGH] == 0:
            self.bend_range = value
        elif control in ALL_OFF:
            self.silence(tick)
        if self.controls[PEDAL] < 64:
            self.release_pedal(tick)
        if self.loudness != self.swells[-1][1]:
            self.swells.append((tick, self.loudness))

    def release_pedal(self, tick: int) -> None:
        while self.pedalled:
            self.pedalled.popitem()[1].end = tick

    def silence(self, tick: int) -> None:
        self.release_pedal(tick)
        while self.keys:
            for note in self.keys.popitem()[1]:
                note.end = tick


def perform(events: list[tuple[int, Any]], ticks_per_beat: int) -> Performance:
    """A note that is never released lasts to the end."""
    performance = Performance(ticks_per_beat, bars={0: ticks_per_beat}, end=events[-1][0] if events else 0)
    channels = [Channel(number, performance.notes) for number in range(1, 17)]
    for tick, message in events:
        if not isinstance(message, Meta):
            if hasattr(message, "channel"):
                channels[message.channel].take(tick, message)
        elif message.kind == TEMPO and any(message.data[:3]):
            performance.tempos[tick] = int.from_bytes(message.data[:3])
        elif message.kind == TIME_SIGNATURE and message.data[1:] and message.data[0] and message.data[1] < 7:
            performance.bars[tick] = message.data[0] * 4 * ticks_per_beat / 2 ** message.data[1]
    for channel in channels:
        channel.silence(performance.end)
        set_gains([note for note in performance.notes if note.channel == channel.number], channel.swells)
    return performance


def set_gains(notes: list[Played], swells: list[tuple[int, float]]) -> None:
    """A note keeps one level, so one that fades in takes its loudest. Amplitudes are squares, as in General MIDI."""
    ticks, loudness = np.array(swells).T
    for note in notes:
        first, last = np.searchsorted(ticks, [note.start, max(note.start, note.end - 1)], "right")
        note.gain = (note.velocity / 127 * float(loudness[first - 1 : last].max())) ** 2
