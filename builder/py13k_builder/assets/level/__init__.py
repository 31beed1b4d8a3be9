"""JSON and XML that only a parser reads, such as the maps of Tiled and LDtk."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from py13k_builder.assets.data_kind import DataKind, Recoded
from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.readings import Reader

if TYPE_CHECKING:
    from py13k_builder.assets.folder import GameFolder
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_builder.scan.slots import Request
    from py13k_compressor.python.program import Program

XML_READERS = Reader.ELEMENT_TREE, Reader.DOM, Reader.PYTMX
LARGEST = 32 * 2**20
LEADING = b"\xef\xbb\xbf \t\r\n"


def parsers_for(content: bytes) -> tuple[Reader, ...]:
    """`pygame.image.load` reads SVG too."""
    first = content[:4096].lstrip(LEADING)[:1]
    if len(content) > LARGEST or not first or b"<svg" in content:
        return ()
    return (Reader.JSON,) if first in b"[{" else XML_READERS if first == b"<" else ()


class Level(NamedTuple):
    content: bytes


class Levels(DataKind[Level]):
    name, heading, colour = "level", "Levels", "#5fc9d8"
    endings = ".json", ".tmj", ".tsj", ".ldtk", ".ldtkl", ".tmx", ".tsx", ".xml"

    def claims(self, folder: GameFolder, config: Config, fit: Fit) -> Iterable[str]:
        return [name for name, content in folder.files.items() if folder.only_read_by(name, *parsers_for(content))]

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[Level]:
        return Loaded(Level(request.read(files)))

    def recode(
        self, assets: Mapping[str, Level], folder: GameFolder, program: Program, project: Project, options: Options
    ) -> Recoded[Level]:
        from py13k_builder.assets.level.minify import minified

        return Recoded(assets, minified(assets, folder, program, project))


KIND = Levels()
