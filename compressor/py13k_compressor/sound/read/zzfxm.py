"""Read a song of Keith Clark's ZzFXM: `[instruments, patterns, sequence, bpm]`.

A pattern is a list of channels, and a channel is `[instrument, pan, *rows]`. A row's whole part starts a note, or stops
one if it is negative, and its fraction is an attenuation.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from py13k_compressor.sound.effect import PARAMETERS, Effect
from py13k_compressor.sound.read.limits import check_length
from py13k_compressor.sound.read.literal import Array, Literal
from py13k_compressor.sound.read.zzfx import effect_of
from py13k_compressor.sound.score import MIDDLE_C, Note, Score, Track
from py13k_compressor.sound.shipped.units import FADE, FULL_LEVEL, RATE, TENTHS

ADVICE = "Save the song from ZzFXM's tracker again."
USUAL_BPM, BPMS = 125, (1, 3000)
OWN_PITCH, HIGHEST_NOTE = 12, 120  # the first plays an instrument at its own frequency
WIDEST_PAN = 100  # past 1, one side is turned over. Real songs do that
MOST_ROWS = 400_000  # of all channels, as the sequence plays them


@dataclass(frozen=True)
class Channel:
    instrument: int = 0
    pan: float = 0
    rows: tuple[float, ...] = (0,)


@dataclass(frozen=True)
class Voice:
    """What a channel is playing. It has been through `skip` rows of it."""

    instrument: int = 0
    note: int = 0
    pan: float = 0
    level: int = 0
    skip: int = 0


def read_zzfxm(text: str, file: str) -> Score:
    literal = Literal(text, file, ADVICE)
    song = literal.array
    if len(song.items) < 3:
        raise literal.error(song.at, "a song needs instruments, patterns and a sequence")
    instruments, pattern_list, order = lists_in(literal, replace(song, items=song.items[:3]), "a list")
    arrays = lists_in(literal, instruments, "an instrument")
    # Only today's ZzFX has a filter, so a song with one cannot be the tracker's.
    is_trackers = not any(any(array.items[len(PARAMETERS) - 1 :]) for array in arrays)
    effects = [effect_of(literal, array, is_trackers=is_trackers) for array in arrays]
    patterns = [
        [read_channel(literal, channel, len(effects)) for channel in lists_in(literal, pattern, "a channel")]
        for pattern in lists_in(literal, pattern_list, "a pattern")
    ]
    sequence = read_sequence(literal, order, patterns)
    row_samples = int(RATE / read_bpm(literal) * 60) // 4

    tracks: dict[tuple[int, float], list[Note]] = defaultdict(list)
    steps = 0
    for number in range(max(map(len, sequence))):
        rows = list(played_rows(sequence, number))
        steps = max(steps, *(step + 1 for step, _, _ in rows))
        for voice, note in joined(rows):
            if note.skip * row_samples < effects[voice.instrument].samples:
                tracks[voice.instrument, voice.pan].append(note)
    check_length(steps * row_samples / RATE, file)
    made = (track(effects[instrument], pan, notes, row_samples, steps) for (instrument, pan), notes in tracks.items())
    return Score(((steps, row_samples * TENTHS),), tuple(made))


def lists_in(literal: Literal, array: Array, what: str) -> list[Array]:
    for item, place in zip(array.items, array.places, strict=False):
        if not isinstance(item, Array):
            raise literal.error(place, f"there is {'nothing' if item is None else 'a number'} where {what} belongs")
    return [item for item in array.items if isinstance(item, Array)]


def read_channel(literal: Literal, array: Array, instruments: int) -> Channel:
    instrument, pan, *rows = [value or 0 for value in literal.numbers(array)] + [0] * (2 - len(array.items))
    for row, place in zip(rows, array.places[2:], strict=True):
        if not abs(row) <= HIGHEST_NOTE:
            raise literal.error(place, f"there is no note {row:g}", f"Notes go from 1 to {HIGHEST_NOTE}.")
    if any(row >= 1 for row in rows) and instrument not in range(instruments):
        raise literal.error(array.at, f"this channel plays instrument {instrument:g}, and the song has {instruments}")
    if not abs(pan) <= WIDEST_PAN:
        raise literal.error(array.places[1], f"the pan is {pan:g}", "Give it as a number from -1 to 1.")
    number = int(instrument) if instrument in range(instruments) else -1
    return Channel(number, int(pan) if pan == int(pan) else pan, tuple(rows))


def read_sequence(literal: Literal, order: Array, patterns: list[list[Channel]]) -> list[list[Channel]]:
    sequence = []
    for number, place in zip(literal.numbers(order), order.places, strict=True):
        index = int(number) if number and math.isfinite(number) else 0
        if index != (number or 0) or index not in range(len(patterns)):
            raise literal.error(place, f"the sequence plays pattern {number or 0:g}, and the song has {len(patterns)}")
        if not patterns[index] or not patterns[index][0].rows:
            raise literal.error(place, f"the sequence plays pattern {index}, which has no rows")
        sequence.append(index)
    if not sequence:
        raise literal.error(order.at, "the sequence is empty", "Add a pattern to it.")
    sizes = [sum(len(channel.rows) for channel in pattern) for pattern in patterns]
    widest = max(len(patterns[index]) for index in sequence)
    if sum(sizes[index] + widest - len(patterns[index]) for index in sequence) + widest > MOST_ROWS:
        cause = f"the sequence plays more than {MOST_ROWS:,} rows, which is the limit for all channels together"
        raise literal.error(order.at, cause, "Shorten the song.")
    return [patterns[index] for index in sequence]


def read_bpm(literal: Literal) -> float:
    bpm = literal.array.items[3] if literal.array.items[3:] else None
    if bpm is None:
        return USUAL_BPM
    if isinstance(bpm, Array) or not BPMS[0] <= bpm <= BPMS[1]:
        raise literal.error(literal.array.places[3], f"the tempo must be from {BPMS[0]} to {BPMS[1]:,} beats a minute")
    return bpm


def played_rows(sequence: list[list[Channel]], number: int) -> Iterator[tuple[int, Voice, bool]]:
    """Each step at which one channel is played, what sounds then, and whether that fades out at the step's end.

    A row is played once the next is known. The first channel gives a pattern its length, and another is only played
    for as many rows as it has, so a missing one holds its note back until it returns.
    """
    voice, start = Voice(), -1
    for place, pattern in enumerate(sequence, 1):
        channel = pattern[number] if number < len(pattern) else Channel()
        rows = (*channel.rows, -1) if place == len(sequence) else channel.rows
        for step, row in enumerate(rows, start):
            stops = channel.instrument != voice.instrument or int(row) != 0
            if step >= 0:
                yield step, voice, stops
                voice = replace(voice, skip=voice.skip + 1, level=0 if stops else voice.level)
            if row:
                level = round(FULL_LEVEL * (1 - max(math.fmod(row, 1), 0)))
                voice = Voice(channel.instrument, int(row)) if int(row) else voice
                voice = replace(voice, pan=channel.pan, level=level)
        start += len(pattern[0].rows)


def joined(rows: list[tuple[int, Voice, bool]]) -> Iterator[tuple[Voice, Note]]:
    """Rows that only carry a note on become one with it."""
    first = 0
    for at, (step, voice, stops) in enumerate(rows):
        if not stops and rows[at + 1 : at + 2] and rows[at + 1][:2] == (step + 1, replace(voice, skip=voice.skip + 1)):
            continue
        start, opening, _ = rows[first]
        if voice.note > 0 and voice.level:
            pitch = voice.note - OWN_PITCH + MIDDLE_C
            yield voice, Note(start, pitch, at + 1 - first, voice.level, opening.skip, not stops)
        first = at + 1


def track(effect: Effect, pan: float, notes: list[Note], row_samples: int, steps: int) -> Track:
    """Notes that outlast their instrument all get one length, which costs less to store."""
    whole = math.ceil((effect.samples + FADE) / row_samples)
    ringing = (
        note._replace(length=min(whole - note.skip, steps - note.start), is_tied=False)
        if note.skip + note.length >= whole
        else note
        for note in notes
    )
    return Track(effect, pan, tuple(sorted(ringing)))
