"""What effects and songs add to a game beside JavaScript's, how soon they are ready, and how near `sound match` comes.

    python -m benchmarks.sound_size [FOLDER]

FOLDER may have MIDI files and ZzFXM songs in `music/`, and recordings in `sounds/`.
"""

import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import zzfx_reference as reference
from benchmarks.code_size import line
from benchmarks.corpus import CHECKOUT, npm_package
from benchmarks.process import measure
from py13k_builder.bundle import pipeline
from py13k_builder.project.project import open_project
from py13k_compressor.pack.deflate import zopfli_stream
from py13k_compressor.sound.band import Band
from py13k_compressor.sound.load import load_effect, load_song
from py13k_compressor.sound.match.search import nearest_effect, trimmed
from py13k_compressor.sound.opus import as_opus
from py13k_compressor.sound.recording import Recording, read_recording
from py13k_compressor.sound.render import render
from py13k_compressor.sound.spectrogram import Target

ZOPFLI_ROUNDS = 15
OPUS_RATES = 6, 24
GAMES = {"With numpy": "reef", "Without": "platformer"}
OWN_TUNE = CHECKOUT / "examples/platformer/sounds/homeward.mid"
OWN_SOUNDS = re.compile(r'\b(sfx|song)\("[^"]*"\)')
OPENING = "import pygame\npygame.init()\n"


def deflated(data: bytes) -> int:
    return len(zopfli_stream(data, ZOPFLI_ROUNDS, split=True))


def built(game: str, effects: Sequence[str], songs: Sequence[Path], scratch: Path) -> pipeline.Build:
    """`game` is an example, without its tuning and its own calls for sounds, or else a script."""
    shutil.rmtree(root := scratch / "game", ignore_errors=True)
    if game in GAMES.values():
        shutil.copytree(CHECKOUT / "examples" / game, root, ignore=shutil.ignore_patterns("*tuning*", ".*", "dist"))
    else:
        root.mkdir()
        (root / "main.py").write_text(game)
    calls = [f'song("{Path(shutil.copy(path, root)).name}")' for path in songs]
    for number, text in enumerate(effects):
        (root / f"{number}.zzfx").write_text(text)
        calls.append(f'sfx("{number}.zzfx")')
    entry = open_project(root).entry.file
    own = OWN_SOUNDS.sub("pygame.mixer.Sound(b'')", entry.read_text()).replace("from py13k import sfx, song\n", "")
    entry.write_text(own + "from py13k import sfx, song\n" + "".join(f"{call}.play()\n" for call in calls))
    return pipeline.build(open_project(root, budget="1m"))


def player_bytes(build: pipeline.Build) -> int:
    return sum(part.packed_bytes for part in build.parts if re.search(r"sound/shipped/|/_player", part.name))


def sound_bytes(build: pipeline.Build) -> list[int]:
    return [part.packed_bytes for part in build.parts if part.kind == "sound"]


def player_lines(tunes: Sequence[Path], scratch: Path) -> None:
    published, designed = reference.published_effects(), reference.designed_effects(12)
    cases: dict[str, tuple[Sequence[str], Sequence[Path]]] = {
        "One plain effect": (["[,,440]"], []),
        f"The {len(published)} effects of ZzFX's README": (published, []),
        "12 effects from its designer's buttons": (designed, []),
        "12 effects from jsfxr's buttons": (reference.jsfxr_effects(12), []),
        "The platformer's tune": ([], [OWN_TUNE]),
        "That and the README's effects": (published, [OWN_TUNE]),
        "That and the designer's effects": (designed, [OWN_TUNE]),
    }
    line("Sounds", *(f"Player, {name.lower()}" for name in GAMES), "Each effect", "Each, in JavaScript")
    line("---", *["---:"] * 4)
    for name, (effects, songs) in cases.items():
        builds = [built(game, effects, songs, scratch) for game in GAMES.values()]
        each: tuple[str, ...] = "", ""
        if effects[1:] and not songs:
            theirs = deflated(";".join(re.sub(r";? //.*", "", text) for text in effects).encode())
            each = f"{statistics.mean(sound_bytes(builds[0])):.1f}", f"{theirs / len(effects):.1f}"
        line(name, *map(player_bytes, builds), *each)
    micro = (npm_package(reference.ZZFX) / "ZzFXMicro.min.js").read_text(encoding="utf-8")
    print(f"\nZzFX's own player, without its comments, deflates to {deflated(re.sub('//.*', '', micro).encode()):,}.\n")

    empty = len(built(OPENING, [], [], scratch).archive)
    line("Tune", "Seconds", "File, deflated", "In a game", "With 12 effects, in an empty script")
    line("---", *["---:"] * 4)
    for path in tunes:
        score, _ = load_song(path.read_bytes(), path.name, Band())
        (cost,) = sound_bytes(built("reef", [], [path], scratch))
        growth = len(built(OPENING, designed, [path], scratch).archive) - empty
        line(path.stem, round(score.seconds), deflated(path.read_bytes()), cost, growth)


def time_lines(tunes: Sequence[Path], scratch: Path) -> None:
    """A whole start of a zip, less that of one with no song."""
    print()
    line("CPU s", *(f"{name}, {start} start" for name in GAMES for start in ("first", "second")))
    line("---", *["---:"] * 4)
    home, archive = scratch / "home", scratch / "game.zip"

    def start(*, is_first: bool) -> float:
        clear = f"rm -rf {home}; " if is_first else ""
        return measure(["sh", "-c", f"{clear}HOME={home} SDL_AUDIODRIVER=dummy {sys.executable} {archive}"]).cpu

    idle = {}
    for script in f"import numpy\n{OPENING}", OPENING:
        archive.write_bytes(built(script, [], [], scratch).archive)
        idle[script] = start(is_first=True)
    for path in tunes:
        seconds = []
        for script, least in idle.items():
            archive.write_bytes(built(script, [], [path], scratch).archive)
            seconds += [f"{start(is_first=is_first) - least:.2f}" for is_first in (True, False)]
        line(path.stem, *seconds)


def match_lines(recordings: Sequence[Path]) -> None:
    began = time.process_time()
    made = [trimmed(render(load_effect(text.encode(), ""))[:, 0], "") for text in reference.designed_effects(42)[28:]]
    found = sorted(nearest_effect(samples).distance for samples in made)
    print(f"\n{len(found)} of the designer's effects are matched to a median of {statistics.median(found):.1f} dB,")
    print(f"from {found[0]:.1f} to {found[-1]:.1f}, in {(time.process_time() - began) / len(found):.0f} s each.\n")
    line(
        "Recording",
        "Deflated",
        "Match, dB",
        *(f"Opus at {rate} kb/s, {unit}" for rate in OPUS_RATES for unit in ("dB", "deflated")),
    )
    line("---", *["---:"] * 6)
    for path in recordings:
        samples = trimmed(read_recording(path.read_bytes(), path.name).mono(), path.name)
        cells: list[object] = [deflated(path.read_bytes()), f"{nearest_effect(samples).distance:.1f}"]
        for rate in OPUS_RATES:
            opus = as_opus(Recording(samples[:, None]), rate)
            cells += [f"{Target(samples).distance(read_recording(opus, path.name).mono()):.1f}", deflated(opus)]
        line(path.stem, *cells)


def main() -> None:
    tunes, recordings = (
        [each for folder in sys.argv[1:] for each in sorted(Path(folder, name).glob("*"))]
        for name in ("music", "sounds")
    )
    with tempfile.TemporaryDirectory() as scratch:
        player_lines([OWN_TUNE, *tunes], Path(scratch))
        time_lines([OWN_TUNE, *tunes], Path(scratch))
    match_lines(recordings)


if __name__ == "__main__":
    main()
