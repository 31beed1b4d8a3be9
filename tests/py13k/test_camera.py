import numpy as np
import pygame
import pytest
from pygame import Vector3

from py13k.camera import Camera


@pytest.fixture(autouse=True)
def window(monkeypatch):
    size = [800, 400]
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: tuple(size))
    return size


def seen(camera, point, dtype="f8"):
    """Normalised device coordinates."""
    clip = camera.matrix().astype(dtype) @ np.array((*point, 1), dtype)
    assert clip[3] > 0
    return clip[:3] / clip[3]


def test_the_field_of_view_spans_the_height_and_the_width_follows_the_window(window):
    camera = Camera((1, 2, 8), (1, 2, 3), fov=90)
    assert seen(camera, (6, 7, 3))[:2] == pytest.approx([0.5, 1])
    window[:] = 200, 400
    assert seen(camera, (6, 7, 3))[:2] == pytest.approx([2, 1])


@pytest.mark.parametrize("position", [(0, 5, 0), (0, -5, 0), (1e-9, 5, 0), (3, 4, 5), np.array([-3, 0, 1], "f4")])
def test_the_target_is_in_the_middle_and_nothing_is_mirrored_or_squashed(position):
    camera = Camera(position, Vector3())
    assert seen(camera, (0, 0, 0))[:2] == pytest.approx([0, 0])
    right, up, _, forward = camera.matrix()[:, :3]
    assert np.cross(right * 2, up) == pytest.approx(-3 * forward)


@pytest.mark.parametrize("size", [0.1, 1, 1000])
def test_a_model_of_any_size_is_unclipped_and_its_details_differ_in_depth(size):
    camera = Camera((0, 0, 2 * size), (0, 0, 0))
    depths = [seen(camera, (0, 0, z * size), "f4")[2] for z in (1.9, 0, -0.001, -1000)]
    assert depths[0] > -1 and depths[-1] < 1
    assert min(np.diff(depths)) > 16 * 2**-23


@pytest.mark.parametrize("pixel", [(0, 0), (400, 200), (799, 13)])
def test_all_along_a_ray_is_under_its_pixel(pixel):
    camera = Camera((3, 4, 5), (-1, 0, 2), fov=40)
    origin, direction = camera.ray(pixel)
    assert direction.length() == pytest.approx(1)
    for distance in 1, 50:
        x, y, _ = seen(camera, origin + direction * distance)
        assert ((1 + x) * 400, (1 - y) * 200) == pytest.approx(pixel, abs=1e-6)


def test_it_moves_with_its_own_position_and_not_with_the_vector_that_it_was_given():
    start = Vector3(0, 0, 5)
    camera = Camera(start, (0, 0, 0))
    start.x = 9
    assert camera.ray((400, 200)) == (Vector3(0, 0, 5), Vector3(0, 0, -1))
    camera.position, camera.target = (7, 1, 0), (0, 1, 0)
    assert camera.ray((400, 200)) == (Vector3(7, 1, 0), Vector3(-1, 0, 0))
