"""The ways in which one image can be made smaller, for `--fit` and for advice.

`--fit` first clears hidden colours, unless the game could show them by `convert()`. It then merges a quarter of the
colours at a time. An image's error is the fourth-power mean of its visible pixels' change, where black to white is 1.
That is weighed as a model's error is, so 1% of one counts as 1% of the other.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from py13k_builder.assets.advice import file_settings
from py13k_builder.assets.frontier import LEAST_LOSS, frontier
from py13k_builder.assets.image.forms import exact_picture, packed_size, smallest_file
from py13k_builder.assets.image.load import Floors, LoadedImage, file_of, fingerprint, read_picture
from py13k_builder.assets.image.sight import Sight
from py13k_builder.assets.kind import Change
from py13k_builder.project.fit_file import SavedSettings
from py13k_builder.project.project import Project
from py13k_builder.project.settings import LONGEST_STARTUP
from py13k_builder.project.stages import Stages
from py13k_compressor.image.encode import encode
from py13k_compressor.image.files import Effort
from py13k_compressor.image.loss import Merger, hidden_colours, visible_error, with_hidden_cleared
from py13k_compressor.image.picture import Picture

KEPT_PER_STEP = 0.75  # of the colours
MOST_COLOURS, COUNTS_TO_ADVISE = 256, (4, 8, 16, 32, 64, 128, 256)
MOST_TO_ADVISE, MOST_NAMED = 12, 4


@dataclass(frozen=True)
class ImageCandidate:
    colours: int
    clears_hidden: bool
    error: float
    size: float

    def facts(self) -> dict[str, object]:
        return {"colours": self.colours, "clear_hidden": self.clears_hidden, "error": self.error}

    def cells(self) -> dict[str, str]:
        hidden = "cleared" if self.clears_hidden else "kept"
        return {"Colours": f"{self.colours:,}", "Hidden colours": hidden, "Error": f"{self.error:.2%}"}


class ImageCandidates:
    """The first step clears what nobody sees, and each further one merges a quarter of the colours."""

    def __init__(self, name: str, image: LoadedImage, picture: Picture, project: Project) -> None:
        self.name, self.image, self.picture = name, image, picture
        self.floors, self.stages = Floors.of(name, project.config), Stages(project.root)
        self.clears = not image.shows_hidden and hidden_colours(picture) > 1
        self.measured: list[ImageCandidate] = []

    @cached_property
    def merger(self) -> Merger:
        return Merger(with_hidden_cleared(self.picture) if self.clears else self.picture)

    @cached_property
    def own(self) -> ImageCandidate:
        return ImageCandidate(self.merger.count, False, 0, self.size_of(self.picture))

    @cached_property
    def steps(self) -> list[tuple[int, float]]:
        """The counts of colours that are not yet measured, each with its error."""
        found, count = [(self.merger.count, 0.0)] if self.clears else [], self.merger.count
        while count > self.floors.min_colours:
            count = max(min(int(count * KEPT_PER_STEP), MOST_COLOURS), self.floors.min_colours)
            if (error := visible_error(self.picture, self.merger.merged(count))) > self.floors.max_error:
                break
            found.append((count, error))
        return found

    def size_of(self, picture: Picture) -> float:
        content, is_coded = file_of(picture, self.name), self.image.bits is not None
        return self.stages.run(estimated_bytes, content, self.name, self.image.sight, is_coded=is_coded)

    def explore(self, most_loss: float) -> None:
        while self.steps and self.steps[0][1] ** 2 <= most_loss:
            count, error = self.steps.pop(0)
            self.measured.append(ImageCandidate(count, self.clears, error, self.size_of(self.merger.merged(count))))

    def options(self) -> list[ImageCandidate]:
        return frontier(self.own, self.measured, lambda each: each.error)

    def loss(self, option: ImageCandidate) -> float:
        """On the models' scale: one part in a hundred of the way from black to white is as one of a model's size."""
        return 0 if option is self.own else max(option.error**2, LEAST_LOSS)

    def choice(self, option: ImageCandidate) -> SavedSettings:
        settings: dict[str, object] = {"clear_hidden": True} if option.clears_hidden else {}
        settings |= {"colours": option.colours} if option.colours < self.own.colours else {}
        return SavedSettings(settings, option.error, fingerprint(self.image.as_set, self.name))


def estimated_bytes(content: bytes, name: str, sight: Sight, *, is_coded: bool) -> int:
    """Packed alone. It ranks choices; only a build gives a size."""
    if is_coded and (picture := exact_picture(content, name, sight)):
        return len(encode({name: picture}).stream)
    return packed_size(smallest_file(content, name, sight, Effort.USUAL))


def candidates_of(project: Project, images: Mapping[str, LoadedImage]) -> Iterator[tuple[str, ImageCandidates]]:
    for name, image in images.items():
        if image.sight < Sight.FILE and (picture := read_picture(image.as_set, name)):
            yield name, ImageCandidates(name, image, picture, project)


def changes(project: Project, images: Mapping[str, LoadedImage]) -> Iterator[Change]:
    """For the dearest images."""
    yield from more_time(project, images)
    dearest = sorted(images, key=lambda name: -cost(images[name]))[:MOST_TO_ADVISE]
    found = dict(candidates_of(project, {name: images[name] for name in dearest}))
    if names := [name for name, each in found.items() if each.clears]:
        yield with_rule(names[:MOST_NAMED], "clear_hidden", True)
    most = next(iter(found.values())).merger.count if found else 0
    for count in (count for count in COUNTS_TO_ADVISE if most / 4 < count < most or most > count == MOST_COLOURS):
        if names := list(islice((name for name, each in found.items() if allows(each, count)), MOST_NAMED)):
            yield with_rule(names, "colours", count)
            break


def cost(image: LoadedImage) -> float:
    return len(image.shipped) if image.bits is None else float(image.bits.sum()) / 8


def allows(image: ImageCandidates, count: int) -> bool:
    if not image.floors.min_colours <= count < image.merger.count:
        return False
    return visible_error(image.picture, image.merger.merged(count)) <= image.floors.max_error


def with_rule(names: list[str], key: str, value: object) -> Change:
    advice = f"Under [tool.py13k.images], set `{key} = {str(value).lower()}` for {', '.join(names)}"
    return file_settings(advice, "images", {name: {key: value} for name in names})


def more_time(project: Project, images: Mapping[str, LoadedImage]) -> Iterator[Change]:
    wanted = sum(image.seconds for image in images.values())
    longer = min(math.ceil(wanted * 1.2 + 3), LONGEST_STARTUP)
    if any(image.seconds and image.bits is None for image in images.values()) and longer > project.config.startup:
        advice = f"Give the images longer to unpack, with `startup = {longer}`"
        yield Change(advice, lambda project: project.with_setting("startup", longer))
