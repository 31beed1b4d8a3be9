"""The errors for a model file that is damaged or cut short."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from py13k_compressor.problems import InputError, Origin

ADVICE = "Export or copy the model again."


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
