"""Play MIDI events into notes, with their pedals, volumes and bends applied."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from py13k_compressor.sound.percussion import DRUM_CHANNEL, drum_banks, part_mode

USUAL_TEMPO = 500_000  # microseconds a beat
TEMPO, TIME_SIGNATURE, SYSTEM_EXCLUSIVE = 0x51, 0x58, 0xF0
DATA_ENTRY, VOLUME, EXPRESSION, PEDAL, PARAMETER_LOW, PARAMETER_HIGH, RESET = 6, 7, 11, 64, 100, 101, 121
BANK, OTHER_PARAMETER, ALL_SOUND_OFF = 0, (98, 99), 120
ALL_NOTES_OFF = range(123, 128)  # a change of mode is one too
NO_PARAMETER = {PARAMETER_LOW: 127, PARAMETER_HIGH: 127}
BEND_RANGE, COARSE_TUNING = (0, 0), (0, 2)  # registered parameters
MOST_BEND, IN_TUNE = 8192, 64


class Meta(NamedTuple):
    kind: int
    data: bytes


@dataclass
class Played:
    """`channel` and `program` count from 1, and times are in ticks. `gain` is an amplitude."""

    channel: int
    program: int
    is_drum: bool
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

    def __init__(self, number: int, notes: list[Played], banks: dict[int, bool]) -> None:
        self.number, self.notes, self.banks = number, notes, banks
        self.program, self.bend = 1, 0
        self.is_drum_part = self.is_drum = number == DRUM_CHANNEL
        self.controls = {BANK: 0, VOLUME: 100, EXPRESSION: 127, PEDAL: 0} | NO_PARAMETER
        self.parameters = {BEND_RANGE: 2, COARSE_TUNING: IN_TUNE}
        self.keys: dict[int, deque[Played]] = defaultdict(deque)
        self.pedalled: dict[int, Played] = {}
        self.swells: list[tuple[int, float]] = [(0, self.loudness)]
        self.shifts = [(0, 0)]

    @property
    def loudness(self) -> float:
        return self.controls[VOLUME] * self.controls[EXPRESSION] / 127**2

    @property
    def semitones(self) -> int:
        return round(self.bend / MOST_BEND * self.parameters[BEND_RANGE]) + self.parameters[COARSE_TUNING] - IN_TUNE

    def take(self, tick: int, message: Any) -> None:
        if message.type == "note_on" and message.velocity:
            self.press(tick, message.note, message.velocity)
        elif message.type in ("note_on", "note_off") and self.keys.get(message.note):
            self.lift(tick, message.note)
        elif message.type == "program_change":
            self.program = message.program + 1
            self.is_drum = self.banks.get(self.controls[BANK], self.is_drum_part)
        elif message.type == "pitchwheel":
            self.bend = message.pitch
        elif message.type == "control_change":
            self.control(tick, message.control, message.value)
        if self.semitones != self.shifts[-1][1]:
            self.shifts.append((tick, self.semitones))

    def press(self, tick: int, key: int, velocity: int) -> None:
        if key in self.pedalled:
            self.pedalled.pop(key).end = tick
        self.notes.append(Played(self.number, self.program, self.is_drum, key, velocity, tick))
        self.keys[key].append(self.notes[-1])

    def lift(self, tick: int, key: int) -> None:
        note = self.keys[key].popleft()
        note.end = tick
        if self.controls[PEDAL] >= 64 and not self.keys[key]:
            self.pedalled[key] = note
        if not self.keys[key]:
            del self.keys[key]

    def lift_all(self, tick: int) -> None:
        for key in [key for key, held in self.keys.items() for _ in held]:
            self.lift(tick, key)

    def control(self, tick: int, control: int, value: int) -> None:
        self.controls[control] = value
        if control == RESET:
            self.controls |= {EXPRESSION: 127, PEDAL: 0} | NO_PARAMETER
            self.bend = 0
        elif control in OTHER_PARAMETER:
            self.controls[PARAMETER_LOW] = 127
        elif control == DATA_ENTRY:
            self.parameters[self.controls[PARAMETER_HIGH], self.controls[PARAMETER_LOW]] = value
        elif control == ALL_SOUND_OFF:
            self.silence(tick)
        elif control in ALL_NOTES_OFF:
            self.lift_all(tick)
        if self.controls[PEDAL] < 64:
            self.release_pedal(tick)
        if self.loudness != self.swells[-1][1]:
            self.swells.append((tick, self.loudness))

    def release_pedal(self, tick: int) -> None:
        while self.pedalled:
            self.pedalled.popitem()[1].end = tick

    def silence(self, tick: int) -> None:
        self.lift_all(tick)
        self.release_pedal(tick)


def perform(events: list[tuple[int, Any]], ticks_per_beat: int) -> Performance:
    """A note that is never released lasts to the end."""
    performance = Performance(ticks_per_beat, bars={0: ticks_per_beat}, end=events[-1][0] if events else 0)
    banks = drum_banks(each.data for _, each in events if isinstance(each, Meta) and each.kind == SYSTEM_EXCLUSIVE)
    channels = [Channel(number, performance.notes, banks) for number in range(1, 17)]
    for tick, message in events:
        if not isinstance(message, Meta):
            if hasattr(message, "channel"):
                channels[message.channel].take(tick, message)
        elif message.kind == SYSTEM_EXCLUSIVE and (mode := part_mode(message.data)):
            part = channels[mode[0] - 1]
            part.is_drum_part = part.is_drum = mode[1]
        elif message.kind == TEMPO and any(message.data[:3]):
            performance.tempos[tick] = int.from_bytes(message.data[:3])
        elif message.kind == TIME_SIGNATURE and message.data[1:] and message.data[0] and message.data[1] < 7:
            performance.bars[tick] = message.data[0] * 4 * ticks_per_beat / 2 ** message.data[1]
    for channel in channels:
        channel.silence(performance.end)
        if notes := [note for note in performance.notes if note.channel == channel.number]:
            set_gains(notes, channel.swells)
            set_pitches(notes, channel.shifts)
    return performance


def set_gains(notes: list[Played], swells: list[tuple[int, float]]) -> None:
    """A note keeps one level, so one that fades in takes its loudest. Amplitudes are squares, as in General MIDI."""
    ticks, loudness = np.array(swells).T
    for note in notes:
        first, last = np.searchsorted(ticks, [note.start, max(note.start, note.end - 1)], "right")
        note.gain = (note.velocity / 127 * float(loudness[first - 1 : last].max())) ** 2


def set_pitches(notes: list[Played], shifts: list[tuple[int, int]]) -> None:
    """A note keeps one pitch. It takes the one that it holds longest, since many slide in from another."""
    spans = np.array([(note.start, max(note.end, note.start + 1)) for note in notes])
    ticks, semitones = np.array(shifts).T
    ticks, choices = np.append(ticks, ticks[-1] + spans.max()), np.unique(semitones)
    totals = (np.append(0, np.cumsum(np.diff(ticks) * (semitones == each))) for each in choices)
    held = [np.diff(np.interp(spans, ticks, total))[:, 0] for total in totals]
    for note, shift in zip(notes, choices[np.argmax(held, 0)].tolist(), strict=True):
        if not note.is_drum:
            note.pitch = min(max(note.pitch + shift, 0), 127)
