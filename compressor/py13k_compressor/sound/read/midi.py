"""Read a standard MIDI file into the notes that are played, with their pedals and volumes applied."""

import io
import struct
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from mido.midifiles.midifiles import read_byte, read_message

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.band import DRUM_CHANNEL
from py13k_compressor.sound.read.limits import check_notes

ADVICE = "Export or copy the song again."
USUAL_TEMPO = 500_000  # microseconds a beat
META, EXCLUSIVE = 0xFF, (0xF0, 0xF7)
END_OF_TRACK, TEMPO, TIME_SIGNATURE = 0x2F, 0x51, 0x58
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


def read_midi(data: bytes, file: str) -> Performance:
    start = data.find(b"MThd", 0, 256)  # Windows' RMI and MacBinary put a header of their own first
    if start < 0 or len(data) < start + 14:
        raise InputError(Origin(file), "this is not a MIDI file, or it is cut short in its header", ADVICE)
    kind, count, division = struct.unpack_from(">HHh", data, start + 8)
    if kind > 1 and count > 1:
        cause = f"this is MIDI of format {kind}, whose tracks are not played together"
        raise InputError(Origin(file), cause, "Export it as format 0 or 1.")
    # A negative division is in frames a second and ticks a frame. The usual tempo then holds throughout.
    ticks_per_beat = division if division >= 0 else -(division >> 8) * (division & 255) // 2
    if not ticks_per_beat:
        raise InputError(Origin(file), f"at byte {start + 12}, a beat is given no ticks", ADVICE)
    events = list(all_events(data, start, count, file))
    check_notes(sum(getattr(message, "type", "") == "note_on" and message.velocity > 0 for _, message in events), file)
    performance = perform(sorted(events, key=lambda event: event[0]), ticks_per_beat)
    return performance if division > 0 else replace(performance, tempos={0: USUAL_TEMPO})


def all_events(data: bytes, at: int, count: int, file: str) -> Iterator[tuple[int, Any]]:
    """Chunks of other kinds are passed over, as the standard asks, and so is whatever follows the last track."""
    for number in range(1, count + 1):
        while (end := at + 8 + int.from_bytes(data[at + 4 : at + 8])) < len(data) and data[at : at + 4] != b"MTrk":
            at = end
        if data[at : at + 4] != b"MTrk" or end > len(data):
            cause = f"the file ends at byte {len(data):,}, before the end of track {number} of {count}"
            raise InputError(Origin(file), f"{cause}: it is cut short, or damaged", ADVICE)
        stream = io.BytesIO(data[at + 8 : end])
        try:
            yield from timed(stream, end - at - 8)
        except (OSError, EOFError, ValueError) as error:
            cause = "its last event is cut short" if isinstance(error, EOFError) else str(error)
            place = f"at byte {at + 8 + stream.tell():,}, track {number}"
            raise InputError(Origin(file), f"{place} is damaged: {cause}", ADVICE) from None
        at = end


def timed(stream: io.BytesIO, size: int) -> Iterator[tuple[int, Any]]:
    """mido reads each event, but not the track, since real files have what it trips on there.

    It refuses an odd key signature and running status after a system exclusive message, and it loses the time before a
    meta event that it does not know.
    """
    tick = running = 0
    while stream.tell() < size:
        tick += variable_number(stream)
        status = read_byte(stream)
        if status in (META, *EXCLUSIVE):
            kind, length = read_byte(stream) if status == META else -1, variable_number(stream)
            if len(content := stream.read(length)) < length:
                raise EOFError
            yield tick, Meta(kind, content)
            if kind == END_OF_TRACK:
                return
        elif status >= 0x80:
            running = status if status < EXCLUSIVE[0] else running
            yield tick, read_message(stream, status, [], 0, clip=True)
        elif running:
            yield tick, read_message(stream, running, [status], 0, clip=True)
        else:
            raise ValueError("an event has no status")


def variable_number(stream: io.BytesIO) -> int:
    number = 0
    for _ in range(4):
        byte = read_byte(stream)
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return int(number)
    raise ValueError("a number has more than four bytes")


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
