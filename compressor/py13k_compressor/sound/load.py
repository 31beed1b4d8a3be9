"""From a file's bytes to a sound that is ready to play."""

from itertools import islice, pairwise

from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.sound.band import Band
from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.loudness import check_stable, limited, normalised
from py13k_compressor.sound.read import is_midi, text_of
from py13k_compressor.sound.read.jsfxr import is_json, read_jsfxr
from py13k_compressor.sound.read.limits import check_size, check_work, no_notes
from py13k_compressor.sound.read.literal import tokens
from py13k_compressor.sound.read.zzfx import read_zzfx
from py13k_compressor.sound.read.zzfxm import read_zzfxm
from py13k_compressor.sound.score import Score
from py13k_compressor.sound.sfxr_effect import SfxrEffect

FIRST_TOKENS = 30


def is_song(data: bytes, file: str) -> bool:
    """An effect is one list, and a song has lists within."""
    if is_midi(data, file):
        return True
    marks = (token.text for token in tokens(text_of(data, file)))
    return any(pair == ("[", "[") for pair in pairwise(islice(marks, FIRST_TOKENS))) or file.lower().endswith(".zzfxm")


def load_effect(data: bytes, file: str) -> Effect | SfxrEffect:
    if is_midi(data, file):
        raise InputError(
            Origin(file), "this is a MIDI song, and not an effect", "Name an effect, such as a .zzfx file."
        )
    if is_json(text := text_of(data, file)):
        return read_jsfxr(text, file)
    effect = read_zzfx(text, file)
    check_stable(effect, file)
    return effect


def load_song(data: bytes, file: str, band: Band) -> tuple[Score, tuple[Problem, ...]]:
    """With its warnings."""
    return (load_midi(data, file, band), ()) if is_midi(data, file) else load_zzfxm(data, file)


def load_midi(data: bytes, file: str, band: Band) -> Score:
    from py13k_compressor.sound.arrange import arrange  # mido is slow to import
    from py13k_compressor.sound.read.midi import read_midi

    check_size(data, file)
    performance = read_midi(data, file)
    if not any(note.gain for note in performance.notes):
        raise no_notes(file)
    score = arrange(performance, band, file)
    check_work(score, file)
    return normalised(score)


def load_zzfxm(data: bytes, file: str) -> tuple[Score, tuple[Problem, ...]]:
    score = read_zzfxm(text_of(data, file), file)
    check_work(score, file)
    for effect in {track.instrument for track in score.tracks if isinstance(track.instrument, Effect)}:
        check_stable(effect, file)
    if (quieter := limited(score)) is score:
        return score, ()
    advice = "To choose its loudness yourself, lower the volumes of its instruments."
    return quieter, (Problem(Origin(file), "the song would come near to clipping, so it is played quieter", advice),)
