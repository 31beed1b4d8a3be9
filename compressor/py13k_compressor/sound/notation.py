"""Write a sound as the value that the player takes."""

import ast

from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.features import Features, Signature, Sound
from py13k_compressor.sound.repeats import with_repeats
from py13k_compressor.sound.score import MIDDLE_C, Score, Tone, Track
from py13k_compressor.sound.sfxr_effect import SfxrEffect
from py13k_compressor.sound.shipped.units import FULL_LEVEL, ZERO

OWN_PITCH = 12  # what `MIDDLE_C` is stored as


def notation(sound: Sound, features: Features, stamp: str = "") -> tuple[object, ...]:
    """`stamp` is for the player's cache."""
    if isinstance(sound, Effect):
        return arguments(sound, features.zzfx)
    if isinstance(sound, SfxrEffect):
        return (arguments(sound, features.sfxr),) if features.has_zzfx else arguments(sound, features.sfxr)
    first: list[object] = [stamp] if features.is_cached else []
    if features.has_stereo:
        first.append(sound.channels - 1)
    size = sound.tempos if features.has_tempos else sound.tempos[0][1]
    tracks = tuple(track_head(track, features) for track in sound.tracks)
    return (*first, sound.steps, size, tracks, *columns(sound)[: 6 if features.has_ties else 5])


def arguments(effect: Effect | SfxrEffect, signature: Signature) -> tuple[float, ...]:
    """Without those that are folded away, or that end it at their defaults."""
    pairs = [(getattr(effect, name), effect._field_defaults[name]) for name in signature.parameters]
    while pairs[2:] and pairs[-1][0] == pairs[-1][1]:
        pairs.pop()
    return tuple(value for value, _ in pairs)


def track_head(track: Track, features: Features) -> tuple[float, ...]:
    instrument, pan = track.instrument, [track.pan] if features.has_stereo else []
    if isinstance(instrument, Tone):
        return (*pan, instrument.decay, instrument.volume, instrument.ratio, instrument.brightness)
    return (*pan, *([0] if features.has_tones else []), *arguments(instrument, features.zzfx))


def columns(score: Score) -> list[str]:
    """A character for each note in each. A column repeats itself far more than whole notes do."""
    rows, last, steps = [], 0, score.steps
    for number, track in enumerate(score.tracks):
        for note in track.notes:
            gap, pitch, tie = (
                (note.start - last) % steps,
                note.pitch - MIDDLE_C + OWN_PITCH,
                note.skip * 2 + note.is_tied,
            )
            rows.append((gap, pitch, note.length, FULL_LEVEL - note.level, number, tie))
            last = note.start
    return ["".join(chr(value + ZERO) for value in column) for column in zip(*rows, strict=True)]


def expression(value: object) -> ast.expr:
    """It is evaluated again, to check that it gives the value."""
    tree = ast.fix_missing_locations(ast.Expression(written(value)))
    if eval(compile(tree, "<notation>", "eval")) != value:
        raise RuntimeError("a sound's notation does not read back as it was written")
    return tree.body


def written(value: object) -> ast.expr:
    if isinstance(value, tuple):
        return ast.Tuple([written(each) for each in value], ast.Load())
    return with_repeats(value) if isinstance(value, str) else ast.parse(repr(value), mode="eval").body
