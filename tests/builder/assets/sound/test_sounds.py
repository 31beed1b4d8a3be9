"""Games with `sfx()` and `song()`."""

import base64
import io
import os
import re
import signal
import sys

import pytest
import soundfile

from py13k_builder.assets.sound.song_cache import stamps
from py13k_compressor.sound.recording import Recording, as_wav
from py13k_compressor.sound.render import render
from scripts.browser import browse
from tests.harness.project import cli, python
from tests.harness.replay import assert_says, script, verify
from tests.harness.sounds import JSFXR, SONG, effect_of, midi, notes, pitch_of, song_of
from tests.harness.watcher import Watcher

BEEP = "zzfx(...[,,440,,.2]); // Beep"
TUNE = midi([*notes((0, 69, 2), (2, 72)), *notes((3, 36), channel=9)])
SLOW = midi(notes(*((0, key, 40) for key in range(50, 70))))
FILES = {"beep.zzfx": BEEP, "theme.mid": TUNE, "old.js": SONG, "coin.json": JSFXR}
OPENING = """
import sys, zlib, pygame
from py13k import sfx, song
def show(sound):
    print(round(sound.get_length(), 2), zlib.crc32(sound.get_raw()))
"""
ALL = "show(sfx('beep.zzfx'))\nshow(sfx('coin.json'))\nshow(song('theme.mid'))\nshow(song('old.js'))\n"


@pytest.mark.parametrize("library", ["math", pytest.param("numpy", marks=pytest.mark.soak)])
def test_source_and_zip_hear_the_same_and_need_only_what_the_game_does(project, library):
    game = project(FILES, main=f"import {library}\n{OPENING}{ALL}")
    assert re.findall(r"^\S+", game.output("--fast"), re.MULTILINE) == ["0.3", "0.16", "2.0", "1.6"]
    built = game.built("--fast")
    assert sorted(built["requires"]) == sorted({"pygame", library} - {"math"})
    assert {part["name"] for part in built["parts"] if part["kind"] == "sound" and part["packed_bytes"]} == set(FILES)
    assert ("numpy" in game.code("--fast")) == (library == "numpy")


@pytest.mark.soak
def test_numpy_that_a_game_can_do_without_is_not_used(project):
    main = f"try:\n    import numpy\nexcept ImportError:\n    pass\n{OPENING}show(sfx('beep.zzfx'))"
    assert "interp" not in project(FILES, main=main).code("--fast")


def test_any_mixer_gets_the_same_pitch_and_length(project):
    main = """
        import numpy as np, pygame
        from py13k import sfx, song
        for mixer in (8000, 8, 1), (22050, -8, 2), (44100, 16, 1), (48000, 32, 2), (32000, -16, 6):
            pygame.mixer.quit()
            pygame.mixer.init(*mixer, allowedchanges=0)
            for sound in sfx("beep.zzfx"), song("theme.mid"):
                left = pygame.sndarray.array(sound).reshape(-1, mixer[2])[: mixer[0] // 4, 0].astype(float)
                print(round(sound.get_length(), 1), abs(np.fft.rfft(left - left.mean(), mixer[0] // 4)).argmax() * 4)
    """
    assert project(FILES, main=main).packed("--fast").stdout == "0.3 440\n2.0 440\n" * 5


def test_with_no_audio_device_sounds_play_silently(project):
    main = "import pygame\nfrom py13k import sfx\npygame.init()\nprint(sfx('beep.zzfx').play().get_busy())"
    game = project(FILES, main=main)
    for target in game.artifact("--fast"), game.root / "main.py":
        assert python(target, env=os.environ | {"SDL_AUDIODRIVER": "absent"}).stdout == "True\n"


def test_only_the_features_of_sounds_in_use_ship(project):
    main = OPENING + "unused = lambda: (sfx('rich.zzfx'), song('theme.mid'))\n"
    main += "show(sfx('beep.zzfx'))\nshow(sfx('twin.zzfx'))"
    game = project(FILES | {"rich.zzfx": "[,,999,,,,3,2,,,,,,,,,,,,,700]", "twin.zzfx": BEEP}, main=main)
    first, second = game.output("--fast").splitlines()
    assert first == second and not re.search(r"tan\(|copysign|999|from_bytes|home", game.code("--fast"))


@pytest.mark.soak
def test_sounds_work_in_modules_that_cannot_be_hoisted(project):
    main = "import importlib\nimportlib.import_module('AUDIO'.lower())"
    assert project(FILES, main=main, audio=OPENING + ALL).output("--fast").count("\n") == 4


def test_a_game_that_imports_everything_keeps_its_own_song(project):
    assert project(main="from py13k import *\nsong = sfx = 3\nprint(song)").output("--fast") == "3\n"


def test_a_slow_song_is_mixed_once_and_again_only_if_its_file_is_wrong(project, home):
    game = project({"slow.mid": SLOW}, main=f"{OPENING}show(song('slow.mid'))")
    heard = python(archive := game.artifact("--fast")).stdout
    (kept,) = (home / ".cache").iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(bytes(44100 * 4) + whole[-8:])
    assert python(archive).stdout.startswith("1.0 ")
    kept.write_bytes(whole[:-1000])
    assert (python(archive).stdout, kept.read_bytes() == whole) == (heard, True)
    assert python(archive, env=os.environ | {"HOME": os.devnull, "USERPROFILE": os.devnull}).stdout == heard
    game.write({"pyproject.toml": "[tool.py13k]\ncache = false"})
    assert "home" not in game.code("--fast")


def test_two_games_themes_do_not_share_a_file_but_two_versions_of_one_do():
    first, longer, other = (
        stamps({"theme.mid": song_of(midi(notes(*enumerate(keys))))}, False)["theme.mid"]
        for keys in (range(60, 68), range(60, 70), range(70, 62, -1))
    )
    assert first[:2] == longer[:2] != other[:2] and first != longer


@pytest.mark.soak
def test_verify_finds_source_and_zip_alike(project):
    main = script("from py13k import sfx, song\nsong('slow.mid').play(-1)\nsfx('beep.zzfx').play()\nshow(1)\nshow(2)")
    assert_says(verify(project(FILES | {"slow.mid": SLOW}, main=main).root), 0)


def test_settings_give_a_song_the_games_own_effects(project, tmp_path):
    settings = '[tool.py13k.sounds]\n"*.mid" = { drums = { 36 = "beep.zzfx" } }\n"gone.mid" = {}'
    game = project(FILES | {"pyproject.toml": settings}, main=f"{OPENING}show(song('theme.mid'))")
    assert cli("sound", "render", game.root / "theme.mid", "-o", tmp_path / "theme.wav").exit_code == 0
    assert pitch_of(soundfile.read(tmp_path / "theme.wav")[0], 1.5, 1.8) == pytest.approx(440, abs=1)
    assert game.output("--fast") and "loads no song `gone.mid`" in game.build("--fast").output


@pytest.mark.parametrize(
    ("call", "setting", "words"),
    [
        ("sfx('theme.mid')", "", "main.py:2: theme.mid is a song"),
        ("song('beep.zzfx')", "", "Load it with `sfx()`"),
        ("song('theme.mid')", "channels = { 0 = 'beep.zzfx' }", "pyproject.toml:2: `channels` must be"),
        ("song('theme.mid')", "chanels = 1", "Did you mean `channels`?"),
        ("song('theme.mid')", "drums = { 36 = 'gone.zzfx' }", "pyproject.toml:2: cannot read gone.zzfx"),
        ("song('theme.mid')", "drums = { 36 = 'coin.json' }", "cannot be an instrument"),
    ],
)
def test_a_mistake_reads_the_same_from_source_and_in_a_build(project, call, setting, words):
    settings = f"[tool.py13k.sounds]\n'theme.mid' = {{ {setting} }}"
    game = project(FILES | {"pyproject.toml": settings}, main=f"from py13k import sfx, song\n{call}")
    assert words in game.build().output and words in python(game.root / "main.py").stderr


@pytest.mark.fresh_processes
def test_a_game_without_sounds_imports_nothing_for_them(project):
    main = (
        "import sys, py13k\nprint([name for name in sys.modules if 'sound.' in name or name in ('mido', 'soundfile')])"
    )
    assert python(project(main=main).root / "main.py").stdout == "[]\n"


@pytest.mark.soak
def test_the_report_shows_and_plays_each(project, chromium, tmp_path):
    game = project({"<b>.zzfx": BEEP, "theme.mid": TUNE}, main=f"{OPENING}sfx('<b>.zzfx'), song('theme.mid')")
    assert cli("report", game.root, "-o", tmp_path / "page.html").exit_code == 0
    result = browse(tmp_path / "page.html", "--dump-dom", program=chromium)
    assert "CONSOLE" not in result.stderr and "<figcaption>&lt;b&gt;.zzfx" in result.stdout
    assert len(re.findall(r'<img alt="Spectrogram[^>]*(?:>[^>]*)?src="data:image/png', result.stdout)) == 2
    beep, _ = (base64.b64decode(each) for each in re.findall(r'src="data:audio/wav;base64,([^"]*)', result.stdout))
    assert pitch_of(soundfile.read(io.BytesIO(beep))[0], 0, 0.3) == pytest.approx(440, abs=1)


@pytest.mark.soak
@pytest.mark.skipif(sys.platform != "linux", reason="process groups")
def test_watch_follows_a_song_and_its_instruments(project):
    settings = '[tool.py13k.sounds]\n"theme.mid" = { drums = { 36 = "beep.zzfx" } }'
    watcher = Watcher(project(FILES | {"pyproject.toml": settings}, main=f"{OPENING}show(song('theme.mid'))"))
    try:
        before = watcher.says(r"2\.0 (\d+)\n")[1]
        watcher.save({"beep.zzfx": "[,,880]"})
        assert watcher.says(r"beep.zzfx changed.*2\.0 (\d+)\n")[1] != before
        watcher.save({"theme.mid": midi(notes((0, 60, 8)))})
        watcher.says(r"theme.mid changed.*4\.0 ")
    finally:
        os.killpg(watcher.process.pid, signal.SIGKILL)
        watcher.process.wait()


@pytest.mark.soak
def test_match_writes_an_effect_and_both_to_compare(tmp_path):
    soundfile.write(tmp_path / "blip.wav", render(effect_of("[,,700,,.02,.03]")), 44100)
    result = cli("sound", "match", tmp_path / "blip.wav", "--effort", 1)
    assert float(re.search(r"distance: ([\d.]+) dB", result.output)[1]) < 1
    assert effect_of((tmp_path / "blip.zzfx").read_text()).frequency == pytest.approx(700, rel=0.02)
    assert soundfile.info(tmp_path / "blip.compare.wav").duration == pytest.approx(0.6, abs=0.01)
    assert (tmp_path / "blip.compare.png").read_bytes().startswith(b"\x89PNG")


def test_neither_command_replaces_a_users_file(project):
    game = project(FILES | {"ours.wav": as_wav(Recording(render(effect_of(BEEP))))})
    soundfile.write(own := game.root / "own.wav", [0.5] * 9, 8000)
    before = own.read_bytes()
    assert cli("sound", "render", game.root / "beep.zzfx", "-o", own).exit_code == 2
    assert cli("sound", "match", game.root / "ours.wav", "-o", own).exit_code == 2
    assert own.read_bytes() == before
    assert cli("sound", "render", game.root / "beep.zzfx", "-o", game.root / "ours.wav").exit_code == 0
