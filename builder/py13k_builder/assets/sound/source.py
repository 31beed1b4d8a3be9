"""`sfx()` and `song()` in a game that runs from source. They run the code that would ship."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from py13k_builder.assets.sound import PLAYER
from py13k_builder.assets.sound.load import check_call, load_sound
from py13k_builder.assets.sound.numpy_use import running_game_has_numpy
from py13k_builder.assets.sound.song_cache import is_slow, stamps
from py13k_builder.project.files import Files
from py13k_builder.project.finder import KIT, SHIPPING
from py13k_builder.project.settings import read_config
from py13k_builder.project.stages import keeping
from py13k_builder.scan.slots import AssetCall, Request
from py13k_compressor.sound.features import needs, player
from py13k_compressor.sound.notation import notation

PLAYER_FILE = SHIPPING[KIT] / f"{PLAYER.rpartition('.')[2]}.py"

ready: dict[tuple[Path, str, str], Callable[[], object]] = {}


def play_from_source(call: AssetCall, request: Request, files: Files) -> object:
    """Like a packed game, it makes each sound's samples once, and gives a new `Sound` at every call."""
    if (key := (files.root, call.name, request.file)) not in ready:
        ready[key] = prepared(call, request, files)
    return ready[key]()


def prepared(call: AssetCall, request: Request, files: Files) -> Callable[[], object]:
    config = read_config(files.root)
    with keeping():
        loaded = load_sound(request, files, config)
    sound, uses_numpy = loaded.value, running_game_has_numpy(files.root)
    check_call(call.role, request, sound)
    for warning in loaded.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    features = needs([sound], uses_numpy=uses_numpy, is_cached=config.caches and is_slow(sound, uses_numpy))
    stamp = stamps({request.file: sound}, uses_numpy).get(request.file, "")
    return partial(player(features, PLAYER_FILE)[call.name], notation(sound, features, stamp))
