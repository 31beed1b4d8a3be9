from collections import Counter

import numpy as np
import pytest

from py13k_compressor.mesh.distance import surface_distance
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.simplify import simplify
from py13k_compressor.problems import InputError
from tests.harness.models import area, areas, ball, sheet, volume

LOPSIDED = ball(8) + 0.15 * np.roll(ball(8), 1, 2) ** 2 * (1 + ball(8))


def model(triangles, reds=0, parts=0):
    parts, colours = np.zeros(len(triangles), int) + parts, np.zeros((len(triangles), 3), np.uint8)
    colours[:, 0] = reds
    return Mesh("a.obj", tuple(f"part {part}" for part in range(parts.max() + 1)), triangles, colours, parts)


def is_closed(triangles):
    edges = Counter((*a, *b) for corners in triangles for a, b in zip(corners, np.roll(corners, 1, 0), strict=True))
    return all(edges[edge[3:] + edge[:3]] == count for edge, count in edges.items())


@pytest.mark.parametrize("options", [{"triangles": 768, "error": 0.5}, {"triangles": None, "error": None}])
def test_a_model_that_meets_the_count_is_unchanged(options):
    assert simplify(model(LOPSIDED), **options) == (model(LOPSIDED), 0)


def test_a_count_is_met_closely_by_a_closed_outward_surface_and_the_distance_is_measured():
    original = model(LOPSIDED, reds=200 * (ball(8).mean(1)[:, 2] > 0.5), parts=np.arange(768) // 384)
    result, distance = simplify(original, triangles=200, error=None)
    assert 190 <= len(result.triangles) <= 200
    assert is_closed(result.triangles)
    assert volume(result.triangles) == pytest.approx(volume(LOPSIDED), rel=0.03)
    assert 0 < distance == surface_distance(LOPSIDED, result.triangles) < 0.1
    assert result.part_names == original.part_names
    assert (np.diff(result.parts) >= 0).all()
    assert simplify(original, triangles=200, error=None) == (result, distance)


@pytest.mark.parametrize("triangles", [None, 20])
def test_the_error_is_a_limit_that_wins(triangles):
    result, distance = simplify(model(LOPSIDED), triangles=triangles, error=0.02)
    assert 20 < len(result.triangles) < 400
    assert 0.01 < distance / np.ptp(LOPSIDED, axis=(0, 1)).max() <= 0.02


def test_a_count_that_is_within_the_error_is_not_undercut():
    assert 390 <= len(simplify(model(LOPSIDED), triangles=400, error=0.2)[0].triangles) <= 400


def test_an_outline_and_a_colour_border_on_a_flat_sheet_stay_put():
    x, y, _ = sheet(12).mean(1).T
    result, distance = simplify(model(sheet(12), reds=9 * ((x < 1 / 3) & (y < 1 / 4))), triangles=30, error=None)
    assert distance < 1e-9
    assert area(result.triangles[result.colours[:, 0] == 9]) == pytest.approx(1 / 12)
    assert areas(result.triangles)[:, 2].min() > 0


def test_mirrored_parts_stay_mirrored():
    right = LOPSIDED + np.array([3, 0, 0])
    wings = np.concatenate([right, right[:, ::-1] * (-1, 1, 1)])
    result, _ = simplify(model(wings, parts=np.arange(1536) // 768), triangles=120, error=None)
    assert np.array_equal(result.triangles[result.parts == 0], result.triangles[result.parts == 1, ::-1] * (-1, 1, 1))


def test_a_symmetric_body_stays_symmetric_and_closed():
    result, _ = simplify(model(ball(8) * (1, 2, 3)), triangles=150, error=None)
    points = {tuple(point) for point in result.triangles.reshape(-1, 3)}
    assert points == {(-x, y, z) for x, y, z in points}
    assert is_closed(result.triangles)


def test_a_symmetric_body_keeps_its_lopsided_paint():
    def is_red(triangles):
        return triangles.mean(1)[:, :2].prod(1) > 0

    result, _ = simplify(model(ball(8), reds=200 * is_red(ball(8))), triangles=150, error=None)
    assert ((result.colours[:, 0] > 0) == is_red(result.triangles)).mean() > 0.95


def test_a_tiny_part_survives():
    triangles = np.concatenate([LOPSIDED, ball(1) / 1000])
    result, _ = simplify(model(triangles, parts=np.arange(780) // 768), triangles=40, error=None)
    assert len(result.triangles) <= 40
    assert set(result.parts) == {0, 1}


@pytest.mark.parametrize("options", [{"triangles": 60, "error": None}, {"triangles": None, "error": 0.1}])
@pytest.mark.parametrize("body", [LOPSIDED, ball(8)], ids=["lopsided", "symmetric"])
def test_tiny_pieces_of_one_part_survive(body, options):
    places = np.array([(-0.72, 0.72, 0), (0.72, 0.72, 0)])
    specks = [ball(1) / 200 + place for place in places]
    result, _ = simplify(model(np.concatenate([body, *specks])), **options)
    assert len(result.triangles) < 300
    for place in places:
        assert area(result.triangles[(np.abs(result.triangles - place) < 0.01).all((1, 2))]) > 0


def test_a_count_out_of_reach_is_refused_with_one_in_reach():
    original = model(LOPSIDED, parts=np.arange(768) // 128)
    with pytest.raises(InputError, match="cannot be simplified to 3 triangles") as raised:
        simplify(original, triangles=3, error=None)
    count = int(raised.value.problem.advice.split()[2])
    assert len(simplify(original, triangles=count, error=None)[0].triangles) == count
