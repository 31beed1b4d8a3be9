import random

import moderngl
import numpy as np
import pytest
from pygame import Vector3

from examples.broadside.game.regions import region
from examples.broadside.game.sea import wave_height
from examples.broadside.game.session import ESCAPE, M
from examples.broadside.game.space import NORTH, UP
from examples.broadside.game.view.land import Island
from examples.broadside.game.view.scene import Scene
from examples.broadside.game.view.solids import Solid, painted
from examples.broadside.game.voyage import Voyage
from py13k.pose import Pose
from scripts.broadside_skipper import at_sea, take_the_helm
from tests.harness.opengl import window_pixels
from tests.harness.project import CHECKOUT

SHADERS = CHECKOUT / "examples" / "broadside" / "shaders"
MOON = Vector3(-3, 2, -8).normalize()


@pytest.fixture(scope="module")
def scene(gl):
    yield Scene(gl)
    gl.screen.depth_mask = True
    gl.enable_only(0)


def screen():
    return window_pixels().astype(int)


@pytest.mark.parametrize(("reach", "time"), [(60, 0), (1500, 77.7), (6000, 3600)])
def test_the_shaders_waves_are_those_that_ships_ride(gl, reach, time):
    text = f"""#version 330 core
        uniform float time; in vec3 place; out float height;
        {(SHADERS / "waves.glsl").read_text(encoding="utf-8")}
        void main() {{ height = wave_height(place); }}"""
    program = gl.program(text, varyings=["height"])
    program["time"] = time
    places = np.random.default_rng(0).uniform(-reach, reach, (2000, 3)).astype("f4")
    heights = gl.buffer(reserve=len(places) * 4)
    gl.vertex_array(program, gl.buffer(places), "place").transform(heights, moderngl.POINTS)
    expected = [wave_height(Vector3(place), time) for place in places.tolist()]
    assert np.ptp(expected) > 2.5
    assert np.frombuffer(heights.read(), "f4") == pytest.approx(expected, abs=0.005)


def from_above(scene, solid, middle, height, ship):
    """The solid's blue, which lamps hardly change, seen from a camera that stays put."""
    gl, eye = scene.context, Pose(middle + UP * height, -UP, NORTH)
    scene.frame.write(
        np.array([*eye.position, 0, *eye.right, 16 / 9, *eye.up, 1, *eye.forward, *[0] * 5, *ship, 0], "f4")
    )
    gl.screen.depth_mask = True
    gl.enable_only(moderngl.DEPTH_TEST)
    scene.solids.eye = eye
    scene.solids.depths.filter = moderngl.LINEAR, moderngl.LINEAR
    solid.show()
    scene.solids.draw()
    return screen()[..., 2]


def test_a_still_islands_shadow_stays_put_while_the_ship_moves(scene):
    land = region(-3, 0)
    island, middle = Island(scene.solids, land), land.site + NORTH * 10
    pictures = [
        from_above(scene, island, middle, 24, middle + Vector3(1, 0, 0.7) * step * 0.37 + UP * 22) for step in range(8)
    ]
    unshadowed = from_above(scene, island, middle, 24, middle + Vector3(300, 0, 0))
    assert (unshadowed - pictures[0] > 15).sum() > 1000
    assert max(np.abs(picture - pictures[0]).max() for picture in pictures) <= 3


def test_a_masts_shadow_starts_at_its_foot_and_the_deck_beside_it_is_clean(scene):
    across, away = MOON.cross(UP).normalize() * 0.5, -Vector3(MOON.x, 0, MOON.z).normalize()
    deck, mast = [(-50, 0, 50), (50, 0, 50), (0, 0, -90)], [across, -across, UP * 20]
    solid = Solid(scene.solids, painted(np.array([deck, mast]), np.full((2, 3), 0.8)))
    lit, picture = (from_above(scene, solid, Vector3(), 9, ship) for ship in (Vector3(300, 0, 0), Vector3(9, 20, 0)))

    def shade(place):
        row, column = round(180 - place.z * 20), round(320 + place.x * 20)
        return lit[row, column] - picture[row, column]

    assert min(shade(away * along) for along in (1.2, 2, 4, 7)) > 15
    assert max(abs(shade(away * along + across * 3)) for along in np.arange(-7, 7, 0.1)) <= 3


def test_drawing_changes_nothing_of_the_voyage(scene, gl):
    endings = []
    for is_drawn in False, True:
        random.seed(3)
        session = at_sea(Voyage(-400, 170, -90))
        for frame in range(100):
            take_the_helm(session)
            session.advance(0.2)
            if is_drawn and frame % 20 == 0:
                scene.draw(session)
        endings.append([(tuple(body.pose.position), body.hull) for body in session.world.bodies])
    assert endings[0] == endings[1]


def test_play_the_chart_and_the_title_each_have_their_own_picture(scene, gl):
    session, pictures = at_sea(Voyage()), []
    for key in 0, M, ESCAPE, ESCAPE:
        session.press(key)
        scene.draw(session)
        pictures.append(screen())
    play, chart, again, title = pictures
    assert chart[40:320, 180:460].mean() > 150 > 100 > play[40:320, 180:460].mean() > 30
    assert np.abs(again - play).mean() < 3
    assert (title[280:340, :250, 0] > 240).sum() > (play[280:340, :250, 0] > 240).sum() + 1000


def test_land_left_behind_is_let_go(scene):
    for x in range(0, 3000, 50):
        scene.land.show(Pose(Vector3(x, 9, 0), NORTH, UP))
    scene.solids.queue.clear()
    assert 0 < len(scene.land.islands) <= 49
    assert min(x for x, _ in scene.land.islands) > 10
