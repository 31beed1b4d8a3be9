"""Read an effect as ZzFX's designer copies it."""

from py13k_compressor.sound.effect import PARAMETERS, Effect, ParameterError, from_array
from py13k_compressor.sound.read.literal import Array, Literal

ADVICE = "Copy the effect from ZzFX's designer again, as in `zzfx(...[,,440,,.1,.2])`."


def read_zzfx(text: str, file: str) -> Effect:
    literal = Literal(text, file, ADVICE)
    return effect_of(literal, literal.array)


def effect_of(literal: Literal, array: Array, *, is_trackers: bool = False) -> Effect:
    values = literal.numbers(array)
    for value, place in zip(values[len(PARAMETERS) :], array.places[len(PARAMETERS) :], strict=True):
        if value is not None:
            raise literal.error(place, f"there are more than the {len(PARAMETERS)} parameters of an effect")
    try:
        return from_array(values, is_trackers=is_trackers)
    except ParameterError as error:
        place = array.places[error.place] if error.place < len(array.places) else array.at
        raise literal.error(place, error.cause, error.advice) from None
