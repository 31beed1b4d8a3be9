"""A fragment shader, run for every pixel."""

from typing import Any

import moderngl

from py13k.gpu import Program
from py13k.target import RenderTarget
from py13k.window import use_screen

VERTEX = """#version 330 core
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID % 2, (gl_VertexID + 1) / 3 % 2);
    gl_Position = vec4(uv * 2. - 1., 0, 1);
}"""


class ScreenPass:
    """`fragment` is a shader's text. It may read `in vec2 uv`, from 0 at the bottom left to 1 at the top right."""

    def __init__(self, fragment: str, target: RenderTarget | None = None) -> None:
        self.program = Program(VERTEX, fragment)
        self.target = target

    def draw(self, **uniforms: Any) -> None:
        """Replace all of the target, or else of the screen, and leave that in use. A sampler may be given a texture."""
        if self.target:
            self.target.use()
        else:
            use_screen()
        for unit, name in enumerate([name for name in uniforms if isinstance(uniforms[name], moderngl.Texture)]):
            uniforms[name].use(unit)
            uniforms[name] = unit
        # The game's depth test, culling and blending are off within the scope, and as they were after it.
        context = self.program.context
        scope = context.scope(context.fbo, moderngl.NOTHING)
        with scope:
            self.program.quad(**uniforms)
        scope.release()
