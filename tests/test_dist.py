"""The game that players get."""

import os
import re
import sys
from dataclasses import replace
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from py13k_builder.tools.verify.format import read_replay
from py13k_builder.tools.verify.playback import BUILT_IN
from py13k_builder.tools.verify.stage import ZipGame
from scripts.desktop import game_window, pixels_near
from scripts.technique_costs import COST, PAGE, cost_of
from tests.harness.opengl import gl_errors
from tests.harness.project import CHECKOUT, cli, py13k, python
from tests.harness.replay import save_frame

DIST = CHECKOUT / "dist" / "aether.zip"
REPLAY = CHECKOUT / "tests" / "replays" / "aether.replay"
WHITE = 255, 255, 255
pytestmark = pytest.mark.fresh_processes


def test_the_committed_zip_is_within_budget():
    assert cli("check", DIST, "--budget", "13k").exit_code == 0


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="dist/ is built on Python 3.11")
def test_the_committed_zip_is_what_the_source_builds(aether_zip):
    assert DIST.read_bytes() == aether_zip.read_bytes(), "dist/ is stale: run `make`, and commit it"


def test_the_readme_gives_its_size():
    assert f"{DIST.stat().st_size:,} bytes" in (CHECKOUT / "README.md").read_text(encoding="utf-8")


def test_the_techniques_page_accounts_for_every_byte_at_about_its_cost(aether_build):
    claims = COST.findall(PAGE.read_text(encoding="utf-8"))
    costs = [cost_of(files, aether_build["parts"]) for files, _ in claims]
    assert sum(costs) == aether_build["bytes"], "each file should be under one technique"
    stated = [int(figure.replace(",", "")) for _, figure in claims]
    assert stated == pytest.approx(costs, rel=0.05, abs=10), "run `python -m scripts.technique_costs`"


def test_folder_line_ends_locale_time_and_hash_seed_change_nothing(aether, aether_zip):
    for path in filter(Path.is_file, aether.root.rglob("*.*")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        os.utime(path, (1e9, 1e9))
    environment = os.environ | {"PYTHONHASHSEED": "1", "LC_ALL": "C", "TZ": "Asia/Tokyo"}  # this process's is random
    assert py13k("build", cwd=aether.root, env=environment).returncode == 0
    assert aether.zip.read_bytes() == aether_zip.read_bytes()


@pytest.mark.parametrize("share", [0.25, pytest.param(1, marks=pytest.mark.soak)])
def test_the_zip_draws_the_same_frames_as_the_source_through_a_recorded_fight(gl, share):
    frames = round(read_replay(REPLAY).length * share)
    with gl_errors() as errors:
        result = cli("verify", CHECKOUT, "--replay", REPLAY, *(["--frames", frames] if share < 1 else []))
    assert (result.exit_code, errors) == (0, []), result.output
    distinct = re.search(rf"the same {frames} frames \((\d+) distinct\)", result.stdout)[1]
    assert int(distinct) > frames - 5, "only those of the pause should repeat"
    assert share < 1 or "Then both quit" in result.stdout


def test_the_game_starts_and_survives_f_on_a_driver_with_no_cursor_or_fullscreen(gl):
    keys = "[pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=code)) for code in (9, 41)]"
    code = f"import pygame, runpy; pygame.display.flip = lambda: {keys}; runpy.run_module('game', run_name='__main__')"
    result = python("-c", code, cwd=CHECKOUT)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.soak
def test_another_model_as_the_enemy_is_drawn_in_its_colours(gl, aether, tmp_path):
    """Like most public models it is large, off-centre, and has no parts that the game knows by name."""
    corners = "".join(f"v {x} {y} {z}\n" for x in (500, 700) for y in (0, 200) for z in (-900, -700))
    faces = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"
    model = f"mtllib crate.mtl\nusemtl paint\n{corners}{faces}"
    fleet = (aether.root / "game" / "fleet.py").read_text().replace('raider.obj"), 6', 'raider.obj"), 60')
    aether.write({"game/models/raider.obj": model, "game/fleet.py": fleet})
    waiting = replace(BUILT_IN, frames=([[0, 0, ["down", 13, 40, 0, ""]]], *[[[0, 250]]] * 20))
    pictures = []
    for colour in "0.9 0 0.9", "0 0.9 0":
        aether.write({"game/models/crate.mtl": f"newmtl paint\nKd {colour}"})
        aether.built("--fast", "--budget", "1m")
        save_frame(ZipGame("aether.zip", aether.zip.read_bytes()), 16, tmp_path / "last.png", waiting)
        with Image.open(tmp_path / "last.png") as picture:
            pictures.append(np.asarray(picture.convert("RGB"), int))
    red, green, blue = (pictures[0] - pictures[1]).transpose(2, 0, 1)
    assert ((red > 20) & (green < -20) & (blue > 20)).sum() > 2000


@pytest.fixture
def players_packages(tmp_path):
    """A folder with pygame, moderngl and numpy in it, and nothing else."""
    folder = tmp_path / "packages"
    folder.mkdir()
    for name in "pygame", "moderngl", "numpy":
        installed = distribution(packages_distributions()[name][0])
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            (folder / top).symlink_to(installed.locate_file(top))
    return str(folder)


def sun(picture):
    """How far across it is."""
    white = pixels_near(picture.crop((0, 70, picture.width, 300)), WHITE, 0)
    counts = np.convolve(np.bincount(white[:, 0], minlength=picture.width), np.ones(40), "same")
    return counts.argmax() if counts.max() > 1700 else None


def has_title(picture):
    return len(pixels_near(picture.crop((0, 70, 520, 145)), WHITE)) > 3000


def test_a_player_flies_the_zip_in_a_real_window_with_no_audio_device(x11, players_packages, tmp_path):
    assert python("-S", "-c", "import py13k", cwd=tmp_path, env={"PYTHONPATH": players_packages}).returncode == 1
    command = [sys.executable, "-S", str(DIST)]
    with game_window(command, tmp_path, PYTHONPATH=players_packages, SDL_AUDIODRIVER="none such") as window:
        assert window.size() == (1280, 720)
        window.wait_for(lambda picture: has_title(picture) and sun(picture), "the title")

        window.xdotool("key", "Return")
        window.wait_for(lambda picture: not has_title(picture) and (sun(picture) or 0) > 1000, "the sun on the right")
        window.xdotool("mousemove", 740, 360, "keydown", "w", "mousedown", 1)
        window.wait_for(lambda picture: (sun(picture) or 999) < 850, "the sun move left as the ship turns")

        window.lose_focus()
        paused = window.wait_for(has_title, "a pause")
        window.xdotool("windowfocus", "--sync", window.id)
        assert window.picture().crop((600, 0, 1280, 720)) == paused.crop((600, 0, 1280, 720))
        window.xdotool("key", "p")
        window.wait_for(lambda picture: not has_title(picture), "the flight go on")

        window.xdotool("windowsize", "--sync", window.id, 1500, 850)
        window.wait_for(
            lambda picture: picture.crop((1300, 0, 1500, 100)).getbbox(), "the picture fill a larger window"
        )
        window.xdotool("key", "Escape")
        assert window.process.wait(60) == 0
