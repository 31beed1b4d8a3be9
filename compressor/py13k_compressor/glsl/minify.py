"""A shader in, the shortest text that draws the same out, after Laurent Le Brun's Shader Minifier.

An open condition round nothing but `precision`, `#extension` or `#pragma` lines is kept as it is. Otherwise each
outcome is minified, and they are joined under `#if`, for up to three conditions on the way to any one.

Some valid shaders only lose their comments and spaces:

- one with no `main`, or with a function that has no body, since it is a piece of something larger;
- one with more open conditions, or that uses an open macro's value;
- one with subroutines, a declaration in a loop's condition, an array that is declared twice, a `#pragma` or `precision`
  inside a function or declaration, or a local variable that is declared along with its struct;
- one with a global that hides a built-in function which was called above it, or an overload that comes after a call
  which converts its arguments;
- one with over 50,000 tokens, or 3,000 declarations;
- a `program()` stage with any open condition that cannot be kept as it is.

One that uses `__LINE__` is not changed at all.
"""

from collections.abc import Callable
from dataclasses import replace

from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.glsl.include import Shader
from py13k_compressor.glsl.parse import Parsed, Parser, parse
from py13k_compressor.glsl.preprocess import OpenCondition, nothing, preprocess
from py13k_compressor.glsl.rename import renamed
from py13k_compressor.glsl.rewrite.dead_code import has_main
from py13k_compressor.glsl.simplify import simplify
from py13k_compressor.glsl.strip import strip
from py13k_compressor.glsl.tokens import WORD
from py13k_compressor.problems import InputError, Origin

MOST_OPEN_CONDITIONS = 3  # on the way to any one variant


def anything(name: str) -> bool:
    return True


def check_syntax(shader: Shader) -> None:
    """For a shader that the game may add to or edit, and whose names are therefore not all known."""
    parse(replace(preprocess(shader, anything), is_complete=False))


def parse_stage(shader: Shader, file: str, kind: type[Parser] = Parser) -> Parsed:
    parsed = parse(preprocess(shader), kind)
    if not has_main(parsed.unit.body):
        raise InputError(Origin(file), "the shader has no main function", "Add `void main() { ... }`.")
    return parsed


def minify(shader: Shader, *, is_open: Callable[[str], bool] = nothing, searches_names: bool = False) -> str:
    """Uniforms, inputs and outputs keep their names. `is_open` says which macros the host may define.

    With `searches_names`, names are fitted to this text under deflate. Otherwise they follow one plan, which suits a
    packer that sees all of a game's shaders together.
    """
    source = preprocess(shader, is_open)
    parsed = parse(source)
    if source.is_complete:
        return printed(parsed, searches_names) or strip(shader.text)
    stripped = strip(shader.text)
    try:
        branched = variants(shader, is_open, (), searches_names)
    except InputError:  # a branch that is not valid may be one that is never taken
        return stripped
    return min(branched or stripped, stripped, key=deflated_size)


def minify_whole(shader: Shader) -> str | None:
    """For a shader to which the game may add `#define` lines. None unless all of it is understood."""
    source = preprocess(shader, anything, values_are_open=False)
    return printed(parse(source), False) if source.is_complete else variants(shader, anything, (), False, False)


def printed(parsed: Parsed, searches_names: bool) -> str | None:
    """A piece that lacks `main`, or a function's body, is linked with something else that knows its names."""
    body = parsed.unit.body
    defined, announced = ({each.subject for each in body if each.kind == kind} for kind in ("function", "prototype"))
    if not parsed.is_understood or not has_main(body) or announced - defined:
        return None
    body = simplify(parsed.unit)
    return renamed(body, searches=searches_names)


def variants(
    shader: Shader,
    is_open: Callable[[str], bool],
    answers: tuple[bool, ...],
    searches_names: bool,
    values_are_open: bool = True,
) -> str | None:
    """The whole shader once for each way that its open conditions can go, under `#if`. Compression shares the rest."""
    try:
        return printed(parse(preprocess(shader, is_open, answers, values_are_open=values_are_open)), searches_names)
    except OpenCondition as condition:
        test = condition.text
    if len(answers) == MOST_OPEN_CONDITIONS:
        return None
    yes, no = (variants(shader, is_open, (*answers, each), searches_names, values_are_open) for each in (True, False))
    if yes is None or no is None or yes == no:
        return yes and no
    code = " ".join(line for line in f"{yes}\n{no}".split("\n") if not line.startswith("#"))
    if {"__LINE__", *WORD.findall(code)}.intersection(WORD.findall(test)):
        return None  # the line's number would change, or the macro would replace a variable that was given its name
    head = yes[: yes.index("\n") + 1] if yes.startswith("#version") else ""
    return f"{head}#if {test}\n{yes.removeprefix(head).rstrip()}\n#else\n{no.removeprefix(head).rstrip()}\n#endif\n"
