"""Catch each frame as the game shows it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2 import video

from py13k_builder.ingame.harness.opengl import read_window

Picture = Callable[[], pygame.Surface]
"""Reads the frame that is about to be shown."""

own_windows: list[Any] = []


def is_opengl(screen: pygame.Surface) -> bool:
    return bool(screen.get_flags() & pygame.OPENGL)


def picture_size() -> tuple[int, int] | None:
    screen: pygame.Surface | None = pygame.display.get_surface()
    if screen is None:
        return own_windows[-1].size if own_windows else None
    return pygame.display.get_window_size() if is_opengl(screen) else screen.get_size()


def display_picture() -> pygame.Surface:
    screen = pygame.display.get_surface()
    return read_window(pygame.display.get_window_size()) if is_opengl(screen) else screen


def watch_icon(file: str) -> None:
    """Keep the icon that the game gives its window."""
    set_icon, save = pygame.display.set_icon, pygame.image.save

    def note_icon(surface: pygame.Surface) -> None:
        set_icon(surface)
        clear = pygame.Surface(surface.get_size(), pygame.SRCALPHA)  # a colour key becomes transparency
        clear.blit(surface, (0, 0))
        with suppress(pygame.error):
            save(clear, file)

    vars(pygame.display).update(set_icon=note_icon)


def watch_frames(before: Callable[[Picture], None], after: Callable[[], None]) -> None:
    """A frame ends at `display.flip`, `display.update`, `Renderer.present` or pygame-ce's `Window.flip`."""

    def watched(show: Callable[..., None]) -> Callable[..., None]:
        def show_frame(*args: Any, **kwargs: Any) -> None:
            if pygame.display.get_surface() is not None:  # or else `show` raises what the game expects
                before(display_picture)
            show(*args, **kwargs)
            after()

        return show_frame

    class Renderer(video.Renderer):
        def present(self) -> None:
            before(self.to_surface)
            super().present()
            after()

    class Window(video.Window):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            own_windows.append(self)

        def destroy(self) -> None:
            own_windows[:] = [window for window in own_windows if window is not self]
            super().destroy()

        def flip(self: Any) -> None:
            before(lambda: read_window(self.size) if self.opengl else self.get_surface())
            super().flip()  # type: ignore[misc]
            after()

    vars(pygame.display).update(flip=watched(pygame.display.flip), update=watched(pygame.display.update))
    vars(video).update(Renderer=Renderer, Window=Window)
    vars(pygame._sdl2).update(Renderer=Renderer, Window=Window)
    if hasattr(pygame, "Window"):
        vars(pygame).update(Window=Window)
