"""What the kit checks in a game that runs from source. The build removes every call of these from the kit."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from py13k_builder.assets.shader.shapes import (
    Mismatch,
    attribute_mismatch,
    layout_mismatch,
    paired,
    root_of,
    uniform_mismatch,
    words,
)
from py13k_builder.assets.shader.sharing import is_declared_in, is_for_one_program
from py13k_builder.ingame.live import locate
from py13k_compressor.glsl.interface import Interface, read_interface
from py13k_compressor.problems import InputError


@dataclass
class Stages:
    """`former` has the names that were declared before a hot swap, which the running game may still give."""

    vertex: str
    fragment: str
    former: set[str] = field(default_factory=set)

    @property
    def interface(self) -> Interface:
        return read_interface(self.vertex, self.fragment)


STAGES: "WeakKeyDictionary[object, Stages]" = WeakKeyDictionary()  # of each moderngl.Program
SHARED: set[object] = set()  # the calls and names that were found to be so


def note_stages(compiled: object, vertex: str, fragment: str) -> None:
    if isinstance(vertex, str) and isinstance(fragment, str):
        STAGES[compiled] = Stages(vertex, fragment)


def note_swap(compiled: object, successor: object) -> None:
    old, new = STAGES[compiled], STAGES[successor]
    STAGES[compiled] = Stages(
        new.vertex, new.fragment, {*old.former, *old.interface.uniforms, *old.interface.attributes}
    )


def uniforms(compiled: object, values: Mapping[str, object]) -> None:
    if stages := STAGES.get(compiled):
        interface = stages.interface
        for name, value in values.items():
            mismatch = uniform_mismatch(interface, name, value)
            if mismatch and not (mismatch.suits_others and is_shared(stages, name, is_attribute=False)):
                raise error(mismatch)


def attributes(compiled: Any, content: Iterable[Sequence[Any]]) -> None:
    if not (stages := STAGES.get(compiled)):
        return
    # These offer their attributes, and a shader takes those that it wants.
    is_offer = sys._getframe(2).f_globals.get("__name__") in ("py13k.particles", "py13k.renderer")
    for _, layout, *names in content:
        if mismatch := layout_mismatch(layout, names):
            raise error(mismatch)
        for name, format_ in paired(layout, names):
            mismatch = attribute_mismatch(stages.interface, name, format_) if isinstance(name, str) else None
            if mismatch and not (mismatch.suits_others and (is_offer or is_shared(stages, name, is_attribute=True))):
                raise error(mismatch)


def particle_attributes(compiled: Any, offered: Sequence[str]) -> None:
    """Any other would read as zero."""
    for name in compiled._attribute_locations:
        if name not in offered and not name.startswith("gl_"):
            cause = f"the vertex shader reads an attribute `{name}`, which particles do not have"
            raise error(Mismatch(cause, f"They have {', '.join(offered)}."))


def particle_columns(element: tuple[int, ...], **values: Any) -> None:
    """One column too many or too few would shift all the others."""
    for name, value in values.items():
        shape = np.shape(value)
        if element not in (shape, shape[1:]) and shape[1:] != (*element, 1):
            advice = f"Give it {words(element)}, or an array with that for each particle."
            raise error(Mismatch(f"a particle's `{name}` is given {words(shape)}", advice))


def particle_rows(numbers: Any, width: int) -> None:
    shape = np.shape(numbers)
    if np.prod(shape[-1:]) % width:
        raise error(Mismatch(f"particles are given {words(shape)}", f"Give {width} numbers for each."))


def is_shared(stages: Stages, name: str, *, is_attribute: bool) -> bool:
    """Whether the call may be giving this name to other programs too, which do declare it."""
    if name in stages.former:
        return True
    frame = caller()
    key = frame.f_code, frame.f_lineno, name, is_attribute
    if key not in SHARED:
        root, word = locate(frame, "")[1].root, root_of(name)
        made = (each.interface for each in STAGES.values())
        is_in_use = any(word in (each.attributes if is_attribute else each.uniforms) for each in made)
        if is_for_one_program(root, frame.f_code.co_filename, frame.f_lineno, name):
            return False
        if not is_in_use and not is_declared_in(root, word, is_attribute=is_attribute):
            return False
        SHARED.add(key)
    return True


def caller() -> FrameType:
    """The game's own frame."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("py13k.", "py13k_builder.")):
        frame = frame.f_back
    return frame


def error(mismatch: Mismatch) -> InputError:
    request, _ = locate(caller(), "")
    return InputError(request.origin, mismatch.cause, mismatch.advice, request.quote)
