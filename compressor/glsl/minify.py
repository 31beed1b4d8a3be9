"""A shader in, the shortest text that draws the same out."""

from collections.abc import Callable
from dataclasses import replace

from compressor.glsl.include import Shader
from compressor.glsl.parse import parse
from compressor.glsl.preprocess import is_drivers, preprocess
from compressor.glsl.printer import pieces_of
from compressor.glsl.rename import renamed
from compressor.glsl.rewrite.dead_code import has_main
from compressor.glsl.simplify import simplify
from compressor.glsl.strip import strip
from compressor.problems import InputError, Origin


def check_syntax(shader: Shader) -> None:
    """For a shader that the game may add to or edit, and whose names are therefore not all known."""
    parse(replace(preprocess(shader, lambda name: True), is_complete=False))


def minify(
    shader: Shader,
    file: str,
    *,
    needs_main: bool = False,
    is_open: Callable[[str], bool] = is_drivers,
    searches_names: bool = False,
) -> str:
    """Uniforms, inputs and outputs keep their names. `is_open` says which macros may be defined from outside.

    With `searches_names`, names are fitted to this text under deflate. Otherwise they follow one plan, which suits a
    packer that sees all of a game's shaders together.
    """
    parsed = parse(preprocess(shader, is_open))
    is_whole = has_main(parsed.unit.body)
    if needs_main and not is_whole:
        raise InputError(Origin(file), "the shader has no main function", "Add `void main() { ... }`.")
    # A piece without a `main` is linked or pasted into something that knows its names.
    if not parsed.is_understood or not is_whole:
        return strip(shader.text)
    body = simplify(parsed.unit)
    return renamed(body, pieces_of(body), searches=searches_names)
