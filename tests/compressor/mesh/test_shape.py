import cProfile
import pstats

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from py13k_compressor.mesh.encode import listed
from py13k_compressor.mesh.quantise.motion import STILL, TURNS
from py13k_compressor.mesh.quantise.shape import shape_of
from py13k_compressor.mesh.traversal import Selection, Traversal
from py13k_compressor.problems import InputError
from tests.harness.meshes import largest_error, lump, mirrored, model_of, models, prism, step_of
from tests.harness.models import area, areas, cube, sheet, volume


def decoded(model, bits=8):
    return listed([shape_of(model, bits)]).decode()[0]


def coded_faces(model):
    return sum(
        isinstance(step, Selection) and step.is_attributes for step in Traversal(shape_of(model, 8)).script().steps
    )


def keeps_within_a_step(model, bits):
    try:
        shape = shape_of(model, bits)
    except InputError:
        assume(False)
    error = largest_error(model, shape, bits)
    assert error <= shape.error / step_of(model, bits) <= 1
    assert all(np.linalg.norm(areas(part), axis=1).all() for _, part, _ in listed([shape]).decode()[0])


@settings(max_examples=12)
@given(models(), st.integers(4, 16))
def test_no_point_of_either_surface_moves_more_than_a_step(model, bits):
    keeps_within_a_step(model, bits)


@pytest.mark.soak
@settings(max_examples=1500)
@given(models(), st.integers(4, 9) | st.integers(4, 16))
def test_no_point_of_many_more_surfaces_moves_more_than_a_step(model, bits):
    keeps_within_a_step(model, bits)


@pytest.mark.parametrize("make", [prism, lump])
@pytest.mark.parametrize("seed", range(4))
def test_a_closed_surface_stays_closed_and_faces_outward(make, seed):
    half = make(np.random.default_rng(seed)) + np.array([3, 0, 0])
    for _, triangles, _ in decoded(model_of(half, mirrored(half))):
        sides = [
            tuple(map(tuple, side)) for side in np.stack([triangles, np.roll(triangles, 1, 1)], 2).reshape(-1, 2, 3)
        ]
        assert sorted(sides) == sorted(side[::-1] for side in sides)
        assert volume(triangles) == pytest.approx(volume(half), rel=0.05)


def test_a_bent_quad_keeps_its_diagonal():
    a, b, c, d = (0, 0, 0), (9, 0, 3), (9, 9, 0), (0, 9, 3)
    for pair in [(a, b, c), (a, c, d)], [(b, c, d), (b, d, a)]:
        ((_, triangles, _),) = decoded(model_of(np.array(pair)))
        assert {frozenset(map(tuple, each)) for each in np.rint(triangles).tolist()} == set(map(frozenset, pair))


def test_the_inner_points_of_a_flat_sheet_stay_for_a_shader_to_move():
    ((_, triangles, _),) = decoded(model_of(sheet(5)))
    assert (len(np.unique(triangles.reshape(-1, 3), axis=0)), len(triangles)) == (36, 50)
    assert area(triangles) == pytest.approx(1, rel=0.01)


def test_a_part_that_collapses_keeps_its_place_and_is_reported():
    model = model_of(cube() * 1e-5, cube())
    assert shape_of(model, 8).collapsed == tuple(range(12))
    shapes = [(name, triangles.shape, colours.shape) for name, triangles, colours in decoded(model)]
    assert shapes == [("part 0", (0, 3, 3), (0, 3)), ("part 1", (12, 3, 3), (12, 3))]


def test_a_copy_does_not_cost_a_thin_piece_that_plain_rounding_keeps():
    wire = [[(3, 0.06, 0), (3, 0.098, 0), (3, 0.06, 5)]]
    half = np.concatenate([lump(np.random.default_rng(1)), wire])
    model = model_of(np.concatenate([half, half + np.array([12, 0.3, 0])]))
    shape = shape_of(model, 8)
    vanishing = ~areas(np.rint(model.triangles / shape.step - shape.origin)).any(1)
    assert shape.copies
    assert shape.collapsed == tuple(np.flatnonzero(vanishing))
    assert largest_error(model, shape, 8) <= 1


def test_work_grows_in_line_with_the_faces_on_one_edge():
    def work(count):
        random = np.random.default_rng(0)
        pages = np.stack(np.broadcast_arrays((0, 0, -1), (0, 0, 1), random.uniform(-1, 1, (count, 3))), 1)
        pages[::2] = pages[::2, ::-1]
        model = model_of(pages)
        with cProfile.Profile() as profile:
            shape = shape_of(model, 12)
        assert len(shape.faces) > count * 0.9
        return pstats.Stats(profile).total_calls

    assert work(800) < work(200) * 5


def test_two_parts_can_have_the_same_face():
    assert [len(triangles) for _, triangles, _ in decoded(model_of(sheet(1), sheet(1)))] == [2, 2]


@pytest.mark.parametrize("corners", [[(1, 1, 1)] * 3, [(0, 0, 0), (1, 1, 1), (2, 2, 2)]])
def test_a_model_with_no_surface_is_refused(corners):
    with pytest.raises(InputError, match="every face is flat"):
        shape_of(model_of(np.array([corners])), 8)


@pytest.mark.parametrize("turn", TURNS[::5])
def test_a_turned_or_mirrored_copy_is_mostly_free_wherever_it_lies(turn):
    piece = lump(np.random.default_rng(1))
    image = turn.move_all(piece)[:, :: turn.winding] + (3.217, 0.431, -1.09)
    # Where the shift is far from whole steps, some points cannot share a cell and stay within a step.
    assert coded_faces(model_of(piece, image)) <= len(piece) * 1.5


def test_four_wheels_are_coded_as_part_of_one():
    wheel = prism(np.random.default_rng(1), 24)[..., ::-1][:, ::-1] * 0.3
    wheels = [wheel + np.array([x, 0.3, z]) for x in (-0.81, 0.81) for z in (-1.33, 1.07)]
    assert coded_faces(model_of(*wheels)) <= len(wheel) / 3


def test_halves_that_were_triangulated_differently_still_match():
    half = cube(3) * (0.5, 0.7, 1) + (2, 0, 0)
    half[..., 1] += half[..., 2] * 0.3 + half[..., 0] * 0.2  # a shear, so that it has no mirror of its own
    other = cube(3)[:, ::-1] * (0.5, -0.7, 1) + (2, 0, 0)
    other[..., 1] += other[..., 2] * 0.3 + other[..., 0] * 0.2
    shape = shape_of(model_of(np.concatenate([half, mirrored(other)])), 8)
    assert len(shape.faces) == 108
    assert {frozenset((-x, y, z) for x, y, z in ring) for _, ring in shape.faces} == {
        frozenset(r) for _, r in shape.faces
    }


@given(st.sampled_from(TURNS), st.sampled_from(TURNS), st.tuples(*[st.integers(-9, 9)] * 3))
def test_motions_compose_and_undo(first, second, point):
    first, second = first._replace(shift=(1, 2, 3)), second._replace(shift=(-5, 7, 11))
    assert first.then(second).move(point) == second.move(first.move(point))
    assert first.then(first.inverse()) == STILL
    assert first.winding == round(np.linalg.det(first._replace(shift=(0, 0, 0)).move_all(np.eye(3))))
