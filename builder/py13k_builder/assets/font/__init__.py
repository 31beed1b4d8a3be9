"""Fonts that only pygame reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.kind import AssetKind, Change, Loaded, Recoded
from py13k_builder.assets.readings import Reader
from py13k_builder.project.file_settings import choices_for, idle_rules

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.assets.font.pack import LoadedFont
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_builder.scan.slots import Request
    from py13k_compressor.python.program import Program

    Values = Mapping[str, LoadedFont]

ASCII = " -~"


class Fonts(AssetKind["LoadedFont"]):
    name, heading, colour = "font", "Fonts", "#e0d068"
    endings = ".ttf", ".otf", ".woff"
    loaders = "font.Font", "freetype.Font"

    def is_lowered(self, file: str, config: Config, fit: Fit) -> bool:
        return file.lower().endswith(self.endings) and bool(choices_for(file, config.rules("fonts"), ["characters"]))

    def claims(self, folder: GameFolder, config: Config, fit: Fit) -> Iterable[str]:
        names = (name for name in folder.files if name.lower().endswith(self.endings))
        return [name for name in names if folder.only_read_by(name, Reader.FONT) or self.is_lowered(name, config, fit)]

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[LoadedFont]:
        from py13k_builder.assets.font.pack import load_font

        return load_font(request, files, config)

    def stand_in(self, request: Request, files: Files, config: Config, fit: Fit) -> bytes:
        return self.load(request, files, config).value.content

    def recode(
        self, assets: Values, folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[LoadedFont]:
        advice = "Give the path of a TTF, OTF or WOFF file, from the project's folder."
        names = [name for name in folder.files if name.lower().endswith(self.endings)]
        warnings = tuple(idle_rules(project.config.rules("fonts"), names, "font", advice))
        if not assets:
            return Recoded(warnings=warnings)
        from py13k_builder.assets.font.pack import pack_fonts

        recoded = pack_fonts(assets, folder, program, project)
        return replace(recoded, warnings=warnings + recoded.warnings)

    def suggestions(self, assets: Values, project: Project, excess: int) -> Iterable[Change]:
        if names := [name for name, font in assets.items() if font.shown is None and font.content == font.original]:
            advice = f'If ASCII will do, set `characters = "{ASCII}"` for {", ".join(names)} under [tool.py13k.fonts]'
            yield Change(advice, lambda project: project.with_rules("fonts", names, {"characters": ASCII}))

    def previews(self, assets: Values, costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        if not assets:
            return ()
        from py13k_builder.assets.font.glyphs import font_costs

        return font_costs(assets, costs)


KIND = Fonts()
