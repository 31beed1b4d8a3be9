from math import cos, sin, tau

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness.meshes import triangulate


@given(st.lists(st.integers(1, 9), min_size=4, max_size=24), st.booleans(), st.integers(0, 2))
def test_a_concave_polygon_is_covered_exactly_and_keeps_its_winding(radii, backwards, axis):
    star = [(r * cos(tau * i / len(radii)), r * sin(tau * i / len(radii)), 2) for i, r in enumerate(radii)]
    points = np.roll(star[::-1] if backwards else star, axis, 1)
    normal = np.cross(points, np.roll(points, -1, 0)).sum(0)
    a, b, c = points[triangulate(points)].transpose(1, 0, 2)
    areas = np.cross(b - a, c - a) @ normal / np.linalg.norm(normal)
    assert areas.min() > -1e-9
    assert areas.sum() == pytest.approx(np.linalg.norm(normal))
