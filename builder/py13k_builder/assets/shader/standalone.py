"""Minify shader files that belong to no project."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from py13k_builder.project.named_files import read_anywhere, read_file
from py13k_builder.project.settings import ConfigError
from py13k_compressor.glsl.include import expand_includes
from py13k_compressor.glsl.minify import minify
from py13k_compressor.problems import Origin
from py13k_compressor.text import caseless

# A comment, an indent, an empty line, a space after punctuation, or two lines of code with no directive between them.
WRITTEN_BY_HAND = re.compile(rb"//|/\*|^[ \t]|\n\r?\n|^(?!#).*(?:[;{,=] |\n(?!#|\Z))", re.MULTILINE)


def outputs_for(paths: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Where each goes. None may replace another, or a source."""
    if folder.exists() and not folder.is_dir():
        raise ConfigError(Origin(str(folder)), "the output is not a folder", "Name a folder.")
    sources, names = {os.path.realpath(path) for path in paths}, dict[str, Path]()
    for path in paths:
        if os.path.realpath(folder / path.name) in sources:
            raise ConfigError(Origin(str(path)), "the output would replace this shader", "Name another folder.")
        if (folder / path.name).is_file() and WRITTEN_BY_HAND.search(read_file(folder / path.name)):
            cause = "the output would replace this file, which is not a minified shader"
            raise ConfigError(Origin(str(folder / path.name)), cause, "Name another folder, or move this file away.")
        if os.path.realpath(other := names.setdefault(caseless(path.name), path)) != os.path.realpath(path):
            raise ConfigError(
                Origin(str(path)), f"it has the same name as {other}", "Minify them into separate folders."
            )
    return {path: folder / path.name for path in paths}


def minify_file(path: Path, open_macros: frozenset[str]) -> str:
    """An include is looked for beside the file that names it, and then from the current folder."""
    shader = expand_includes(read_file(path), path.as_posix(), read_anywhere)
    return minify(shader, is_open=lambda name: name in open_macros, searches_names=True)
