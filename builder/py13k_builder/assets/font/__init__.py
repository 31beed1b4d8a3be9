"""Fonts that only pygame reads.

Text from outside is what is typed, a key's name, `chr`, the command line or environment, a path, or an error's message.
It counts only if it could reach a font: `event.unicode == "q"` and `print(error)` do not. These always count: reading a
file that neither ships nor is the game's own save, a data file that is not UTF-8, a file that is there for players to
edit, and importing a library that could bring any text, such as `socket`, `locale` or one that py13k does not know.
Players' files are known by name: `.ini`, `.cfg`, `.toml` and the like, `settings.json`, `config.txt`, or anything in
`mods/`. Levels and dialogue are part of the game, as its code is.

A subset is drawn beside the original, at ten sizes and in every pair of its first 130 characters. If anything
differs, the font keeps every character.

Its copyright and licence notices stay, unless the licence is CC0. `notice = false` drops them, for a font whose notice
you give elsewhere. Its dates, checksums and other names go, but for the family and style if the game could ask for
them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.data_kind import DataKind, Recoded
from py13k_builder.assets.kind import Change, Loaded
from py13k_builder.assets.readings import Reader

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


class Fonts(DataKind["LoadedFont"]):
    name, heading, colour = "font", "Fonts", "#e0d068"
    endings = ".ttf", ".otf", ".woff"
    readers, table, losses = (Reader.FONT,), "fonts", ("characters",)
    loaders = "font.Font", "freetype.Font"

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[LoadedFont]:
        from py13k_builder.assets.font.pack import load_font

        return load_font(request, files, config)

    def recode(
        self, assets: Values, folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[LoadedFont]:
        from py13k_builder.assets.font.pack import pack_fonts

        return pack_fonts(assets, folder, program, project)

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
