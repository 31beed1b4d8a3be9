"""What OpenGL drew, and the errors that it raised."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pygame

from py13k_builder.ingame.harness.opengl import read_window


def window_pixels(size: tuple[int, int] | None = None) -> np.ndarray:
    """Row 0 is at the bottom. moderngl's own `screen.read` leaves an error, by asking for a colour attachment."""
    picture = read_window(size or pygame.display.get_window_size())
    return pygame.surfarray.array3d(picture).swapaxes(0, 1)[::-1]


@contextmanager
def gl_errors() -> Iterator[list[str]]:
    """Of the games that are started inside. Afterwards it has all that Mesa logged, even if the game cleared them."""
    errors: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "mesa.log")).touch()
        with patch.dict(os.environ, MESA_DEBUG="1", MESA_LOG_FILE=str(log)):
            yield errors
        errors += (line for line in log.read_text().splitlines() if "GL_" in line and "error" in line)
