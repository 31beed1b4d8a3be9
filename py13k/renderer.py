"""Draw what `model()` gives: placed, posed, textured and lit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import moderngl
import numpy as np
import pygame

from py13k.gpu import Program

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from py13k import Model
    from py13k.camera import Camera

# The build turns these off for a game whose models have none.
HAS_TEXTURES = True
HAS_TRANSLUCENCY = True

WHITE = b"\xff" * 4
BYTES_PER_TRIANGLE = 3 * 11 * 4
VERTEX = """#version 330 core
uniform mat4 view, place;
in vec3 position, normal, colour;
in vec2 uv;
out vec3 facing, paint;
out vec2 at;
void main() {
    facing = normal * inverse(mat3(place)) * determinant(mat3(place));
    paint = colour;
    at = uv;
    gl_Position = view * place * vec4(position, 1);
}"""
# A warm sun, and a cool sky that leaves no side black.
FRAGMENT = """#version 330 core
uniform sampler2D picture;
uniform vec3 sun;
in vec3 facing, paint;
in vec2 at;
out vec4 pixel;
void main() {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 light = vec3(.25, .28, .35) + normal.y * .15 + vec3(.8, .75, .6) * max(dot(normal, normalize(sun)), 0.);
    pixel = texture(picture, at) * vec4(paint * sqrt(light), 1);
    if (pixel.a < .1) discard;
}"""


def transform(
    position: Sequence[float] | pygame.Vector3 = (0, 0, 0),
    yaw: float = 0,
    pitch: float = 0,
    roll: float = 0,
    scale: float = 1,
) -> np.ndarray:
    """A matrix that scales, turns by degrees about Z, X and then Y, and moves."""
    axes = [
        (*pygame.Vector3(axis).rotate_z(roll).rotate_x(pitch).rotate_y(yaw), 0)
        for axis in ((scale, 0, 0), (0, scale, 0), (0, 0, scale))
    ]
    return np.array([*axes, (*position, 1)]).T


class Renderer:
    """Its program has `mat4 view, place`, and may read `vec3 position, normal, colour`, `vec2 uv` and a `sampler2D`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.uploads: dict[Model, list[Any]] = {}

    def draw(
        self,
        model: Model,
        camera: Camera,
        place: ArrayLike,
        clip: str | None = "",
        seconds: float = 0,
        *,
        turns: Mapping[str, ArrayLike] = {},
        **uniforms: Any,
    ) -> None:
        """It turns depth testing and blending on."""
        context = self.program.context
        if model not in self.uploads:
            buffer = context.buffer(reserve=len(model.triangles) * BYTES_PER_TRIANGLE)
            vertices = self.program.vertices(buffer, "3f 3f 2f 3f", "position", "normal", "uv", "colour")
            textures = []
            for material in model.materials:
                if HAS_TEXTURES and material.texture:
                    image = material.texture
                    texture = context.texture(image.get_size(), 4, pygame.image.tobytes(image, "RGBA"))
                    if HAS_TRANSLUCENCY:
                        texture.extra = {*pygame.image.tobytes(image, "RGBA")[3::4]} - {0, 255}
                    texture.build_mipmaps()
                    texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.NEAREST + material.is_filtered
                else:
                    texture = context.texture((1, 1), 4, WHITE)
                textures += [texture]
            self.uploads[model] = [None, buffer, vertices, textures]
        shown, buffer, vertices, textures = self.uploads[model]
        clip = clip or ""
        if turns or shown != (clip and (clip, seconds)):
            self.uploads[model][0] = not turns and clip and (clip, seconds)
            posed = model.posed(clip, seconds, turns=turns)
            buffer.write(np.dstack([*posed, model.uvs, model.colours[:, None].repeat(3, 1)]).tobytes())
        context.enable(moderngl.DEPTH_TEST | moderngl.BLEND)
        self.program.set(view=camera.matrix(), place=place, **uniforms)
        for material, texture in zip(model.materials, textures):
            texture.use()
            first, count = material.faces.start * 3, (material.faces.stop - material.faces.start) * 3
            if HAS_TRANSLUCENCY and texture.extra:
                # The far side first, or the near one would hide whichever of its faces came later.
                scope = context.scope(context.fbo, moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.CULL_FACE)
                with scope:
                    for context.cull_face in "front", "back":
                        vertices.render(first=first, vertices=count)
                scope.release()
            else:
                vertices.render(first=first, vertices=count)


@cache
def _lit() -> Renderer:
    return Renderer(Program(VERTEX, FRAGMENT))


def draw(
    model: Model,
    camera: Camera,
    place: ArrayLike,
    clip: str | None = "",
    seconds: float = 0,
    *,
    turns: Mapping[str, ArrayLike] = {},
    sun: Sequence[float] = (1, 2, 2),
) -> None:
    """With the kit's own shader. `sun` points towards the light."""
    _lit().draw(model, camera, place, clip, seconds, turns=turns, sun=sun)
