"""Words and pictures, flat on the screen."""

from collections.abc import Sequence
from typing import Protocol

import moderngl
import pygame

from py13k.gpu import Program

KEPT_LABELS = 200
WHITE = 1, 1, 1, 1
VERTEX = """#version 330 core
uniform vec4 place;
out vec2 at;
void main() {
    at = vec2(gl_VertexID % 2, (gl_VertexID + 1) / 3 % 2);
    gl_Position = vec4(place.xy + (at * 2. - 1.) * place.zw, -1, 1);
}"""
FRAGMENT = """#version 330 core
uniform sampler2D picture;
uniform vec4 colour;
in vec2 at;
out vec4 pixel;
void main() {
    pixel = texture(picture, at, -.5) * colour;
}"""


class Font(Protocol):
    """What is needed of a `pygame.font.Font`, for a game that draws its own letters."""

    def size(self, words: str, /) -> tuple[int, int]: ...
    def render(self, words: str, antialias: bool, colour: str, /) -> pygame.Surface: ...


class Overlay:
    """Places and sizes are in half-heights of the window, from its middle. Its right side is at `aspect`."""

    def __init__(self, font: Font) -> None:
        self.font = font
        self.program = Program(VERTEX, FRAGMENT)
        self.labels: dict[str, moderngl.Texture] = {}

    def begin(self) -> None:
        """Call this in each frame, once the scene is drawn."""
        width, height = pygame.display.get_window_size()
        self.aspect = width / height
        self.program.context.screen.use()
        self.program.context.viewport = 0, 0, width, height
        self.program.context.enable_only(moderngl.BLEND)
        self.program.context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA

    def picture(
        self,
        texture: moderngl.Texture,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Sequence[float] = WHITE,
    ) -> None:
        """It reaches `width` and `height` each way from its middle."""
        texture.use()
        self.program.quad(place=(x / self.aspect, y, width / self.aspect, height), colour=colour)

    def write(
        self, words: str, x: float, y: float, size: float, colour: Sequence[float] = WHITE, side: int = 0
    ) -> None:
        """One line, centred on `x`. With a `side` of 1 it starts there, and with -1 it ends there."""
        if len(self.labels) > KEPT_LABELS:
            while self.labels:
                self.labels.popitem()[1].release()
        if words not in self.labels:
            image = pygame.Surface(self.font.size(words + " "), pygame.SRCALPHA)
            image.blit(self.font.render(words, True, "black"), (3, 3))  # a shadow, so that it reads on anything
            image.blit(self.font.render(words, True, "white"), (0, 0))
            self.labels[words] = texture_of(image)
        label = self.labels[words]
        width = size * label.width / label.height
        self.picture(label, x + width * side, y, width, size, colour)


def texture_of(image: pygame.Surface) -> moderngl.Texture:
    texture = moderngl.get_context().texture(image.get_size(), 4, pygame.image.tobytes(image, "RGBA", True))
    texture.repeat_x = texture.repeat_y = False
    texture.build_mipmaps()
    return texture
