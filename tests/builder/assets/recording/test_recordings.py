"""Games that play recordings."""

import io
import json
import re

import numpy as np
import pytest
import soundfile

from py13k_builder.assets.recording.load import encoded
from py13k_compressor.sound.opus import as_opus
from py13k_compressor.sound.recording import Recording, read_recording
from tests.harness.project import cli, py13k, python
from tests.harness.replay import assert_says, script, verify
from tests.harness.sounds import pitch_of

MAIN = """
import zlib, pygame
pygame.init()
sound = pygame.mixer.Sound("sounds/hum.wav")
pygame.mixer.Channel(0).queue(sound)
print(isinstance(sound, pygame.mixer.Sound), round(sound.get_length(), 2), zlib.crc32(sound.get_raw()))
"""
OPUS = '[tool.py13k]\nname = "hum"\n[tool.py13k.recordings]\n"sounds/*.wav" = { opus = 12 }'


def hum(seconds=0.4, rate=22050, hertz=(440,)):
    times = np.arange(int(seconds * rate))[:, None] / rate
    return np.sin(times * hertz * 2 * np.pi) / 2 + np.random.default_rng(0).normal(0, 0.003, times.shape)


def wav(samples, rate=22050):
    soundfile.write(stream := io.BytesIO(), samples, rate, format="WAV")
    return stream.getvalue()


HUM = {"sounds/hum.wav": wav(hum())}


def test_by_default_a_recording_ships_byte_for_byte(project, home):
    game = project(HUM, main=MAIN)
    assert game.output("--fast", "--budget", "1m").startswith("True 0.4 ")
    assert [path.read_bytes() for path in home.rglob("hum.wav")] == [HUM["sounds/hum.wav"]]


def test_a_setting_stores_it_as_opus_and_the_source_hears_the_same(project, tmp_path):
    game = project(HUM | {"pyproject.toml": OPUS}, main=MAIN)
    (part,) = [part for part in game.built("--fast")["parts"] if part["name"] == "sounds/hum.wav"]
    assert "pre_init(48000)" in game.build("--fast").stderr
    assert 400 < part["packed_bytes"] < 1100
    heard = game.packed("--fast").stdout
    assert heard.startswith("True 0.4 ") and heard == py13k("run", game.root).stdout
    assert heard != python("main.py", cwd=game.root).stdout
    assert cli("sound", "render", game.root / "sounds/hum.wav", "-o", tmp_path / "heard.wav").exit_code == 0
    samples, rate = soundfile.read(tmp_path / "heard.wav")
    assert (rate, pitch_of(samples, 0, 0.4, rate)) == (48000, pytest.approx(440, abs=1))


@pytest.mark.soak
def test_verify_finds_source_and_zip_alike(project):
    main = script("pygame.mixer.Sound('sounds/hum.wav').play()\nshow(1)\nshow(2)")
    assert_says(verify(project(HUM | {"pyproject.toml": OPUS}, main=main).root), 0)


@pytest.mark.soak
def test_over_budget_the_advice_is_measured_and_fit_chooses_a_rate(project):
    game = project(
        HUM | {"pyproject.toml": '[tool.py13k]\nname = "hum"\nbudget = "2700"\npacker = "deflate"'}, main=MAIN
    )
    remedies = json.loads(game.build("--json").stdout)["remedies"]
    (opus,) = [each for each in remedies if "opus = " in each["advice"]]
    assert opus["fits"] and any("sound match" in each["advice"] for each in remedies)

    fitted = game.built("--fit")
    (given_up,) = fitted["given_up"]
    assert given_up["before"]["opus"] is None and given_up["after"]["opus"] >= int(
        re.findall(r"= (\d+)", opus["advice"])[0]
    )
    assert python(fitted["artifact"]).stdout == py13k("run", game.root).stdout

    game.write({"sounds/hum.wav": wav(hum(0.3))})
    assert "the recording or its settings have changed" in game.build("--fast").output


@pytest.mark.soak
def test_what_is_streamed_as_music_never_becomes_opus_under_another_ending(project):
    game = project(HUM, main="import pygame\npygame.init()\npygame.mixer.music.load('sounds/hum.wav')")
    assert game.build("--fit", "--budget", "3k").exit_code == 1
    game.write({"pyproject.toml": OPUS})
    assert "main.py:3: sounds/hum.wav is to be stored as Opus" in game.build("--fast").output


def test_a_damaged_recording_is_an_error_only_if_it_is_to_change(project):
    game = project({"sounds/hum.wav": b"RIFF1234"}, main=MAIN)
    assert game.build("--fast").exit_code == 0
    game.write({"pyproject.toml": OPUS})
    assert "sounds/hum.wav: it is damaged" in game.build("--fast").output


@pytest.mark.soak
def test_the_report_has_what_ships(project, tmp_path):
    assert (
        cli("report", project(HUM | {"pyproject.toml": OPUS}, main=MAIN).root, "-o", tmp_path / "a.html").exit_code == 0
    )
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Opus at 12 kb/s, 0.40&nbsp;s" in page and "data:audio/wav" in page


@pytest.mark.parametrize(("kilobits", "channels"), [(8, 1), (64, 2)])
def test_opus_has_its_rate_and_length_and_the_same_bytes_each_time(kilobits, channels):
    recording = Recording(hum(7, hertz=(440, 660)) + np.random.default_rng(1).normal(0, 0.1, (7 * 22050, 2)), 22050)
    data = as_opus(recording, kilobits)
    heard = read_recording(data, "a.opus")
    assert (heard.seconds, heard.samples.shape[1], data) == (7, channels, as_opus(recording, kilobits))
    assert len(data) * 8 / 7000 == pytest.approx(kilobits, rel=0.3)


def test_music_that_is_stored_at_a_lower_rate_keeps_the_tags_that_it_loops_by():
    tags = b"LOOPSTART=4800", b"COMMENT=" + b"long " * 200, b"Loop_End=0:00.3"
    original = as_opus(Recording(hum(), 22050), 64, tags)
    lowered = encoded(original, "theme.opus", 8)
    assert [tag in lowered for tag in tags] == [True, False, True]
    assert read_recording(lowered, "theme.opus").seconds == 0.4


def advice_on(game):
    return game.build("--packer", "deflate", "--budget", "100").stderr


def test_music_that_is_a_recording_is_pointed_to_song(project, monkeypatch):
    monkeypatch.setattr("py13k_compressor.pack.deflate.MOST_ROUNDS", 1)
    game = project({"tune.wav": wav(hum(0.2))}, main="import pygame\npygame.mixer.music.load('tune.wav')")
    assert 'tune = song("tune.mid")' in advice_on(game)


def test_midi_for_the_mixer_is_noted_since_it_needs_instruments(project):
    game = project({"tune.mid": b"MThd"}, main="import pygame\npygame.mixer.music.load('tune.mid')")
    assert "main.py:2: `pygame.mixer.music` fails on tune.mid" in game.build("--fast").stderr
