"""Minify shader files that belong to no project."""

import os
from collections.abc import Sequence
from pathlib import Path

from builder.named_files import read_anywhere, read_file
from compressor.glsl.include import expand_includes
from compressor.glsl.minify import minify
from compressor.glsl.preprocess import is_drivers
from compressor.problems import Origin
from compressor.text import caseless
from py13k.unshipped.config import ConfigError


def outputs_for(paths: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Where each goes. None may replace another, or a source."""
    if folder.exists() and not folder.is_dir():
        raise ConfigError(Origin(str(folder)), "the output is not a folder", "Name a folder.")
    sources, names = {os.path.realpath(path) for path in paths}, dict[str, Path]()
    for path in paths:
        if os.path.realpath(folder / path.name) in sources:
            raise ConfigError(Origin(str(path)), "the output would replace this shader", "Name another folder.")
        if os.path.realpath(other := names.setdefault(caseless(path.name), path)) != os.path.realpath(path):
            raise ConfigError(
                Origin(str(path)), f"it has the same name as {other}", "Minify them into separate folders."
            )
    return {path: folder / path.name for path in paths}


def minify_file(path: Path, open_macros: frozenset[str]) -> str:
    """An include is looked for beside the file that names it, and then from the current folder."""
    shader = expand_includes(read_file(path), path.as_posix(), read_anywhere)
    return minify(shader, is_open=lambda name: name in open_macros or is_drivers(name), searches_names=True)
