"""Images that only pygame reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.data_kind import DataKind, Recoded
from py13k_builder.assets.image.sight import Sight, sight_of
from py13k_builder.assets.kind import Candidates, Change, Loaded
from py13k_builder.assets.readings import Reader

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.assets.image.load import LoadedImage
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_builder.scan.slots import Request
    from py13k_compressor.python.program import Program

    Values = Mapping[str, LoadedImage]

LOSSES = "colours", "clear_hidden", "regions"


class Images(DataKind["LoadedImage"]):
    name, heading, colour = "image", "Images", "#d977d0"
    is_lossy = True
    endings = ".png", ".bmp", ".gif", ".tga", ".webp"
    readers, table, losses = (Reader.IMAGE,), "images", LOSSES
    loaders = "image.load", "image.load_extended"

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[LoadedImage]:
        from py13k_builder.assets.image.load import load_image

        return load_image(request, files, config, fit or {})

    def recode(
        self, assets: Values, folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[LoadedImage]:
        from py13k_builder.assets.image.pack import pack_images
        from py13k_compressor.python.program import vocabulary

        converts, images = "convert" in vocabulary(*program.trees), {}
        for name, image in assets.items():
            sight = sight_of(folder.only_read_by(name, Reader.IMAGE))
            images[name] = replace(image, sight=sight, shows_hidden=converts and sight is not Sight.RGBA)
        others = [content for name, content in folder.files.items() if name not in images]
        return pack_images(images, others, project, fast=options.fast)

    def remarks(self, assets: Values, project: Project) -> Iterable[str]:
        if count := sum(image.is_lowered for image in assets.values()):
            which = "1 image loses" if count == 1 else f"{count:,} images lose"
            yield f"{which} what the settings or --fit gave up. `py13k run` shows the same."

    def suggestions(self, assets: Values, project: Project, excess: int) -> Iterable[Change]:
        if assets:
            from py13k_builder.assets.image.candidates import changes

            yield from changes(project, assets)

    def candidates(self, assets: Values, project: Project) -> Mapping[str, Candidates]:
        from py13k_builder.assets.image.candidates import candidates_of

        return dict(candidates_of(project, assets))

    def previews(self, assets: Values, costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        from py13k_builder.assets.image.heat import image_costs

        return image_costs(assets, costs)


KIND = Images()
