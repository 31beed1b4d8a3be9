"""Open a resizable OpenGL 3.3 window."""

import warnings

import moderngl
import pygame


def open_window(title: str, size: tuple[int, int]) -> moderngl.Context:
    pygame.display.init()
    pygame.display.set_caption(title)
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
        (pygame.GL_CONTEXT_MINOR_VERSION, 3),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 1),  # macOS gives 3.3 on no other terms
        (pygame.GL_DEPTH_SIZE, 24),
    ):
        pygame.display.gl_set_attribute(attribute, value)
    flags = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
    # Where a driver cannot wait for the screen, pygame warns and pygame-ce raises.
    try:
        with warnings.catch_warnings(action="ignore"):
            pygame.display.set_mode(size, flags, vsync=1)
    except pygame.error:
        pygame.display.set_mode(size, flags)
    return moderngl.get_context()


def use_screen() -> None:
    """Send all drawing to the whole window. moderngl's own `screen.use` keeps to the size that it was opened with."""
    screen = moderngl.get_context().screen
    screen.viewport = 0, 0, *pygame.display.get_window_size()
    screen.use()
