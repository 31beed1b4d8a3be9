"""Effects and songs, from `sfx()` and `song()`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.kind import AssetKind, Loaded, Packed
from py13k_builder.project.file_settings import idle_rules
from py13k_builder.scan.slots import AssetCall, Request

if TYPE_CHECKING:
    from py13k_builder.project.files import Files
    from py13k_builder.project.fit_file import Fit
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.project.settings import Config
    from py13k_builder.scan.sources import Sources
    from py13k_compressor.problems import Problem
    from py13k_compressor.sound.features import Sound

PLAYER = "py13k._player"
EFFECT = AssetCall("sfx", "effect", ("sounds/jump.zzfx",), (PLAYER, "sfx"), is_starred=False)
SONG = AssetCall("song", "song", ("sounds/theme.mid",), (PLAYER, "song"), is_starred=False)


class Sounds(AssetKind["Sound"]):
    name, heading, colour = "sound", "Sounds", "#f07f6a"
    calls = (EFFECT, SONG)

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[Sound]:
        from py13k_builder.assets.sound.load import load_sound

        return load_sound(request, files, config)

    def pack(self, assets: Mapping[str, Sound], sources: Sources, project: Project, options: Options) -> Packed:
        if PLAYER not in sources.modules:
            return Packed(sources)
        from py13k_builder.assets.sound.pack import pack_sounds

        return pack_sounds(assets, self.slots(sources), sources, project)

    def from_source(self, call: AssetCall, requests: Sequence[Request], files: Files) -> object:
        from py13k_builder.assets.sound.source import play_from_source

        return play_from_source(call, requests[0], files)

    def warnings(self, assets: Mapping[str, Sound], project: Project, options: Options) -> Iterable[Problem]:
        advice = "Give the path as `song()` does, from the project's folder."
        return idle_rules(project.config.rules("sounds"), assets, "song", advice)

    def previews(self, assets: Mapping[str, Sound], costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        if not costs:
            return ()
        from py13k_builder.assets.sound.preview import preview_of

        return [preview_of(file, assets[file], cost) for file, cost in costs.items()]


KIND = Sounds()
