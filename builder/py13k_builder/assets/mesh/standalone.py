"""Between model files on disk and one packed file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py13k_builder.assets.mesh.load import check_precision
from py13k_builder.assets.mesh.recipes import recipe_for
from py13k_builder.project.files import Files, nearest_project
from py13k_builder.project.named_files import read_file
from py13k_builder.project.output import replace_file
from py13k_builder.project.settings import ConfigError, read_config
from py13k_compressor.mesh.file.container import FILE_NAME, pack_file
from py13k_compressor.mesh.quantise.depth import Quantised
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.read import SUFFIXES, read_model
from py13k_compressor.mesh.recipe import Recipe, geometry_of
from py13k_compressor.model.file.container import pack_wholes
from py13k_compressor.model.file.export import is_unpacked, unpacked_files
from py13k_compressor.model.quantise import quantise_whole
from py13k_compressor.model.read import read_source
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.text import caseless, composed

SOURCE_SUFFIXES = (*SUFFIXES, ".mtl", ".png", ".jpg", ".py", ".toml")


@dataclass(frozen=True)
class Row:
    name: str
    quantised: Quantised
    source_bytes: int
    packed_bytes: float

    @property
    def shape(self) -> Shape:
        return self.quantised.shape


@dataclass(frozen=True)
class Packing:
    """`mentioned` has the other files that were read for the models, such as their textures."""

    data: bytes
    rows: tuple[Row, ...]
    warnings: tuple[Problem, ...]
    mentioned: frozenset[str]


def check_packed_output(path: Path) -> None:
    """`pack -o *.obj` makes the first model the output, and must not cost anyone that model."""
    if path.is_dir():
        raise ConfigError(Origin(str(path)), "the output is a folder", f"Name a file, such as {path / 'models.p13m'}.")
    if path.suffix.lower() in SOURCE_SUFFIXES:
        advice = "Give -o a file of its own, such as models.p13m."
        raise ConfigError(Origin(str(path)), f"packed models cannot go in a {path.suffix} file", advice)


def save_packing(packing: Packing, path: Path) -> None:
    """A model's buffer or image can have any suffix."""
    if caseless(os.path.realpath(path)) in map(caseless, packing.mentioned):
        advice = "Give -o a file of its own, such as models.p13m."
        raise ConfigError(Origin(str(path)), "the output would replace a file that a model needs", advice)
    replace_file(path, packing.data)


def pack_models(
    paths: Sequence[Path], choices: Mapping[str, Any], *, geometry_only: bool, full: bool = False
) -> Packing:
    """`choices` override what each model's project says of it."""
    models, wholes, sizes, mentioned = {}, {}, {}, set()
    warnings: list[Problem] = []

    def read(name: str) -> bytes:
        data = read_mention(name)
        mentioned.add(os.path.realpath(name))
        return data

    for name, path in named(paths).items():
        data, recipe = read_file(path), configured_recipe(path).with_choices(choices)
        if full:
            source, problems = read_source(data, path.as_posix(), read)
            wholes[name] = quantise_whole(source, recipe)
            models[name] = wholes[name].quantised
            check_precision(source.mesh, wholes[name].shape)
        else:
            model, problems = read_model(data, path.as_posix(), read, needs_colours=not geometry_only)
            models[name] = recipe.apply(geometry_of(model, name) if geometry_only else model)
        # Without colours, a missing .mtl file or texture changes nothing.
        warnings += [*(() if geometry_only else problems), *models[name].warnings]
        sizes[name] = len(data)
    packed = pack_wholes(wholes) if full else pack_file({name: each.shape for name, each in models.items()})
    rows = tuple(Row(name, each, sizes[name], packed.sizes[name]) for name, each in models.items())
    return Packing(packed.data, rows, tuple(dict.fromkeys(warnings)), frozenset(mentioned))


def named(paths: Sequence[Path]) -> dict[str, Path]:
    """By the names that they are unpacked under, which must differ on every system."""
    found: dict[str, Path] = {}
    for path in paths:
        if os.path.realpath(other := found.setdefault(caseless(path.stem), path)) != os.path.realpath(path):
            cause = f"it has the same name as {other}, so one would replace the other when unpacked"
            raise ConfigError(Origin(str(path)), cause, "Rename one, or pack them into separate files.")
        if path.is_file() and not FILE_NAME.fullmatch(path.stem):
            raise ConfigError(Origin(str(path)), "not every system allows a file this name", "Rename it.")
    return {composed(path.stem): path for path in found.values()}


def read_mention(name: str) -> bytes:
    """No project bounds these models, so what one mentions may lie anywhere on the same disk."""
    path = Path(os.path.abspath(name))
    if path.anchor != Path.cwd().anchor and path.anchor.startswith(("\\\\", "//")):
        raise FileNotFoundError(0, "it is on another machine")
    return Files(Path(path.anchor)).read_any_case(path.relative_to(path.anchor).as_posix())


def configured_recipe(path: Path) -> Recipe:
    root = nearest_project(path)
    if not root:
        return Recipe()
    return recipe_for(Path(os.path.abspath(path)).relative_to(root).as_posix(), read_config(root).rules("models"))


def unpack_models(path: Path, folder: Path, format_: str = "obj") -> int:
    """Gives the number of models. It writes nothing if that would replace a file that it did not write itself."""
    if folder.exists() and not folder.is_dir():
        raise ConfigError(Origin(str(folder)), "the output is not a folder", "Name a folder.")
    models = unpacked_files(read_file(path), str(path), format_)
    contents = {folder / file: content for files in models for file, content in files.items()}
    for file in contents:
        if file.exists() and not is_unpacked(read_file(file)):
            cause = "unpacking would replace this file, and what comes back is not as exact as an original"
            raise ConfigError(Origin(str(file)), cause, "Name another folder.")
    for file, content in contents.items():
        replace_file(file, content)
    return len(models)
