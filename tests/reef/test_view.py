"""What is on the screen."""

import copy
import pickle

import moderngl
import numpy as np
import pytest

from examples.reef.game import view as view_module
from examples.reef.game.hud import draw_hud
from examples.reef.game.seabed import CHUNK
from examples.reef.game.view import View
from scripts.reef_pictures import face, photograph, screenshot, targets, vantages

UP, EAST = np.array([0.0, 1, 0]), np.array([1.0, 0, 0])


@pytest.fixture(scope="module")
def view(context):
    context.screen.use()
    return View(context)


def picture(view, dive):
    return np.asarray(photograph(view, dive), float)


def changed(one, other):
    return abs(one - other).max(2) > 12


def middle(image, reach):
    y, x = np.array(image.shape[:2]) // 2
    return image[y - reach : y + reach, x - reach : x + reach]


def without_fish(dive):
    dive.fish.places = dive.fish.places * 0 - 999
    return dive


def test_drawing_changes_nothing_and_repeats(view, dive):
    before, chance = pickle.dumps(dive), np.random.get_state()[1].tolist()
    assert (picture(view, dive) == picture(view, dive)).all()
    draw_hud(view, dive)
    assert pickle.dumps(dive) == before and np.random.get_state()[1].tolist() == chance


def floors(dive):
    """Places to look down from: over the three nearest pearls, and beside the three nearest vents."""
    pearls, vents = targets(without_fish(dive), "cave")[:3], targets(dive, "caustics")[:3]
    return [pearl + UP * 2 for pearl in pearls], [vent + UP * 2 + EAST * 4 for vent in vents]


def looking_down(view, dive, place):
    face(dive, place, place - UP * 9 + EAST)
    return picture(view, dive)


def test_a_cave_looks_darker_than_open_seabed_and_its_pearl_lights_it(view, dive):
    caves, open_seabed = floors(dive)
    lit = looking_down(view, dive, caves[0]).mean()
    dive.seabed.pearls.clear()
    dark, bright = ([looking_down(view, dive, place).mean() for place in places] for places in (caves, open_seabed))
    assert np.mean(dark) < np.mean(bright) / 2 and max(dark) < min(bright) and lit > dark[0] * 2


def test_caustics_move_over_sunlit_rock_and_not_in_a_cave(view, dive):
    caves, open_seabed = floors(dive)
    dive.seabed.pearls.clear()
    dive.seabed.vents.clear()
    shares = []
    for place in *open_seabed, *caves:
        first = looking_down(view, dive, place)
        dive.time += 1
        shares.append(changed(first, picture(view, dive)).mean())
    assert np.median(shares[:3]) > 0.3 and np.median(shares[3:]) < 0.06, "some sun slants in at a cave's mouth"


def test_the_fog_hides_all_that_is_not_drawn(view, dive, monkeypatch):
    """Drawing every tile of the nine chunks shows nothing more, so neither will those that come after them."""
    edge = without_fish(dive).seabed.corner + np.array([2 * CHUNK - 0.1, 30, 1.5 * CHUNK])
    face(dive, edge, edge - EAST - UP * 0.4)
    for _ in range(150):
        view.tiles.follow(dive.seabed, edge)
    usual = picture(view, dive)
    monkeypatch.setattr(view.tiles, "draw", lambda eye, sides: None)
    assert changed(usual, picture(view, dive)).mean() > 0.2

    everything = [array for arrays in view.tiles.meshes.values() for array in arrays]
    monkeypatch.setattr(view.tiles, "draw", lambda eye, sides: [array.render() for array in everything])
    assert len(everything) == 2 * 9 * 16 and changed(usual, picture(view, dive)).mean() < 0.001


def test_fish_are_drawn_where_they_are_and_beat_their_tails(view, dive):
    place = dive.diver.place
    face(without_fish(dive), place, place + EAST)
    empty = picture(view, dive)
    dive.fish.places[-1], dive.fish.headings[-1] = place + EAST * 3, (0.8, 0, 0.6)
    first = picture(view, dive)
    fish = changed(empty, first)
    assert fish.sum() > 1000 and middle(fish, 90).sum() == fish.sum()
    dive.fish.swum += 0.8
    assert changed(first, picture(view, dive)).sum() > 300


def test_a_vent_has_bubbles_and_the_water_has_specks(view, dive, monkeypatch):
    plume = targets(without_fish(dive), "caustics")[0] + UP * 4
    face(dive, vantages(dive, plume, 8, 0.3)[0], plume)
    whole = picture(view, dive)
    monkeypatch.setattr(view_module, "BUBBLES", 0)
    no_bubbles = picture(view, dive)
    monkeypatch.setattr(view_module, "SPECKS", 0)
    assert middle(changed(whole, no_bubbles), 100).sum() > 500 and changed(no_bubbles, picture(view, dive)).sum() > 30


def test_the_ring_marks_a_pearl_through_the_rock_until_air_matters_more(view, dive):
    pearl = targets(without_fish(dive), "cave")[0]
    above = np.array([pearl[0], 34, pearl[2]])
    face(dive, above, pearl + EAST * 0.1)
    dive.seabed.pearls, dive.seabed.vents, dive.time = {(0, 0): pearl}, {}, 1
    marked = picture(view, dive)
    dive.air = 0.45
    ring = changed(marked, picture(view, dive))
    assert ring.sum() > 30 and middle(ring, 20).sum() == ring.sum()


def test_the_gauge_shrinks_and_the_sea_dims_as_the_air_goes(view, dive):
    widths, brightness = [], []
    for dive.air in 1, 0.5, 0.02:
        brightness.append(picture(view, dive).mean())
        view.context.clear()
        draw_hud(view, dive)
        bottom = np.asarray(screenshot())[-24:]
        widths.append((bottom[..., 0] > 150).sum(1).max())
    assert widths[1] == pytest.approx(widths[0] / 2, abs=2) and 0 < widths[2] < widths[0] / 20
    assert brightness[2] < brightness[0] * 0.7


def test_the_title_the_dive_its_pause_and_its_end_each_have_their_own_words(view, first_dive):
    dive, screens = copy.copy(first_dive), set()
    states = (0, 0, 0, False), (0, 0, 12, False), (1, 1, 0, False), (1, 1, 0, True), (0, 1, 0, False), (0, 1, 12, False)
    for dive.air, dive.dives, dive.best, dive.paused in states:
        view.context.clear()
        draw_hud(view, dive)
        screens.add(screenshot().tobytes())
    assert len(screens) == len(states)


def test_the_buffers_of_dropped_chunks_are_released(view, dive, monkeypatch):
    view.draw(dive)
    held, released, release = len(view.tiles.meshes), [], moderngl.Buffer.release
    monkeypatch.setattr(moderngl.Buffer, "release", lambda buffer: (released.append(buffer.glo), release(buffer)))
    face(dive, dive.diver.place + EAST * CHUNK * 4, dive.diver.place)
    view.draw(dive)
    assert held > 40 and len(released) == held * 3
