"""Put a newly compiled program inside the moderngl objects that a game already holds."""

import gc
from collections.abc import Mapping
from typing import Any

import moderngl

from py13k.gpu import Program
from py13k_builder.ingame import checks
from py13k_compressor.problems import InputError


class Remembering(Program):
    """It also keeps the values that the driver ignores today, since the next version of the shader may use them."""

    def __init__(self, vertex: str, fragment: str) -> None:
        super().__init__(vertex, fragment)
        self.given: dict[str, Any] = {}
        self.held: dict[str, tuple[object, bytes]] = {}

    def set(self, **uniforms: Any) -> None:
        self.given.update(uniforms)
        super().set(**uniforms)


class MisfitError(Exception):
    """The new shaders compile, but cannot take what the game gives them."""


class HotSwap:
    """Making one changes nothing that the game can see, so all can be made before any is applied."""

    def __init__(self, program: Remembering, successor: Program, arrays: list[Any]) -> None:
        self.program, self.successor = program, successor
        self.arrays: list[tuple[Any, Any]] = []
        try:
            self.copy_uniforms()
            for array in arrays:
                if array.program is program.compiled:
                    self.arrays.append((array, self.twin(array)))
        except moderngl.Error as error:
            self.release()
            raise MisfitError(f"the game's vertices do not fit its inputs ({error})") from None
        except MisfitError:
            self.release()
            raise

    def copy_uniforms(self) -> None:
        """A value is read back from the driver where possible, because the game may have set it through `compiled`."""
        held, before = self.program.held, members(self.program.compiled)
        held |= {name: (form(old), old.read()) for name, old in before.items() if isinstance(old, moderngl.Uniform)}
        for name, new in members(self.successor.compiled).items():
            old = before.get(name)
            if isinstance(new, moderngl.UniformBlock) and isinstance(old, moderngl.UniformBlock):
                new.binding = old.binding
            elif not isinstance(new, moderngl.Uniform):
                continue
            elif name in held and held[name][0] == form(new) and (old or name not in self.program.given):
                new.write(held[name][1])
            elif name in self.program.given:
                try:
                    self.successor.set(**{name: self.program.given[name]})
                except InputError:
                    raise MisfitError(f"the value that the game gives `{name}` does not fit its type") from None

    def twin(self, array: Any) -> Any:
        context: Any = self.program.context
        options = array.index_buffer, array.index_element_size
        compiled: Any = self.successor.compiled
        compiled._attribute_types[-1] = None  # as in `Program.vertices`
        twin = context.vertex_array(compiled, array._content, *options, skip_errors=True)
        twin.instances = array.instances
        if array.vertices >= 0:
            twin.vertices = array.vertices
        return twin

    def apply(self) -> None:
        """Afterwards the successor holds the old program."""
        old: Any = self.program.compiled
        new: Any = self.successor.compiled
        checks.note_swap(old, new)
        exchange(old, new, "mglo", "_glo", "_members", "_attribute_locations", "_attribute_types")
        for name, member in new._members.items():  # the game may hold on to these too
            if type(old._members.get(name)) is type(member):
                vars(member).update(vars(old._members[name]))
                old._members[name] = member
        for array, twin in self.arrays:
            exchange(array, twin, "mglo", "_glo")

    def release(self) -> None:
        for thing in *(twin for _, twin in self.arrays), self.successor.empty, self.successor.compiled:
            thing.release()


def vertex_arrays() -> list[Any]:
    """Every one, however the game made it and wherever it keeps it."""
    return [thing for thing in gc.get_objects() if type(thing) is moderngl.VertexArray and hasattr(thing, "_program")]


def members(compiled: moderngl.Program) -> Mapping[str, Any]:
    return {name: compiled[name] for name in compiled}


def form(uniform: Any) -> object:
    return uniform.gl_type, uniform.array_length


def exchange(one: object, other: object, *names: str) -> None:
    for name in names:
        vars(one)[name], vars(other)[name] = vars(other)[name], vars(one)[name]


def is_released(thing: Any) -> bool:
    return type(thing.mglo).__name__ == "InvalidObject"
