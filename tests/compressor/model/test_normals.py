"""Edges are smooth or sharp as they were authored."""

import numpy as np
import pytest

from py13k_compressor.model.skeleton import unit
from tests.harness.models import areas, ball, cube
from tests.harness.wholes import model_of, pipe, whole_of, with_normals


def can(smoothing, normals=False):
    """A cylinder along Z with a lid, as an .obj."""
    rim = [(np.cos(angle), np.sin(angle)) for angle in np.arange(12) * np.pi / 6]
    lines = [f"v {x} {y} {z}" for z in (0, 1) for x, y in rim] + [f"vn {x} {y} 0" for x, y in rim] + [smoothing]
    for at in range(12):
        corners = at, (at + 1) % 12, (at + 1) % 12 + 12, at + 12
        lines.append("f " + " ".join(f"{each + 1}//{each % 12 + 1}" if normals else f"{each + 1}" for each in corners))
    return {"a.obj": "\n".join([*lines, "s off", "f " + " ".join(map(str, range(13, 25)))]) + "\n"}


@pytest.mark.parametrize(
    ("files", "is_round"),
    [(can("s 1"), True), (can("s off", normals=True), True), (can("s off"), False), (can(""), False)],
)
def test_a_can_is_round_if_its_file_says_so_and_its_lid_stays_sharp(files, is_round):
    model = model_of(files)
    is_lid = (model.triangles[..., 2] > 0.9).all(1)
    assert is_lid.sum() == 10 and np.allclose(model.normals[is_lid], (0, 0, 1))
    sides = model.triangles[~is_lid]
    expected = unit(sides * (1, 1, 0)) if is_round else unit(areas(sides))[:, None]
    assert np.abs(model.normals[~is_lid] - expected).max() < 0.02


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1)])
def test_a_smooth_ball_faces_outward_mirrored_or_not(scale):
    model = model_of(with_normals(ball(4), ball(4), scale=scale).files())
    assert (model.normals * unit(model.triangles)).sum(2).min() > 0.995


def test_normals_are_weighted_by_angle_or_by_area_as_the_authored_ones_were():
    slab = cube() * (4, 4, 0.5)
    by_angle, by_area = unit(cube()), unit(cube() * (0.5, 0.5, 4))
    for authored, least in (by_angle, 0.999), (by_area, 0.97):
        model = model_of(with_normals(slab, authored).files())
        assert (model.normals * np.sign(model.triangles) * np.abs(authored[0, 0])).sum(2).min() > least


@pytest.mark.parametrize("normal", [(0, 0, 0), (np.nan, 0, 0), (0, 1, 0)])
def test_normals_that_cannot_be_followed_give_way_to_the_faces_own(normal):
    leaf = cube()[:2]
    leaf = np.concatenate([leaf, leaf[:, ::-1]])
    model = model_of(with_normals(leaf, np.broadcast_to(normal, leaf.shape)).files())
    assert np.allclose(model.normals, unit(areas(model.triangles))[:, None])


def test_slivers_get_bits_until_their_shading_has_no_streaks_unless_bits_are_set():
    files, turn = pipe()

    def worst_degrees(**choices):
        model = model_of(files, **choices)
        radial = unit(model.triangles @ turn.T * (1, 1, 0)) @ turn
        return np.degrees(np.arccos(np.abs((model.normals * radial).sum(2)).clip(0, 1))).max()

    assert worst_degrees() < 3 < 9 < worst_degrees(bits=8)
    assert "10 bits, to keep streaks" in whole_of(files).quantised.explanation("pipe")
    assert whole_of(with_normals(ball(4), ball(4)).files()).quantised.bits == 8
