import numpy as np
import pytest

from py13k_compressor.mesh.components import connected_components
from py13k_compressor.mesh.distance import distance_from
from py13k_compressor.mesh.quantise.shape import shape_of
from py13k_compressor.mesh.recipe import Recipe
from py13k_compressor.problems import InputError
from tests.harness.meshes import model_of, step_of
from tests.harness.models import ball, cube, sheet

SPECK = cube() / 1000  # inside the cube, and within one cell of its grid at 8 bits
WIRE = [[(1, 1, 1), (1, 1.001, 1), (1, 1, 3)]]
PART, PIECE = model_of(cube(), SPECK), model_of(np.concatenate([cube(), SPECK]))
DETAIL = model_of(np.concatenate([cube(), WIRE]))


def test_pieces_are_joined_by_corners_within_a_part():
    strip = np.array([[(at, 0, 0), (at + 1, 0, 0), (at, 1, 0)] for at in range(300)], float)
    places = np.random.default_rng(0).permutation(301)
    strip[..., 0] = places[strip[..., 0].astype(int)]
    pieces = connected_components(np.concatenate([strip, strip + 0.5, strip]), np.repeat([0, 0, 1], 300)).reshape(3, -1)
    assert ((pieces == pieces[:, :1]).all(), len(set(pieces[:, 0]))) == (True, 3)


@pytest.mark.parametrize(("model", "named"), [(PART, "part `part 1`"), (PIECE, "a piece of `part 0`")])
def test_by_default_a_speck_gets_a_grid_that_holds_its_shape(model, named):
    result = Recipe().apply(model)
    assert (len(result.shape.triangles()), result.warnings) == (24, ())
    assert result.explanation("a") == f"a has 10 bits, to keep {named}."


def test_by_default_a_thin_detail_stays_within_a_step_like_all_else():
    assert distance_from(DETAIL.triangles, shape_of(DETAIL, 8).triangles()) > 1
    assert distance_from(DETAIL.triangles, Recipe().apply(DETAIL).shape.triangles()) <= step_of(DETAIL, 8)


def test_slivers_and_lines_that_nobody_would_miss_cost_no_bits():
    bevel, line = [[(1, 1, 1), (1, 1.001, 1), (-1, 1, 1)]], np.array([[(0, 0, 0), (0.1, 0.1, 0), (0.3, 0.3, 0)]])
    model = model_of(np.concatenate([cube(), bevel]), line)
    result = Recipe().apply(model)
    assert (result.shape, result.shape.collapsed) == (shape_of(model, 8), (12, 13))


def test_a_model_that_is_nothing_but_specks_is_kept():
    stars = model_of(np.concatenate([SPECK + place for place in (-1, 0, 1)]))
    assert len(Recipe().with_bits(4).apply(stars).shape.faces) >= 6
    assert len(Recipe().apply(stars).shape.triangles()) == 36


def test_chosen_bits_never_cost_a_part():
    result = Recipe().with_bits(6).apply(PART)
    assert [len(table) for table in result.shape.tables()] == [12, 12]
    assert [each.cause for each in result.warnings] == ["part `part 1` would vanish at 6 bits, so the model has 10"]


@pytest.mark.parametrize(("model", "named"), [(PIECE, "a piece of `part 0`"), (DETAIL, "a thin detail of `part 0`")])
def test_chosen_bits_name_whatever_else_they_cost(model, named):
    result = Recipe().with_choices({"bits": 8}).apply(model)
    assert (result.bits, [f"lacks {named}" in each.cause for each in result.warnings]) == (8, [True])


def test_what_no_grid_can_hold_is_refused_by_name():
    with pytest.raises(InputError, match="too coarse for part `part 1`, part `part 2`, part `part 3` and 2 more"):
        Recipe().apply(model_of(cube(), *[sheet(1) / 1e7] * 5))
    with pytest.raises(InputError, match=r"(?s)too coarse for a piece of `part 0`.*set its `bits`"):
        Recipe().apply(model_of(np.concatenate([cube(), sheet(1) / 1e7])))


def test_what_simplifying_spares_is_kept_on_the_grid_too():
    result = Recipe(triangles=40).apply(model_of(np.concatenate([ball(4), SPECK])))
    assert (np.abs(result.shape.triangles()) < 0.01).all((1, 2)).any()
