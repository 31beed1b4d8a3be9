"""Read an effect or a song, with the instruments that the settings give it."""

from py13k_builder.assets.kind import Loaded
from py13k_builder.assets.sound import EFFECT, SONG
from py13k_builder.project.files import Files
from py13k_builder.project.settings import Config
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import AssetCall, Request
from py13k_compressor.problems import InputError
from py13k_compressor.sound.band import Band
from py13k_compressor.sound.effect import Effect
from py13k_compressor.sound.features import Sound
from py13k_compressor.sound.load import is_song, load_effect, load_song
from py13k_compressor.sound.score import Score


def load_sound(request: Request, files: Files, config: Config) -> Loaded[Sound]:
    data = request.read(files)
    if not is_song(data, request.file):
        return Loaded(load_effect(data, request.file))
    band, mentioned = band_for(request.file, files, config)
    score, warnings = Stages(files.root).run(load_song, data, request.file, band)
    return Loaded(score, mentioned, warnings)


def band_for(file: str, files: Files, config: Config) -> tuple[Band, frozenset[str]]:
    """With the files that it was read from. Every entry that matches counts, and a later one overrides an earlier."""
    tables: dict[str, dict[int, Effect]] = {"channels": {}, "programs": {}, "drums": {}}
    mentioned = set()
    for entry in (entry for entry in config.rules("sounds") if entry.matches(file)):
        for key, table in tables.items():
            for number, path in entry.choices.get(key, {}).items():
                request = Request(path, entry.setting.origin, entry.setting.quote)
                if not isinstance(effect := load_effect(request.read(files), request.file), Effect):
                    raise entry.setting.error(f"{path} is jsfxr's, and cannot be an instrument", "Name a ZzFX effect.")
                table[int(number)] = effect
                mentioned.add(request.file)
    return Band(**tables), frozenset(mentioned)


def check_call(role: str, request: Request, sound: Sound) -> None:
    right: AssetCall = SONG if isinstance(sound, Score) else EFFECT
    if role != right.role:
        cause = f"{request.path} is {'an effect' if right is EFFECT else 'a song'}"
        raise InputError(request.origin, cause, f"Load it with `{right.name}()`.", request.quote)
