"""The game that `init` gives."""

import random
import re
import runpy
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from py13k_builder.tools.verify.playback import BUILT_IN
from py13k_builder.tools.verify.stage import ZipGame
from scripts.desktop import game_window, pixels_near
from scripts.starter_macaw import macaw
from tests.harness.gltf_player import Player
from tests.harness.opengl import gl_errors
from tests.harness.project import CHECKOUT, Project, cli, python
from tests.harness.replay import replay_text, save_frame

STARTER = CHECKOUT / "examples" / "starter"
rules = SimpleNamespace(**runpy.run_path(str(STARTER / "rules.py")))


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("starter") / "comet")
    assert cli("init", made.root).exit_code == 0
    made.write({"best.json": '{"version": 1, "data": 7}'})  # as playing it leaves
    made.report = made.built()
    return made


def test_it_leaves_room_to_grow(starter):
    assert starter.zip.stat().st_size < 7 * 1024 < starter.report["budget"]
    kinds = [part["kind"] for part in starter.report["parts"]]
    assert (kinds.count("model"), kinds.count("shader"), kinds.count("data")) == (3, 3, 0)


def test_a_second_window_does_not_lower_the_best_score(tmp_path):
    script = "from main import Save, keep_best; import sys; save = Save(sys.argv[1])\n"
    script += "keep_best(save, 50); keep_best(save, 10); print(save.load())"
    assert python("-B", "-c", script, tmp_path / "best.json", cwd=STARTER).stdout == "50\n"


def test_the_macaw_is_what_its_script_makes():
    made, kept = Player(macaw()), Player.open(STARTER / "models" / "macaw.glb")
    assert np.allclose(made.triangles("flap", 0.2), kept.triangles("flap", 0.2), atol=1e-6)
    assert np.array_equal(*(each.image(next(each.primitives())[2]) for each in (made, kept)))


def flight_towards(*things):
    flight = rules.Flight()
    flight.things, flight.laid = [rules.Thing(*thing) for thing in things], 10**6
    return flight


@pytest.mark.parametrize("frame_rate", [10, 60, 120])
def test_gems_in_a_row_are_worth_more_until_one_is_missed(frame_rate):
    flight = flight_towards(*((rules.GEM, x, -10 - 9 * at, 0.4) for at, x in enumerate([0, 1, -1, 5, 0])))
    caught = sum(flight.advance(1 / frame_rate, 0) for _ in range(2 * frame_rate))
    assert (caught, flight.score, flight.streak, flight.burst) == (4, 1 + 2 + 3 + 1, 1, 0)


@pytest.mark.parametrize(("steer", "crashes"), [(0, 1), (1, 0), (-1, 0)])
def test_a_spire_ends_the_flight_once_even_in_long_frames(steer, crashes):
    flight = flight_towards((rules.SPIRE, 0, -19.5, 1))
    assert sum(flight.advance(0.1, steer) for _ in range(20)) == crashes
    assert (flight.distance < 25, np.sign(flight.x)) == (bool(crashes), steer)


@pytest.mark.parametrize("seed", range(3))
def test_the_gems_mark_a_way_through_and_flying_straight_does_not_last(seed):
    random.seed(seed)
    steered, straight = rules.Flight(), rules.Flight()
    for _ in range(60 * 30):
        steered.advance(1 / 30, steered.autopilot())
        straight.advance(1 / 30, 0)
    assert (steered.burst, steered.streak > 100, len(steered.things) < 150) == (0, True, True)
    assert 100 < straight.distance < steered.distance / 2


def title_width(picture):
    """Of the white letters at the top."""
    white = pixels_near(picture.crop((0, 0, picture.width, 130)), (255, 255, 255), 0)
    return np.ptp(white[:, 0]) if len(white) > 500 else 0


@pytest.mark.soak
def test_one_enter_leaves_the_title_for_play(gl, starter, tmp_path):
    widths = []
    for first in [[0, 0, ["down", 13, 40, 0, ""]]], [[0, 0]]:
        replay = replace(BUILT_IN, frames=(first, *[[[0, 16]]] * 5))
        save_frame(ZipGame("comet.zip", starter.zip.read_bytes()), 3, tmp_path / "frame.png", replay)
        with Image.open(tmp_path / "frame.png") as picture:
            widths.append(title_width(picture.convert("RGB")))
    assert 0 < widths[0] < 100 < 300 < widths[1]


@pytest.mark.parametrize("frames", [10, pytest.param(150, marks=pytest.mark.soak)])
def test_the_zip_draws_what_the_source_draws(gl, starter, frames, tmp_path):
    """From the title into a flight that nobody steers, in long frames."""
    enter, wait = '[[0, 0, ["down", 13, 40, 0, ""]]]', "[[0, 250]]"
    (tmp_path / "a.replay").write_text(replay_text(wait, wait, enter, *[wait] * (frames - 2)))
    with gl_errors() as errors:
        result = cli("verify", starter.root, "--replay", tmp_path / "a.replay")
    assert (result.exit_code, errors) == (0, []), result.output
    assert int(re.search(r"\((\d+) distinct\)", result.stdout)[1]) > frames / 2


@pytest.mark.soak
def test_a_player_flies_crashes_and_quits_in_a_real_window(x11, starter, tmp_path):
    def has_prompt(picture):
        white = pixels_near(picture.crop((0, 140, 1280, 180)), (255, 255, 255), 25)
        return len(white) > 1000 and np.ptp(white[:, 0]) > 280

    with game_window([sys.executable, str(starter.zip)], tmp_path, SDL_AUDIODRIVER="none such") as window:
        window.wait_for(lambda picture: title_width(picture) > 300 and has_prompt(picture), "the title")
        window.xdotool("key", "Return", "keydown", "Left")
        window.wait_for(lambda picture: 0 < title_width(picture) < 200 and not has_prompt(picture), "the score")
        window.wait_for(has_prompt, "a crash")
        window.xdotool("key", "Return")
        window.wait_for(lambda picture: not has_prompt(picture), "another flight")
        window.xdotool("key", "Escape")
        assert window.process.wait(60) == 0
