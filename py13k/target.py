"""A texture to draw into, which follows the window's size."""

from math import ceil

import moderngl
import pygame


class RenderTarget:
    """`texture` has `scale` times the window's width and height. `dtype` is moderngl's: `f2` holds more than white."""

    def __init__(self, scale: float = 1, dtype: str = "f1") -> None:
        self.scale = scale
        self.dtype = dtype
        self.size = 0, 0
        self.owned: tuple[moderngl.Framebuffer | moderngl.Texture | moderngl.Renderbuffer, ...] = ()

    def use(self) -> None:
        """Send all drawing here. The first time, and after a resize, `texture` is a new and blank one."""
        context = moderngl.get_context()
        width, height = pygame.display.get_window_size()
        context.screen.viewport = 0, 0, width, height  # for `screen.use`, which would bring back the old one
        size = ceil(width * self.scale), ceil(height * self.scale)
        if size != self.size:
            self.size = size
            stale = self.owned
            self.texture = context.texture(size, 4, dtype=self.dtype)
            self.texture.repeat_x = self.texture.repeat_y = False
            depth = context.depth_renderbuffer(size)
            self.framebuffer = context.framebuffer(self.texture, depth)
            self.framebuffer.use()
            self.framebuffer.clear()
            self.owned = self.framebuffer, self.texture, depth
            for each in stale:
                each.release()
        self.framebuffer.use()
