"""Read a recording, and store it as Opus if the settings or `--fit` ask."""

import hashlib
from dataclasses import dataclass

from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.recording import LOSSES, TABLE
from py13k_builder.assets.saved_settings import saved_settings
from py13k_builder.project.file_settings import LEAST_KILOBITS, choices_for
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.settings import Config
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import Request


@dataclass(frozen=True)
class LoadedRecording:
    """`content` is the file as the game is to hear it. That is Opus if it has `kilobits`, a second.

    It `can_be_opus` unasked if nothing in the game could tell but by ear.
    """

    original: bytes
    content: bytes
    kilobits: int = 0
    is_music: bool = False  # only `pygame.mixer.music` plays it
    can_be_opus: bool = False


def load_recording(request: Request, files: Files, config: Config, fit: Fit) -> Loaded[LoadedRecording]:
    file, stages, original = request.file, Stages(files.root), request.read(files)
    own = choices_for(file, config.rules(TABLE), LOSSES).get("opus", 0)
    chosen, warnings = saved_settings(
        file,
        fit,
        TABLE,
        LOSSES,
        lambda: fingerprint(original, own),
        lambda choice: choice.settings.get("opus", 0) >= floor_of(file, config),
    )
    kilobits = chosen["opus"] if chosen else own
    content = stages.run(encoded, original, file, kilobits) if kilobits else original
    return Loaded(LoadedRecording(original, content, kilobits), warnings=warnings)


def floor_of(file: str, config: Config) -> int:
    return int(choices_for(file, config.rules(TABLE), ["min_opus"]).get("min_opus", LEAST_KILOBITS))


def fingerprint(original: bytes, own: int) -> str:
    return hashlib.sha256(b"%d " % own + original).hexdigest()[:16]


def encoded(original: bytes, file: str, kilobits: int) -> bytes:
    from py13k_compressor.sound.opus import as_opus, loop_tags  # most builds need no libsndfile
    from py13k_compressor.sound.recording import read_recording

    return as_opus(read_recording(original, file), kilobits, loop_tags(original))
