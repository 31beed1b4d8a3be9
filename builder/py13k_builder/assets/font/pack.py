"""Keep of each font what the game could show, or what its settings say."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from py13k_builder.assets.data_kind import Recoded
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.font.characters import characters_shown
from py13k_builder.assets.font.check import smallest_font
from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.readings import Reader
from py13k_builder.project.file_settings import choices_for
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project
from py13k_builder.project.settings import Config
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import Request
from py13k_compressor.font.subset import characters_in, subset_font
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import Program

RANGE = re.compile(r"(.)-(.)", re.DOTALL)
SHOWS_NAMES = "name", "style_name", "getattr"
FEW = 100  # characters: a font with no more is not worth a note
MOST_NAMED = 12


@dataclass(frozen=True)
class LoadedFont:
    """`content` is as its settings have it. Recoding fills in the rest. `shown` is None for any text at all."""

    original: bytes
    content: bytes
    shipped: bytes = b""
    shown: frozenset[str] | None = None


def spelt_out(characters: str) -> str:
    """`a-c-` => `abc-`."""
    return RANGE.sub(lambda found: "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1))) or found[0], characters)


def load_font(request: Request, files: Files, config: Config) -> Loaded[LoadedFont]:
    original = request.read(files)
    if not (choices := choices_for(request.file, config.rules("fonts"), ["characters"])):
        return Loaded(LoadedFont(original, original))
    if content := Stages(files.root).run(subset_font, original, spelt_out(choices["characters"]), keeps_names=True):
        return Loaded(LoadedFont(original, content))
    cause = "its `characters` are passed over, since it is not a sound TrueType or OpenType font with fixed outlines"
    warning = Problem(Origin(request.file), cause, "Export it as a static TTF.")
    return Loaded(LoadedFont(original, original), warnings=(warning,))


def pack_fonts(
    fonts: Mapping[str, LoadedFont], folder: GameFolder, program: Program, project: Project
) -> Recoded[LoadedFont]:
    index, stages = Index(program), Stages(project.root)
    shown = characters_shown(index, folder, project)
    wanted = None if shown.characters is None else "".join(sorted(shown.characters))
    assets, warnings, notes, whole = {}, [], [], []
    for name, font in fonts.items():
        shipped, present = font.content, stages.run(characters_in, font.content)
        if folder.only_read_by(name, Reader.FONT):
            notice = choices_for(name, project.config.rules("fonts"), ["notice"]).get("notice", True)
            names = bool(index.first_use(SHOWS_NAMES))
            shipped = stages.run(smallest_font, font.content, wanted, keeps_names=names, keeps_notice=notice)
            if (
                wanted is not None
                and len(stages.run(characters_in, shipped)) == len(present) > max(len(wanted), FEW) * 2
            ):
                cause = "a subset of this font would not draw exactly as it does"
                notes.append(Problem(Origin(name), cause, "So every glyph ships, unless `characters` narrows it."))
                assets[name] = replace(font, shipped=shipped)
                continue
        assets[name] = replace(font, shipped=shipped, shown=shown.characters)
        if font.content == font.original:
            whole += [name] if len(present) > FEW else []
        elif lost := sorted((shown.written & stages.run(characters_in, font.original)) - present):
            cause = f"the game shows `{''.join(lost[:MOST_NAMED])}`, which its `characters` leave out"
            warnings.append(
                Problem(Origin(name), cause, "Add them under [tool.py13k.fonts], unless another font draws them.")
            )
    if shown.cause and whole:
        advice = f"So every glyph of {', '.join(whole)} ships. `characters` under [tool.py13k.fonts] narrows a font."
        notes.append(Problem(shown.cause, "this may bring in text of any kind, which a font may then show", advice))
    return Recoded(assets, {name: font.shipped for name, font in assets.items()}, None, tuple(warnings), tuple(notes))
