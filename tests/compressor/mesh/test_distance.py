import numpy as np
import pytest
from trimesh.triangles import closest_point

from py13k_compressor.mesh.distance import FINEST, distance_from, surface_distance
from tests.harness.models import ball, cube, sheet


def speck(point):
    return np.array([[point] * 3], float)


@pytest.mark.parametrize(("point", "expected"), [((0.3, 0.6, -2), 2), ((0.5, -3, 4), 5), ((3, 3, 1), 3)])
def test_a_point_is_measured_to_a_face_an_edge_or_a_corner(point, expected):
    assert distance_from(speck(point), sheet(3)) == pytest.approx(expected)


def test_the_same_surface_cut_another_way_is_no_distance_away():
    assert surface_distance(cube(1), cube(3)) < 1e-12


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_one_side_alone_misses_what_only_the_other_has(scale):
    inner, outer = cube(2) * scale, cube(1) * 1.5 * scale
    assert distance_from(inner, outer) / scale == pytest.approx(0.5)
    assert surface_distance(inner, outer) / scale == surface_distance(outer, inner) / scale == pytest.approx(0.75**0.5)


def test_a_small_hole_far_from_any_corner_is_found():
    holed = np.delete(sheet(50), [3122, 3123], 0)
    assert 0.01 - FINEST <= surface_distance(sheet(1), holed) <= 0.01 + 1e-12


def test_the_farthest_point_may_be_inside_a_face():
    corners = [(0, 0, 0), (4, 0, 0), (1, 3, 0)]
    found = distance_from(np.array([corners], float), np.concatenate([speck(corner) for corner in corners]))
    assert 0.99 * 5**0.5 <= found <= 5**0.5 + 1e-12  # the circle through the corners has its centre at (2, 1)


def test_a_cube_sinks_below_its_ball_at_the_middle_of_a_side():
    assert distance_from(ball(8), cube(1) / 3**0.5) == pytest.approx(1 - 3**-0.5)


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_dense_sampling_by_brute_force(seed):
    random = np.random.default_rng(seed)
    source, target = random.random((3, 3, 3)), random.random((11, 3, 3))
    weights = np.array([(a, b, 40 - a - b) for a in range(41) for b in range(41 - a)]) / 40
    points = (weights @ source).reshape(-1, 3)
    gaps = [closest_point(np.tile(one, (len(points), 1, 1)), points) - points for one in target]
    sampled = np.linalg.norm(gaps, axis=2).min(0).max()
    assert 0.99 * sampled <= distance_from(source, target) <= sampled + 0.02


def test_nothing_is_infinitely_far_from_a_surface():
    assert (distance_from(cube()[:0], cube()), surface_distance(cube()[:0], cube())) == (0, np.inf)
