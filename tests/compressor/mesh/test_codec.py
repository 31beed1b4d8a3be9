from math import cos, sin, tau

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor.mesh.decode import decode
from compressor.mesh.encode import encode
from compressor.mesh.model import Model
from compressor.mesh.quantise import quantise
from compressor.mesh.read.triangulate import triangulate


@given(st.integers(0, 999), st.integers(4, 16), st.sampled_from([1e-4, 1, 3e5]), st.integers(-20, 20))
def test_every_corner_comes_back_within_a_step_in_its_place_and_order(seed, bits, scale, shift):
    random = np.random.default_rng(seed)
    points = (random.uniform(-1, 1, (12, 3)) + shift) * scale
    triangles = points[[random.permutation(12)[:3] for _ in range(30)]]
    colours = np.array([(index, 0, 255) for index in range(30)], np.uint8)
    packed = encode(
        quantise(Model("a.obj", ("nose", "queue é"), triangles, colours, np.repeat([0, 1], [10, 20])), bits)
    )

    parts = decode(packed)
    assert [part.name for part in parts] == ["nose", "queue é"]
    kept = np.rint(np.concatenate([part.colours for part in parts])[:, 0] * 255).astype(int)
    error = np.linalg.norm(np.concatenate([part.triangles for part in parts]) - triangles[kept], axis=2)
    assert len(kept) >= (30 if bits > 8 else 20)
    assert error.max() <= np.ptp(triangles, axis=(0, 1)).max() / (2**bits - 1)


def test_a_part_that_collapses_keeps_its_place():
    triangles = np.array([np.eye(3) * 1e-5, np.eye(3)])
    parts = decode(
        encode(quantise(Model("a.obj", ("rivet", "hull"), triangles, np.ones((2, 3), np.uint8), np.arange(2))))
    )
    assert [(part.name, part.triangles.shape, part.colours.shape) for part in parts] == [
        ("rivet", (0, 3, 3), (0, 3)),
        ("hull", (1, 3, 3), (1, 3)),
    ]


@given(st.lists(st.integers(1, 9), min_size=4, max_size=24), st.booleans(), st.integers(0, 2))
def test_a_concave_polygon_is_covered_exactly_and_keeps_its_winding(radii, backwards, axis):
    star = [(r * cos(tau * i / len(radii)), r * sin(tau * i / len(radii)), 2) for i, r in enumerate(radii)]
    points = np.roll(star[::-1] if backwards else star, axis, 1)
    normal = np.cross(points, np.roll(points, -1, 0)).sum(0)
    a, b, c = points[triangulate([tuple(point) for point in points.tolist()])].transpose(1, 0, 2)
    areas = np.cross(b - a, c - a) @ normal / np.linalg.norm(normal)
    assert areas.min() > -1e-9
    assert areas.sum() == pytest.approx(np.linalg.norm(normal))
