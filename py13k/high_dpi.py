"""A window that is sharp, and of a fitting size, on a screen of any density."""

import os

import moderngl
import pygame

from py13k.window import open_window

PLAIN_WIDTH, PLAIN_HEIGHT = 1920, 1080


def open_high_dpi_window(title: str, size: tuple[int, int]) -> moderngl.Context:
    """`size` is for a screen of up to 1920 by 1080, and grows with a larger one. Call it before `pygame.init`."""
    # Otherwise Windows stretches the picture, which blurs it and can make it larger than the desktop.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    pygame.display.init()
    # It may open on any of the screens.
    scale = max(min(min(x / PLAIN_WIDTH, y / PLAIN_HEIGHT) for x, y in pygame.display.get_desktop_sizes()), 1)
    return open_window(title, (int(size[0] * scale), int(size[1] * scale)))
