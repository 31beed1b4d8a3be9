"""The errors for a model file that is empty, damaged, cut short or too large."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from py13k_compressor.problems import InputError, Origin

MOST_TRIANGLES = 200_000
LARGEST_NUMBER = 1e30  # decoded corners are 32-bit floats
ADVICE = "Export or copy the model again."
EXPORT_AGAIN = "Export the model again."


def cut_short(file: str, promised: str) -> InputError:
    return InputError(Origin(file), f"the file is cut short: it ends before {promised}", ADVICE)


def damaged(file: str, kind: str) -> InputError:
    return InputError(Origin(file), f"the file is damaged, or is not {kind}", ADVICE)


@contextmanager
def expecting(kind: str, file: str) -> Iterator[None]:
    """A damaged file can make numpy raise anything, or warn on its way through."""
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            yield
    except (InputError, ImportError):
        raise
    except Exception as error:
        raise damaged(file, kind) from error


def no_faces(file: str) -> InputError:
    return InputError(Origin(file), "the model has no faces", "Export it again, with its mesh selected.")


def check_indices(indices: np.ndarray, vertices: int, file: str) -> None:
    """For the formats that count vertices from 0."""
    wrong = indices[(indices < 0) | (indices >= vertices)]
    if len(wrong):
        cause = f"a face uses vertex {wrong[0]}, but there are only {vertices}, counted from 0"
        raise InputError(Origin(file), cause, EXPORT_AGAIN)


def check_count(triangles: int, file: str) -> None:
    """Readers call this before they parse, so that a huge file is refused quickly."""
    if triangles > MOST_TRIANGLES:
        cause = f"the model has more than {MOST_TRIANGLES:,} triangles, which is the limit"
        advice = "Reduce it in a modeller (Blender's Decimate modifier does that), and export it again."
        raise InputError(Origin(file), cause, advice)
