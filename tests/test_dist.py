"""The game that players get."""

import os
import sys
from importlib.metadata import distribution, packages_distributions

import pytest
from PIL import Image

from builder.replay.format import read_replay
from builder.replay.stage import ZipGame
from scripts.desktop import game_window, pixels_near
from scripts.screenshot import MARK_RED, SUN_WHITE
from tests.harness.project import CHECKOUT, cli, py13k, python
from tests.harness.replay import save_frame

DIST = CHECKOUT / "dist" / "aether.zip"
REPLAY = CHECKOUT / "tests" / "replays" / "aether.replay"


def test_the_committed_zip_is_within_budget():
    assert cli("check", DIST, "--budget", "13k").exit_code == 0


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="dist/ is built on Python 3.11")
def test_the_committed_zip_is_what_the_source_builds(aether_zip):
    assert DIST.read_bytes() == aether_zip.read_bytes(), "dist/ is stale: run `make`, and commit it"


def test_the_readme_gives_its_size():
    assert f"{DIST.stat().st_size:,} bytes" in (CHECKOUT / "README.md").read_text(encoding="utf-8")


def test_folder_line_ends_locale_time_and_hash_seed_change_nothing(aether, aether_zip):
    for path in aether.root.rglob("*.*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        os.utime(path, (1e9, 1e9))
    for seed in "1", "2":
        environment = os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": "C", "TZ": "Asia/Tokyo"}
        assert py13k("build", cwd=aether.root, env=environment).returncode == 0
        assert aether.zip.read_bytes() == aether_zip.read_bytes()


def test_the_zip_draws_the_same_frames_as_the_source_through_a_recorded_fight(gl):
    frames = read_replay(REPLAY).length
    result = cli("verify", CHECKOUT, "--replay", REPLAY)
    assert result.exit_code == 0, result.output
    assert f"the same {frames} frames ({frames} distinct). Then both quit." in result.stdout


def test_another_model_as_the_enemy_is_drawn_in_its_colours(gl, aether, tmp_path):
    """Like most public models it is large, off-centre, and has no parts that the game knows by name."""
    corners = "".join(f"v {x} {y} {z}\n" for x in (500, 700) for y in (0, 200) for z in (-900, -700))
    faces = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"
    model = f"mtllib crate.mtl\nusemtl paint\n{corners}{faces}"
    aether.write({f"game/models/{name}.obj": model for name in ("raider", "stinger")})
    pixels = {}
    for name, colour in ("magenta", "1 0 1"), ("green", "0 1 0"):
        aether.write({"game/models/crate.mtl": f"newmtl paint\nKd {colour}"})
        aether.built()
        save_frame(ZipGame("aether.zip", aether.zip.read_bytes()), 40, tmp_path / "last.png")
        with Image.open(tmp_path / "last.png") as picture:
            pixels[name] = [len(pixels_near(picture, shade, 60)) for shade in ((190, 0, 200), (0, 200, 0))]
    assert pixels["magenta"][0] > 200 > 20 > pixels["magenta"][1]
    assert pixels["green"][1] > 200 > 20 > pixels["green"][0]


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
    white = pixels_near(picture.crop((0, 100, *picture.size)), SUN_WHITE, 0)
    return white[:, 0].mean() if len(white) > 1000 else None


def test_a_player_flies_the_zip_in_a_real_window(x11, players_packages, tmp_path):
    assert python("-S", "-c", "import py13k", cwd=tmp_path, env={"PYTHONPATH": players_packages}).returncode == 1
    with game_window([sys.executable, "-S", str(DIST)], tmp_path, PYTHONPATH=players_packages) as window:
        assert window.size() == (1280, 720)
        title = window.wait_for(sun, "the sun")
        assert len(pixels_near(title, MARK_RED)) < 10

        window.xdotool("key", "Return")
        window.wait_for(lambda picture: len(pixels_near(picture, MARK_RED)) > 20, "a tracker")
        window.wait_for(lambda picture: (sun(picture) or 0) > 900, "the sun on the right")
        window.xdotool("mousemove", 800, 360, "keydown", "w", "mousedown", 1)
        window.wait_for(lambda picture: (sun(picture) or 999) < 600, "the sun cross to the left as the ship turns")

        window.xdotool("windowsize", "--sync", window.id, 1500, 850)
        window.wait_for(
            lambda picture: picture.crop((1300, 0, 1500, 100)).getbbox(), "the picture fill a larger window"
        )
        window.xdotool("key", "Escape")
        assert window.process.wait(60) == 0
