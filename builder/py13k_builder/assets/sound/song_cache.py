"""Which games keep their songs' samples in the player's home, and under what names."""

import zlib
from collections.abc import Mapping

from py13k_compressor.sound.features import Sound
from py13k_compressor.sound.score import Score

PLAYER_VERSION = 1  # raise it whenever the player would give other samples for the same notes
LEAST_TO_CACHE = 0.2  # estimated seconds
NAMES, OPENING = 256, 6


def is_slow(sound: Sound, uses_numpy: bool) -> bool:
    """By CPU seconds for each note, each second of notes that are mixed, and each second that is synthesised."""
    if not isinstance(sound, Score):
        return False
    if uses_numpy:
        note, mixed, synthesised = 20e-6, 0.1e-3 if sound.channels == 1 else 0.6e-3, 30e-3
    else:
        note, mixed, synthesised = 100e-6, 0.55e-3 * sound.channels, 60e-3
    seconds = note * sound.note_count + mixed * sound.sounding_seconds() + synthesised * sound.synthesised_seconds()
    return seconds > LEAST_TO_CACHE


def stamps(sounds: Mapping[str, Sound], uses_numpy: bool) -> dict[str, str]:
    """Two digits name a song's file, and six more tell its notes.

    The first come of its path and its opening, so that a new version replaces the old, and another game's does not.
    """
    found, taken = {}, set[int]()
    for file, song in sounds.items():
        if isinstance(song, Score):
            opening = [note.pitch for track in song.tracks[:1] for note in track.notes[:OPENING]]
            name = checksum((file, opening)) % NAMES
            while name in taken and len(taken) < NAMES:
                name = (name + 1) % NAMES
            taken.add(name)
            found[file] = f"{name:02x}{checksum((PLAYER_VERSION, uses_numpy, song)) >> 8:06x}"
    return found


def checksum(value: object) -> int:
    return zlib.crc32(ascii(value).encode())
