"""A window that nobody sees, on a desktop like the one that the play was recorded on."""

from types import SimpleNamespace
from typing import Any

import pygame

from py13k_builder.ingame.harness.opengl import gl, resize_window
from py13k_builder.ingame.harness.screen import is_opengl, picture_size

Size = tuple[int, int]


class UnseenWindow:
    def __init__(self, desktop: Size, largest: Size) -> None:
        """`largest` is the most that the player will stretch the window to."""
        self.desktop, self.largest = desktop, largest
        self.real = SimpleNamespace(**vars(pygame.display))
        self.flags = self.depth = 0
        self.is_relative = False

    def install(self) -> None:
        vars(pygame.display).update(
            set_mode=self.set_mode,
            Info=self.info,
            get_desktop_sizes=lambda: [self.desktop],
            list_modes=lambda *args, **kwargs: [self.desktop],
            toggle_fullscreen=lambda: 1,
        )
        if hasattr(pygame.mouse, "set_relative_mode"):  # the real one fails without a mouse
            vars(pygame.mouse).update(
                set_relative_mode=lambda enable: setattr(self, "is_relative", bool(enable)),
                get_relative_mode=lambda: self.is_relative,
            )
        for name in "_set_cursor", "set_system_cursor":  # and so do these
            vars(pygame.mouse)[name] = lambda *args, **kwargs: None

    def set_mode(self, size: Any = (0, 0), flags: int = 0, depth: int = 0, display: int = 0, vsync: int = 0) -> Any:
        """Scaling, full screen and waiting for the monitor change nothing that the game draws."""
        pygame.display.init()
        width, height = size
        size = int(width) or self.desktop[0], int(height) or self.desktop[1]
        self.flags, self.depth = flags & ~(pygame.FULLSCREEN | pygame.SCALED | pygame.SHOWN), depth
        if pygame.display.get_driver() != "offscreen":
            self.flags |= pygame.HIDDEN
        room = max(size[0], self.largest[0]), max(size[1], self.largest[1])
        if not flags & pygame.OPENGL or room == size:
            return self.real.set_mode(size, self.flags, depth)
        # An offscreen OpenGL window keeps the pixels that it was made with, so it has to start at its largest.
        screen = self.real.set_mode(room, self.flags, depth)
        self.resize(*size)
        gl("glViewport", 0, 0, *size)
        gl("glScissor", 0, 0, *size)
        return screen

    def resize(self, width: int, height: int) -> None:
        screen: pygame.Surface | None = pygame.display.get_surface()
        if screen is None or picture_size() == (width, height):
            return
        if is_opengl(screen):
            resize_window((width, height))
        else:
            self.real.set_mode((width, height), self.flags, self.depth)

    def info(self) -> "VideoInfo":
        return VideoInfo(self.real.Info(), picture_size() or self.desktop)


class VideoInfo:
    def __init__(self, real: object, size: Size) -> None:
        self.real = real
        self.current_w, self.current_h = size

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)
