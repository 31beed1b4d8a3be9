"""Read an image, and give up what the settings and `--fit` ask."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from py13k_builder.assets.image import LOSSES
from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.image.surface import MOST_PIXELS, is_tga, opened, original_surface, picture_of
from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.saved_settings import saved_settings
from py13k_builder.project.file_settings import choices_for
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit, SavedSettings
from py13k_builder.project.settings import Config
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import Request
from py13k_compressor.image.files import Effort, as_tga, plain_file
from py13k_compressor.image.loss import Merger, with_hidden_cleared, with_only
from py13k_compressor.image.picture import Picture
from py13k_compressor.problems import Origin, Problem


@dataclass(frozen=True)
class Floors:
    """How far `build --fit` may lower an image."""

    min_colours: int = 2
    max_error: float = 0.1

    @staticmethod
    def of(file: str, config: Config) -> "Floors":
        return Floors(**choices_for(file, config.rules("images"), ("min_colours", "max_error")))

    def allow(self, choice: SavedSettings) -> bool:
        return bool(choice.error <= self.max_error and choice.settings.get("colours", 256) >= self.min_colours)


@dataclass(frozen=True)
class LoadedImage:
    """`content` is the file as the game is to see it, and `as_set` is that before `--fit` gave up anything.

    Recoding fills in the rest. `bits` has what each pixel cost, if the image is in our own codec, and `seconds`
    is what that takes, or would take.
    """

    content: bytes
    as_set: bytes
    is_lowered: bool = False
    sight: Sight = Sight.FILE
    shows_hidden: bool = True
    shipped: bytes = b""
    bits: NDArray[np.float32] | None = None
    seconds: float = 0


def load_image(request: Request, files: Files, config: Config, fit: Fit) -> Loaded[LoadedImage]:
    file, stages, original = request.file, Stages(files.root), request.read(files)
    own = choices_for(file, config.rules("images"), LOSSES)
    if own and getattr(opened(original, file), "is_animated", False):
        cause = "its settings are passed over, since they would leave only its first frame"
        warning = Problem(Origin(file), cause, "Save its frames as one sheet.")
        return Loaded(LoadedImage(original, original), warnings=(warning,))
    as_set = stages.run(lowered, original, file, own) if own else original
    if not as_set:
        cause = f"its settings are passed over, since it is damaged, of a rare kind, or over {MOST_PIXELS:,} pixels"
        return Loaded(
            LoadedImage(original, original), warnings=(Problem(Origin(file), cause, "Save it as a plain PNG."),)
        )
    chosen, warnings = saved_settings(
        file, fit, "images", LOSSES, lambda: stages.run(fingerprint, as_set, file), Floors.of(file, config).allow
    )
    if chosen is None:
        return Loaded(LoadedImage(as_set, as_set, bool(own)), warnings=warnings)
    return Loaded(LoadedImage(stages.run(lowered, as_set, file, chosen) or as_set, as_set, True))


def read_picture(content: bytes, name: str) -> Picture | None:
    surface = original_surface(content, name)
    return picture_of(surface) if surface else None


def fingerprint(content: bytes, name: str) -> str:
    """Of the pixels, so that saving the same picture again does not count."""
    picture = read_picture(content, name)
    return hashlib.sha256(b"%d" % picture.width + picture.colours().tobytes()).hexdigest()[:16] if picture else ""


def lowered(content: bytes, name: str, settings: Mapping[str, Any]) -> bytes:
    """Empty if it cannot be read."""
    if not (picture := read_picture(content, name)):
        return b""
    if "regions" in settings:
        picture = with_only(picture, settings["regions"])
    if settings.get("clear_hidden"):
        picture = with_hidden_cleared(picture)
    return file_of(Merger(picture).merged(settings["colours"]) if "colours" in settings else picture, name)


def file_of(picture: Picture, name: str) -> bytes:
    return plain_file(as_tga(picture) if is_tga(name) else picture, Effort.QUICK)
