"""The errors for a sound that is too large to play in good time."""

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.sound.score import LONGEST_SONG, MOST_NOTES, MOST_SOUNDING, MOST_SYNTHESISED, Score

LARGEST_FILE = 512 * 1024


def check_size(data: bytes, file: str) -> None:
    if len(data) > LARGEST_FILE:
        cause = f"the file has {len(data):,} bytes, and the limit for an effect or a song is {LARGEST_FILE:,}"
        raise InputError(Origin(file), cause, "Shorten it, or export it without its controllers' automation.")


def check_length(seconds: float, file: str) -> None:
    if seconds > LONGEST_SONG:
        cause = f"the song lasts {seconds:,.0f} s, and the limit is {LONGEST_SONG} s"
        raise InputError(Origin(file), cause, "Shorten it, and play it in a loop. Look for a note that never ends.")


def check_notes(count: int, file: str) -> None:
    if count > MOST_NOTES:
        raise InputError(Origin(file), f"the song has {count:,} notes, and the limit is {MOST_NOTES:,}", "Shorten it.")


def no_notes(file: str) -> InputError:
    return InputError(Origin(file), "the song has no notes that can be heard", "Export it again, with its tracks.")


def check_work(score: Score, file: str) -> None:
    if not score.tracks:
        raise no_notes(file)
    check_notes(score.note_count, file)
    if (seconds := score.sounding_seconds()) > MOST_SOUNDING:
        cause = f"its notes last {seconds:,.0f} s in all, and the limit is {MOST_SOUNDING:,} s"
        raise InputError(Origin(file), cause, "Shorten the song, or let fewer notes sound at once.")
    if (seconds := score.synthesised_seconds()) > MOST_SYNTHESISED:
        cause = f"its instruments last {seconds:,.0f} s at all their pitches, and the limit is {MOST_SYNTHESISED} s"
        raise InputError(Origin(file), cause, "Shorten the effects that play its notes.")
