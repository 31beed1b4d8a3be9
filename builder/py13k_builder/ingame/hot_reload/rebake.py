"""Re-bake what a program drew only once, such as a sky that is baked into a texture at launch.

Swapping such a program would change nothing on the screen. So its draws are noted, and done again after the swap. Not
all of OpenGL's state can be noted, so they are first done again with the old program, and trusted only if that gives
the very same pixels.
"""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import moderngl

from py13k_builder.ingame.hot_reload.hot_swap import Remembering, is_released

MOST_STROKES = 64
# OpenGL's codes for scalars, vectors and matrices. Any other uniform is taken for a sampler.
NUMBER_TYPES = {0x1404, 0x1405, 0x1406, *range(0x8B50, 0x8B5D), *range(0x8B65, 0x8B6B), *range(0x8DC6, 0x8DC9)}


@dataclass(frozen=True)
class Stroke:
    """One draw, with what it was given."""

    draw: Callable[[], object]
    target: Any
    viewport: tuple[int, int, int, int]
    uniforms: dict[str, Any]


@dataclass
class Usage:
    """The first and last frames in which a program drew, and what it drew into textures, if those are the same."""

    program: Remembering
    first: int | None = None
    last: int | None = None
    strokes: list[Stroke] = field(default_factory=list)


class Rebaker:
    """It listens to all of moderngl in this process."""

    def __init__(self) -> None:
        self.frame = 0
        self.usages: dict[int, Usage] = {}
        self.copied: weakref.WeakSet[object] = weakref.WeakSet()
        self.is_baking = False
        self.listen(moderngl.VertexArray, "render", self.note_draw)
        # What was read back, copied or shrunk lives on somewhere else, where a re-bake would not reach.
        for kind in moderngl.Framebuffer, moderngl.Texture:
            for name in "read", "read_into":
                self.listen(kind, name, lambda _, source, *a, **k: self.copied.add(source))
        self.listen(moderngl.Texture, "build_mipmaps", lambda _, source, *a, **k: self.copied.add(source))
        self.listen(moderngl.Context, "copy_framebuffer", lambda _, context, dst, src: self.copied.add(src))

    def listen(self, kind: type, name: str, note: Callable[..., None]) -> None:
        original = getattr(kind, name)

        @wraps(original)
        def noted(*args: Any, **kwargs: Any) -> Any:
            if not self.is_baking:
                note(original, *args, **kwargs)
            return original(*args, **kwargs)

        setattr(kind, name, noted)

    def follow(self, program: Remembering) -> Usage:
        usage = self.usages[id(program.compiled)] = Usage(program)
        return usage

    def note_draw(self, render: Callable[..., object], array: Any, *args: Any, **kwargs: Any) -> None:
        usage = self.usages.get(id(array.program))
        if not usage or (usage.last == self.frame and usage.first != self.frame):
            return
        usage.first, usage.last = self.frame if usage.first is None else usage.first, self.frame
        target = array.ctx.fbo
        if usage.first != self.frame:
            usage.strokes.clear()
        elif (array.scope or target.glo != array.ctx.screen.glo) and len(usage.strokes) <= MOST_STROKES:
            given = dict(usage.program.given)
            usage.strokes.append(Stroke(lambda: render(array, *args, **kwargs), target, target.viewport, given))

    def baked_once(self, usage: Usage) -> bool:
        return bool(usage.strokes) and not self.is_in_use(usage)

    def is_in_use(self, usage: Usage) -> bool:
        return usage.last == self.frame

    def can_rebake(self, usage: Usage) -> bool:
        """It leaves every texture as it was."""
        targets = list(dict.fromkeys(stroke.target for stroke in usage.strokes))
        textures = [texture for target in targets for texture in target.color_attachments or ()]
        others = (other for other in self.usages.values() if other is not usage and self.baked_once(other))
        may_feed_another = any(reads_textures(other.program) for other in others)
        if may_feed_another or len(usage.strokes) > MOST_STROKES or any(map(is_released, (*targets, *textures))):
            return False
        is_plain = all(isinstance(texture, moderngl.Texture) and not texture.samples for texture in textures)
        if not textures or not is_plain or any(each in self.copied for each in (*targets, *textures)):
            return False
        self.is_baking = True
        before = [texture.read() for texture in textures]
        try:
            self.rebake(usage)
            return before == [texture.read() for texture in textures]
        except (moderngl.Error, AttributeError):  # something that it drew with has been released
            return False
        finally:
            for texture, pixels in zip(textures, before, strict=True):
                texture.write(pixels)
            self.is_baking = False

    def rebake(self, usage: Usage) -> None:
        """On blank targets, with blending and the depth test off."""
        program, context = usage.program, usage.program.context
        given, current = dict(program.given), context.fbo
        for target in dict.fromkeys(stroke.target for stroke in usage.strokes):
            target.clear()
        for stroke in usage.strokes:
            viewport, stroke.target.viewport = stroke.target.viewport, stroke.viewport
            scope = context.scope(stroke.target, 0)
            try:
                with scope:
                    program.set(**stroke.uniforms)
                    stroke.draw()
            finally:
                stroke.target.viewport = viewport
                scope.release()
                current.use()
        program.set(**given)


def reads_textures(program: Remembering) -> bool:
    members: list[Any] = [program.compiled[name] for name in program.compiled]
    uniforms: list[Any] = [member for member in members if isinstance(member, moderngl.Uniform)]
    return any(uniform.gl_type not in NUMBER_TYPES for uniform in uniforms)
