"""Turn what a library makes of a damaged file into one plain error."""

import logging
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
    """A damaged file can make numpy or trimesh raise anything, or warn and log on its way through."""
    log = logging.getLogger("trimesh")
    level = log.level
    log.setLevel(logging.CRITICAL)  # its modules' own loggers inherit this
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            yield
    except (InputError, ImportError):
        raise
    except Exception as error:
        raise damaged(file, kind) from error
    finally:
        log.setLevel(level)
