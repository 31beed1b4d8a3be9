"""Between sound files on disk: what a game would hear of one, and the effect that is nearest to another."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from py13k_builder.assets.recording.load import load_recording
from py13k_builder.assets.sound.load import load_sound
from py13k_builder.project.files import Files, nearest_project
from py13k_builder.project.fit_file import read_fit
from py13k_builder.project.named_files import read_file
from py13k_builder.project.output import check_output, replace_file, replace_files
from py13k_builder.project.settings import Config, ConfigError, read_config
from py13k_builder.scan.slots import Request
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.sound.effect import Effect, as_call
from py13k_compressor.sound.load import load_effect
from py13k_compressor.sound.match.search import LONGEST_TO_MATCH, Match, nearest_effect, trimmed
from py13k_compressor.sound.read import is_recording
from py13k_compressor.sound.recording import SIGNATURE, Recording, as_wav, read_recording
from py13k_compressor.sound.render import render
from py13k_compressor.sound.shipped.units import RATE
from py13k_compressor.sound.spectrogram import picture

PAUSE = RATE // 2


def is_signed(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(256)
    return not head or SIGNATURE.encode() in head


def render_file(path: Path, output: Path) -> tuple[Recording, tuple[Problem, ...]]:
    """With the settings of the project that it lies in."""
    check_output(output, None, f"{path.stem}.wav", "sound that py13k wrote", is_signed)
    data, real = read_file(path), Path(os.path.realpath(path))
    if output.exists() and output.samefile(path):
        raise ConfigError(Origin(str(output)), "the output would replace the input", "Name another file.")
    project = nearest_project(real)
    root, config = project or real.parent, read_config(project) if project else Config()
    request = Request(real.relative_to(root).as_posix(), Origin(str(path)), "")
    if is_recording(data):
        stored = load_recording(request, Files(root), config, read_fit(root))
        recording, warnings = read_recording(stored.value.content, str(path)), stored.warnings
    else:
        loaded = load_sound(request, Files(root), config)
        recording, warnings = Recording(render(loaded.value)), loaded.warnings
    replace_file(output, as_wav(recording))
    return recording, warnings


@dataclass(frozen=True)
class Comparison:
    """`wav` has the recording, a pause and the effect. `png` has the one above the other."""

    match: Match
    wav: Path
    png: Path


def match_file(path: Path, output: Path, effort: float) -> Comparison:
    wav, png = (output.parent / f"{output.stem}.compare.{ending}" for ending in ("wav", "png"))
    check_output(output, None, f"{path.stem}.zzfx", "ZzFX effect", is_effect)
    for each in wav, png:
        check_output(each, None, each.name, "comparison that py13k wrote", is_signed)
    samples = trimmed(read_recording(read_file(path), str(path), LONGEST_TO_MATCH).mono(), str(path))
    match = nearest_effect(samples, effort)
    made = render(match.effect)[:, 0]
    both = Recording(np.concatenate([samples, np.zeros(PAUSE), made])[:, None])
    replace_files({output: f"{as_call(match.effect)}\n".encode(), wav: as_wav(both), png: picture(samples, made)})
    return Comparison(match, wav, png)


def is_effect(path: Path) -> bool:
    try:
        return not path.stat().st_size or isinstance(load_effect(read_file(path), path.name), Effect)
    except InputError:
        return False
