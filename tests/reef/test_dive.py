"""Swimming, air, pearls and sound."""

import pickle
import subprocess
import sys
from collections import Counter
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from examples.reef.game.dive import FIRST_BREATH, LONGEST_STEP
from examples.reef.game.diver import SPEED, Diver
from examples.reef.game.sounds import Sounds
from scripts.reef_pilot import Gatherer
from tests.harness.project import CHECKOUT


def wait(dive, seconds, controls=(0, 0, 0)):
    for _ in range(round(seconds / LONGEST_STEP)):
        dive.advance(LONGEST_STEP, *controls)


def nearest(things, dive):
    return min(things.values(), key=lambda place: np.linalg.norm(place - dive.diver.place)) + 0.0


def test_the_rules_import_no_opengl_or_pygame():
    code = "import sys, examples.reef.game.dive; print({'moderngl', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=CHECKOUT, text=True) == "set()\n"


def test_the_diver_swims_where_the_cursor_steers_and_then_glides_to_a_stop(dive):
    start, (right, up, forward) = dive.diver.place, dive.diver.axes()
    wait(dive, 0.5, (1, 0.1, 1))
    moved = dive.diver.place - start
    assert moved @ forward > 0.5 and moved @ right > 0.2 and moved @ up > 0
    wait(dive, 3)
    assert np.linalg.norm(dive.diver.velocity) < 0.1


def test_a_diver_who_swims_into_the_floor_slides_along_it(first_dive):
    diver = Diver(first_dive.diver.place)
    path = []
    for _ in range(150):
        diver.advance(LONGEST_STEP, first_dive.seabed, 0, -0.6, 1)
        path.append(diver.place)
    speeds = np.linalg.norm(np.diff(path, axis=0), axis=1) / LONGEST_STEP
    assert speeds.max() < SPEED + 1e-6 and speeds[-60:].mean() > 1.5
    assert path[-1][1] > path[0][1] - 0.6 * speeds.sum() * LONGEST_STEP, "the floor has turned the dive aside"


def test_a_long_stall_counts_as_one_short_step(dive):
    dive.advance(30, 0, 0, 1)
    assert dive.time == LONGEST_STEP and dive.air > 0.99


def test_air_runs_out_and_the_next_dive_keeps_only_the_best_score(dive):
    wait(dive, 3)
    assert dive.air == pytest.approx(1 - 3 / FIRST_BREATH)
    dive.begin()
    assert dive.air < 1, "Enter is no way to breathe"
    dive.air, dive.pearls, dive.best = 0.01, 4, 4
    wait(dive, 1)
    assert (dive.air, dive.pearls) == (0, 4)
    dive.begin()
    assert (dive.air, dive.pearls, dive.best) == (1, 0, 4)


def test_nothing_moves_or_breathes_in_a_pause_and_the_same_dive_goes_on_after_it(dive):
    dive.air, dive.pearls = 0.5, 3
    dive.pause()
    before = pickle.dumps(dive)
    wait(dive, 2, (1, 1, 1))
    assert pickle.dumps(dive) == before
    dive.begin()
    wait(dive, 0.2)
    assert 0.4 < dive.air < 0.5 and (dive.pearls, dive.dives) == (3, 1)


def test_between_dives_there_is_no_pause(dive):
    dive.air = 0
    dive.pause()
    wait(dive, 0.2)
    assert dive.time > 0


def test_a_vent_refills_the_air_of_a_diver_in_its_bubbles(dive):
    vent = nearest(dive.seabed.vents, dive)
    dive.air, dive.diver.place = 0.2, vent + np.array([5, 5, 0])
    dive.gather(1, dive.diver.place)
    assert dive.air < 0.2
    dive.diver.place = vent + np.array([1, 4, 0])
    wait(dive, 2)
    assert dive.air == 1


def test_a_pearl_is_taken_once_and_makes_the_air_go_faster(dive):
    pearl, count = nearest(dive.seabed.pearls, dive), len(dive.seabed.pearls)
    dive.gather(1, pearl + np.array([3, 0, 0]))
    first_second, air = 1 - dive.air, dive.air
    assert dive.pearls == 0
    for _ in range(2):
        dive.gather(0.5, pearl + 1)
    assert (dive.pearls, dive.best, len(dive.seabed.pearls)) == (1, 1, count - 1) and air - dive.air > first_second


def test_a_diver_with_no_air_takes_no_pearl_and_cannot_be_steered(dive):
    dive.air, dive.diver.place = 0, nearest(dive.seabed.pearls, dive)
    wait(dive, 0.5, (-1, 0, 1))
    assert dive.pearls == 0 and dive.diver.yaw > 0


def test_a_pilot_with_a_players_controls_finds_a_pearl(dive):
    pilot = Gatherer()
    while dive.time < 20 and not dive.pearls:
        dive.advance(LONGEST_STEP, *pilot(dive))
    assert dive.pearls == 1


@pytest.fixture(scope="module")
def sounds():
    yield Sounds()
    pygame.mixer.stop()


def test_every_sound_is_audible_and_neither_clips_nor_clicks(sounds):
    for sound in sounds.swell, sounds.heart, *sounds.notes, *sounds.chimes, *sounds.bubbles:
        wave = abs(pygame.sndarray.array(sound) / 32768)
        assert 0.05 < wave.max() < 0.8 and wave[[0, -1]].max() < 0.01


def test_the_sea_always_sounds_and_pearls_vents_and_low_air_are_heard(dive):
    sounds, heard = Sounds(), Counter()
    for name, made in vars(sounds).items():
        if not isinstance(made, int):
            ear = Mock(play=lambda name=name: heard.update([name]))
            setattr(sounds, name, [ear] if isinstance(made, list) else ear)

    def listen(seconds):
        heard.clear()
        for _ in range(seconds * 60):
            dive.time += 1 / 60
            sounds.follow(dive)

    listen(8)
    assert heard["swell"] >= 2 and heard["notes"] == 2 and heard["bubbles"] < 8
    assert heard["heart"] == heard["chimes"] == 0
    dive.pearls, dive.air, dive.breathing = 1, 0.1, True
    listen(2)
    assert heard["chimes"] == 1 and heard["heart"] >= 4 and heard["bubbles"] >= 15
