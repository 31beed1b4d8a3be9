"""Particles that cost Python nothing once they are spawned."""

from typing import Any

import numpy as np

from py13k.gpu import QUAD_VERTICES, Program
from py13k_builder.ingame import checks

FLOATS = 13


class Particles:
    """A ring of particles in a buffer, where the newest replace the oldest.

    Each is uploaded once, with the time of its birth. The vertex shader gets `vec3 position, velocity, colour` and
    `float opacity, size, born, life`, and works out the rest from the time. They are quads rather than points, because
    some drivers limit a point's size, or drop it as soon as its centre leaves the screen.
    """

    def __init__(self, program: Program, capacity: int) -> None:
        self.program = program
        self.capacity = capacity
        self.spawned = 0
        self.buffer = program.context.buffer(reserve=capacity * FLOATS * 4)
        attributes = "position", "velocity", "colour", "opacity", "size", "born", "life"
        checks.particle_attributes(program.compiled, attributes)
        self.array = program.vertices(self.buffer, "3f 3f 3f f f f f/i", *attributes)

    def spawn(
        self, position: Any, velocity: Any, colour: Any, opacity: Any, size: Any, born: Any = 0, life: Any = 1
    ) -> None:
        """Each argument is one value for all, or an array with one for each particle."""
        checks.particle_columns((3,), position=position, velocity=velocity, colour=colour)
        checks.particle_columns((), opacity=opacity, size=size, born=born, life=life)
        columns = np.broadcast_arrays(
            *np.transpose(position), *np.transpose(velocity), *np.transpose(colour), opacity, size, born, life
        )
        self.add(np.column_stack(columns))

    def add(self, numbers: Any) -> None:
        """What `spawn` takes, as thirteen numbers for each particle in turn. For a list, this is quicker."""
        checks.particle_rows(numbers, FLOATS)
        rows = np.array(numbers, "f4").reshape(-1, FLOATS)
        while len(rows):
            start = self.spawned % self.capacity
            batch, rows = rows[: self.capacity - start], rows[self.capacity - start :]
            self.buffer.write(batch.tobytes(), start * FLOATS * 4)
            self.spawned += len(batch)

    def clear(self) -> None:
        self.spawned = 0

    def draw(self, copies: int = 1, **uniforms: Any) -> None:
        """With several `copies`, the shader tells them apart by `gl_VertexID / 6`."""
        self.program.set(**uniforms)
        self.array.render(vertices=QUAD_VERTICES * copies, instances=min(self.spawned, self.capacity))
