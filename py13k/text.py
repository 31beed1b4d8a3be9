"""Letters as textures, in the font that comes with pygame."""

from functools import cache

import moderngl
import pygame

GLYPH_HEIGHT = 192


@cache
def glyph(character: str) -> moderngl.Texture:
    """White, with the letter's shape in the alpha channel. All have the same height, and their own widths."""
    pygame.font.init()
    image = pygame.font.Font(None, GLYPH_HEIGHT).render(character, True, "white")
    texture = moderngl.get_context().texture(image.get_size(), 4, pygame.image.tobytes(image, "RGBA", True))
    texture.repeat_x = texture.repeat_y = False
    texture.build_mipmaps()
    return texture
