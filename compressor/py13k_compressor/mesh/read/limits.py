"""How large a model, and the numbers in it, may be."""

from py13k_compressor.problems import InputError, Origin

MOST_TRIANGLES = 200_000
LARGEST_NUMBER = 1e30  # decoded corners are 32-bit floats


def check_count(triangles: int, file: str) -> None:
    """Readers call this before they parse, so that a huge file is refused quickly."""
    if triangles > MOST_TRIANGLES:
        cause = f"the model has more than {MOST_TRIANGLES:,} triangles, which is the limit"
        advice = "Reduce it in a modeller (Blender's Decimate modifier does that), and export it again."
        raise InputError(Origin(file), cause, advice)
