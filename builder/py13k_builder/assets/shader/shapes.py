"""Whether what a game gives a program fits what its stages declare. The build and a game from source both ask here."""

import difflib
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod
from numbers import Number
from typing import Any, TypeVar

import numpy as np

from py13k_compressor.glsl.interface import Declaration, Interface
from py13k_compressor.glsl.language import OPAQUE, PREFIXES

STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
RANGES = {"int": (-(2**31), 2**31), "uint": (0, 2**32), "bool": (-(2**31), 2**31)}
TEXTURE_UNITS = 0, 2**31
# moderngl drops a value for any other kind of sampler or image.
SETTABLE = re.compile(r"[iu]?sampler(2D(MS)?(Array)?|3D|Cube)|i?sampler1D(Array)?|sampler2DShadow|image2D")
FORMAT = re.compile(r"(\d*)([fiux])([1248]?)")
WIDEST_ATTRIBUTE = 4

Name = TypeVar("Name")


@dataclass(frozen=True)
class Mismatch:
    """One that `suits_others` does no harm, so it is no fault in a call that serves other programs too."""

    cause: str
    advice: str
    suits_others: bool = False


@dataclass(frozen=True)
class Items:
    """Stands for a sequence of which only the length is known."""

    length: int


class Unknown:
    """Stands for a value of which nothing is known."""


def root_of(name: str) -> str:
    """`lights[0].colour` => `lights`."""
    return re.split(r"[.\[]", name)[0]


def uniform_mismatch(interface: Interface, name: str, value: object) -> Mismatch | None:
    root = root_of(name)
    if root in interface.uniforms:
        return unless_any_fits(interface.uniforms[root], lambda each: member_mismatch(each, name, value))
    if block := interface.blocks.get(root):
        cause = f"`{name}` is a uniform block" if root == block else f"`{name}` is in the uniform block `{block}`"
        return Mismatch(cause, "Write it to a buffer, and call the buffer's `bind_to_uniform_block`.", root != block)
    if root in interface.attributes:
        return Mismatch(f"`{name}` is an attribute, and not a uniform", "Feed it a buffer, with `vertices`.")
    return undeclared(f"no stage of this program declares a uniform `{name}`", root, interface.uniforms)


def undeclared(cause: str, name: str, names: Iterable[str]) -> Mismatch:
    near = difflib.get_close_matches(name, list(names), 1)
    return Mismatch(cause, f"Did you mean `{near[0]}`?" if near else "Declare it, or leave it out here.", True)


def unless_any_fits(options: Sequence[Declaration], test: Callable[[Declaration], Mismatch | None]) -> Mismatch | None:
    found = [test(each) for each in options]
    return found[0] if found and all(found) else None


def member_mismatch(declared: Declaration, name: str, value: object) -> Mismatch | None:
    """OpenGL names a struct's members one by one, and an array of numbers only as a whole."""
    path = root_of(name)
    while path != name:
        step = STEP.match(name, len(path))
        if step and step[1] in declared.members and not declared.sizes:
            declared = declared.members[step[1]]
        elif step and step[2] and declared.sizes and int(step[2]) < (declared.sizes[0] or np.inf):
            if not declared.members and len(declared.sizes) == 1:
                return Mismatch(f"`{name}` is one element of an array", f"Set all of `{path}` at once.")
            declared = replace(declared, sizes=declared.sizes[1:])
        else:
            members = f"Its members are {', '.join(declared.members)}." if declared.members else f"Set all of `{path}`."
            return Mismatch(f"`{path}` is {declared}, so there is no `{name}`", members)
        path += step[0]
    if declared.members or len(declared.sizes) > 1:
        indices = "[0]" * (len(declared.sizes) - (not declared.members))
        first = "".join([name, indices, *(f".{member}" for member in list(declared.members)[:1])])
        return Mismatch(f"`{name}` is {declared}", f'Set each of its parts, as in `set(**{{"{first}": ...}})`.')
    return value_mismatch(declared, name, value)


def value_mismatch(declared: Declaration, name: str, value: object) -> Mismatch | None:
    base, rows, columns, _ = declared.type
    is_opaque = bool(OPAQUE.fullmatch(str(base)))
    if isinstance(value, Unknown) or (base not in PREFIXES and not is_opaque):  # an extension's type, or none
        return None
    element = (rows, columns) if columns > 1 else (rows,) if rows > 1 else ()
    shape = *declared.sizes, *element

    def given(what: str, advice: str) -> Mismatch:
        return Mismatch(f"`{name}` is {declared}, but is given {what}", advice)

    def wrong_shape(what: str) -> Mismatch:
        return given(
            what, "Give it a texture unit's number." if is_opaque and not shape else f"Give it {words(shape)}."
        )

    if isinstance(value, Items):
        is_possible = None in shape or value.length in (1, *shape[:1], prod(filter(None, shape)))
        return None if is_possible else wrong_shape(f"{value.length} values")
    numbers = as_numbers(value)
    if numbers is None:
        return wrong_shape(f"{value!r:.60}")
    if not fits(numbers.shape, declared.sizes, element):
        return wrong_shape(words(numbers.shape))
    if base in ("float", "double"):
        return None
    least, limit = TEXTURE_UNITS if is_opaque else RANGES[str(base)]
    for number in numbers.ravel().tolist():
        if not least <= number < limit or number % 1:
            advice = (
                "Give it True or False." if base == "bool" else f"Give it whole numbers from {least} to {limit - 1}."
            )
            return given(str(number), advice)
    if is_opaque and numbers.any() and not SETTABLE.fullmatch(str(base)):
        advice = "Leave it on texture unit 0 or, from GLSL 4.20, declare it with `layout(binding = ...)`."
        return Mismatch(f"`{name}` is {declared}, which moderngl cannot set", advice)
    return None


def as_numbers(value: Any) -> np.ndarray | None:
    """numpy would make floats of None and of strings, too."""
    try:
        numbers = np.asarray(value)
        if numbers.dtype == object and all(isinstance(each, Number) for each in numbers.flat):
            numbers = numbers.astype(float)
    except (ValueError, TypeError, OverflowError):
        return None
    return numbers if numbers.dtype.kind in "biuf" else None


def fits(given: tuple[int, ...], sizes: tuple[int | None, ...], element: tuple[int, ...]) -> bool:
    """An axis of length 1 changes no order, and nor does giving an array's vectors one after another."""
    if len(element) == 2 and given[-2:] != element:
        return False
    wanted = *(size or prod(given) // prod(element) for size in sizes), *element
    axes = [length for length in given if length != 1]
    return prod(given) > 0 and axes in ([length for length in wanted if length != 1], [prod(wanted)])


def words(shape: tuple[int | None, ...]) -> str:
    if len(shape) > 1:
        return f"numbers of shape ({', '.join(str(length or 'any') for length in shape)})"
    if shape in ((), (1,)):
        return "one number"
    return "a sequence of numbers" if shape[0] is None else f"{shape[0]} numbers"


def formats_in(layout: object) -> list[str] | None:
    """`3f 4x 2f/i` => `3f`, `2f`. None for what moderngl would refuse or work out by itself."""
    formats = layout.partition("/")[0].split() if isinstance(layout, str) else []
    return [each for each in formats if "x" not in each] if formats and all(map(FORMAT.fullmatch, formats)) else None


def paired(layout: object, names: Sequence[Name]) -> list[tuple[Name, str | None]]:
    """Each attribute with its format, if that is known."""
    formats = formats_in(layout)
    return list(zip(names, formats, strict=True)) if formats else [(name, None) for name in names]


def layout_mismatch(layout: object, names: Sequence[object]) -> Mismatch | None:
    if (formats := formats_in(layout)) is None or len(formats) == len(names):
        return None
    cause = f"the layout `{layout}` is for {len(formats)} attributes, and not {len(names)}"
    return Mismatch(cause, "Name one for each. To skip a float, write `x4`.")


def attribute_mismatch(interface: Interface, name: str, format_: str | None) -> Mismatch | None:
    if name in interface.attributes:
        options = interface.attributes[name] if format_ else []
        return unless_any_fits(options, lambda each: format_mismatch(each, name, format_ or ""))
    if name in interface.uniforms:
        return Mismatch(f"`{name}` is a uniform, and not an attribute", "Give it a value, with `set`.", True)
    return undeclared(f"the vertex shader declares no attribute `{name}`", name, interface.attributes)


def format_mismatch(declared: Declaration, name: str, format_: str) -> Mismatch | None:
    """OpenGL fills up a short vector from (0, 0, 0, 1), so three numbers suit a `vec4`."""
    base, rows, columns, _ = declared.type
    parts = FORMAT.fullmatch(format_)
    if not parts or base not in PREFIXES or None in declared.sizes:
        return None
    count, vectors = int(parts[1] or 1), columns * prod(filter(None, declared.sizes))
    kind = {"int": "i", "uint": "u", "double": "f8"}.get(str(base), "f")
    # Anything converts to a float. To OpenGL, `f1` is bytes.
    is_whole = parts[2] != "f" or parts[3] == "1"
    converts = base == "float" or (parts[2] + parts[3] == kind if base == "double" else is_whole)
    if converts and count % vectors == 0 and count // vectors <= rows:
        return None
    is_only_wide = converts and vectors == 1 and count <= WIDEST_ATTRIBUTE
    advice = f"Feed it `{rows * vectors}{kind}`. To skip a float, write `x4`."
    return Mismatch(f"`{name}` is {declared}, but is fed `{format_}`", advice, is_only_wide)
