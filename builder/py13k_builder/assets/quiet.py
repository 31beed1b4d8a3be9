"""pygame, for a build that checks a changed file against the original. It needs no screen, and prints nothing."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
    import pygame

__all__ = ["muted", "pygame"]

STANDARD_ERROR = 2


@contextmanager
def muted() -> Iterator[None]:
    """libpng writes its warnings straight to the descriptor."""
    sys.stderr.flush()
    with open(os.devnull, "wb") as nowhere, open(os.dup(STANDARD_ERROR), "wb") as usual:
        os.dup2(nowhere.fileno(), STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(usual.fileno(), STANDARD_ERROR)
