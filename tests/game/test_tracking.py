import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Vector2, Vector3

from game.camera import Camera
from game.tracking import mark
from tests.harness.ships import pose

CAMERA = Camera(pose((7, 8, 9), forward=(1, 2, 3)), 2)


def marked(x, y, z):
    return mark(CAMERA, CAMERA.pose.to_world(x, y, z), 5)


def test_a_visible_enemy_has_a_tracker_on_it_that_shrinks_with_distance():
    near, far = marked(10, -5, -40), marked(20, -10, -80)
    assert near.direction is far.direction is None
    assert near.centre == far.centre == Vector2(0.4, -0.2)
    assert near.radius == pytest.approx(far.radius * 2)


@pytest.mark.parametrize(("x", "y"), [(10, 0), (-10, 0), (0, 10), (0, -10), (3, 4)])
@pytest.mark.parametrize("z", [-1, 0, 100], ids=["ahead", "abeam", "behind"])
def test_the_arrow_points_the_way_to_turn(x, y, z):
    assert marked(x, y, z).direction == Vector2(x, y).normalize()


def test_an_enemy_dead_astern_still_has_an_arrow():
    assert mark(Camera(pose(), 2), Vector3(0, 0, 50), 5).direction == Vector2(0, -1)


@given(st.integers(-500, 500), st.integers(-500, 500), st.integers(-500, 500))
def test_every_mark_is_on_the_screen_and_every_arrow_at_its_edge(x, y, z):
    found = marked(x, y, z)
    margin = min(2 - abs(found.centre.x), 1 - abs(found.centre.y))
    assert margin == pytest.approx(0.08) if found.direction else margin > 0 > z
