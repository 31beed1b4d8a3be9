"""Call the game's OpenGL context directly, so that it does not matter which binding the game uses."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pygame

READ_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING = 0x8CA8, 0x8CAA
PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING = 0x88EB, 0x88ED
PACK_ALIGNMENT = 0x0D05
RGBA, UNSIGNED_BYTE = 0x1908, 0x1401


@cache
def sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)


def gl(name: str, *args: Any) -> None:
    find = sdl().SDL_GL_GetProcAddress
    find.restype = ctypes.c_void_p
    ctypes.CFUNCTYPE(None)(find(name.encode()))(*args)


@contextmanager
def setting(setter: str, target: int, query: int, value: int) -> Iterator[None]:
    """Change a piece of the context's state, and then give the game its own back."""
    usual = ctypes.c_int()
    gl("glGetIntegerv", query, ctypes.byref(usual))
    gl(setter, target, value)
    yield
    gl(setter, target, usual)


def read_window(size: tuple[int, int]) -> pygame.Surface:
    pixels = ctypes.create_string_buffer(size[0] * size[1] * 4)
    with (
        setting("glBindFramebuffer", READ_FRAMEBUFFER, READ_FRAMEBUFFER_BINDING, 0),
        setting("glBindBuffer", PIXEL_PACK_BUFFER, PIXEL_PACK_BUFFER_BINDING, 0),
        setting("glPixelStorei", PACK_ALIGNMENT, PACK_ALIGNMENT, 4),
    ):
        gl("glReadPixels", 0, 0, *size, RGBA, UNSIGNED_BYTE, pixels)
    return pygame.transform.flip(pygame.image.frombuffer(memoryview(pixels), size, "RGBX"), False, True)


def resize_window(size: tuple[int, int]) -> None:
    current = sdl().SDL_GL_GetCurrentWindow
    current.restype = ctypes.c_void_p
    sdl().SDL_SetWindowSize(ctypes.c_void_p(current()), *size)
