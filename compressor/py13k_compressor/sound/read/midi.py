"""Read a standard MIDI file."""

import io
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mido.midifiles.midifiles import read_byte, read_message

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.performance import SYSTEM_EXCLUSIVE, Meta, Performance, perform
from py13k_compressor.sound.read.limits import check_notes

ADVICE = "Export or copy the song again."
META, EXCLUSIVE, END_OF_TRACK = 0xFF, (0xF0, 0xF7), 0x2F
DROP_FRAME, DROP_FRAME_RATE = 29, 30_000 / 1001


def read_midi(data: bytes, file: str) -> Performance:
    start = data.find(b"MThd", 0, 256)  # Windows' RMI and MacBinary put a header of their own first
    if start < 0 or len(data) < start + 14:
        raise InputError(Origin(file), "this is not a MIDI file, or it is cut short in its header", ADVICE)
    kind, count, division = struct.unpack_from(">HHh", data, start + 8)
    if kind > 1 and count > 1:
        cause = f"this is MIDI of format {kind}, whose tracks are not played together"
        raise InputError(Origin(file), cause, "Export it as format 0 or 1.")
    ticks_per_beat = division if division >= 0 else round(ticks_per_second(division) / 2)
    if not ticks_per_beat:
        raise InputError(Origin(file), f"at byte {start + 12}, a beat is given no ticks", ADVICE)
    events = list(all_events(data, start, count, file))
    check_notes(sum(getattr(message, "type", "") == "note_on" and message.velocity > 0 for _, message in events), file)
    performance = perform(sorted(events, key=lambda event: event[0]), ticks_per_beat)
    if division > 0:
        return performance
    return replace(performance, tempos={0: round(1e6 * ticks_per_beat / ticks_per_second(division))})


def ticks_per_second(division: int) -> float:
    """A negative division has frames a second and ticks a frame. No tempo then counts."""
    frames, ticks = -(division >> 8), division & 255
    return (DROP_FRAME_RATE if frames == DROP_FRAME else frames) * ticks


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
            kind, length = read_byte(stream) if status == META else SYSTEM_EXCLUSIVE, variable_number(stream)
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
