"""The OpenGL program that `py13k.program()` gives."""

from typing import Any

import moderngl
import numpy as np

from py13k_builder.ingame import checks

QUAD_VERTICES = 6


class Program:
    """Drivers drop the uniforms and attributes that a shader does not use, and not all alike, so those are ignored.

    The calls of `checks` refuse a wrong name or shape from source. The build removes them.
    """

    def __init__(self, vertex: str, fragment: str) -> None:
        self.context = moderngl.get_context()
        self.compiled = self.context.program(vertex, fragment)
        self.empty = self.context.vertex_array(self.compiled, [])
        checks.note_stages(self.compiled, vertex, fragment)

    def set(self, **uniforms: Any) -> None:
        """Each value is a number, a vector or a matrix, or a sequence of them for an array."""
        checks.uniforms(self.compiled, uniforms)
        for name, value in uniforms.items():
            uniform: Any = self.compiled.get(name, None)
            if uniform:
                numbers = np.array(value, uniform.fmt[-1])  # numpy has the same letters for types
                # OpenGL reads a matrix column by column, and a driver may drop the unused end of an array.
                ordered = (numbers.swapaxes(-1, -2) if uniform.matrix else numbers).ravel()
                uniform.write(ordered[: uniform.array_length * uniform.dimension])

    def vertices(
        self, buffer: moderngl.Buffer, layout: str, *attributes: str, instances: tuple[Any, ...] = ()
    ) -> moderngl.VertexArray:
        """Feed a buffer to the named attributes. `layout` is moderngl's, such as `3f 2f`.

        `instances` is a second buffer, layout and attributes, such as `(places, "3f/i", "place")`.
        """
        content = [(buffer, layout, *attributes), instances][: 1 + bool(instances)]
        checks.attributes(self.compiled, content)
        # moderngl looks for a dropped attribute at location -1, where it also files `gl_VertexID`, and would feed that.
        self.compiled._attribute_types[-1] = None  # type: ignore[attr-defined]
        return self.context.vertex_array(self.compiled, content, skip_errors=True)

    def quad(self, **uniforms: Any) -> None:
        """Set uniforms and draw two triangles, which the vertex shader places by `gl_VertexID`."""
        self.set(**uniforms)
        self.empty.render(vertices=QUAD_VERTICES)
