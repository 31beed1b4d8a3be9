"""What merging colours and clearing pixels change, and what they never do."""

import numpy as np
import pytest

from py13k_compressor.image.loss import Merger, visible_error, with_hidden_cleared, with_only
from py13k_compressor.image.picture import Picture

RED, NEARLY_RED, BLUE = (200, 0, 0, 255), (204, 0, 0, 255), (0, 0, 200, 255)
MAGENTA, NEARLY_MAGENTA, CLEAR = (255, 0, 255, 255), (254, 0, 255, 255), (9, 9, 9, 0)


def row(*colours):
    return Picture(np.array([colours], np.uint8))


def colours(picture):
    return list(map(tuple, picture.colours()[0].tolist()))


def test_the_rarer_of_the_nearest_colours_goes():
    assert colours(Merger(row(CLEAR, RED, NEARLY_RED, RED, BLUE)).merged(2)) == [CLEAR, RED, RED, RED, BLUE]


def test_a_likely_key_neither_goes_nor_spreads():
    merged = Merger(row(CLEAR, MAGENTA, NEARLY_MAGENTA, NEARLY_MAGENTA, RED, BLUE)).merged(3)
    assert colours(merged)[:4] == [CLEAR, MAGENTA, NEARLY_MAGENTA, NEARLY_MAGENTA]


@pytest.mark.parametrize("count", [2, 7, 256])
def test_any_picture_comes_down_to_the_count_with_colours_that_it_had(count):
    picture = Picture(np.random.default_rng(1).integers(256, size=(1, 3000, 3), dtype=np.uint8))
    after = set(colours(Merger(picture).merged(count)))
    assert len(after) == count and after <= set(colours(picture))


def test_a_picture_with_nothing_visible_is_left_alone():
    assert colours(Merger(row(CLEAR, (0, 0, 0, 0))).merged(2)) == [CLEAR, (0, 0, 0, 0)]


def test_the_error_grows_with_the_change_and_ignores_what_is_hidden():
    picture = row(CLEAR, RED, NEARLY_RED, BLUE)
    assert visible_error(picture, with_hidden_cleared(picture)) == 0
    assert (
        0
        < visible_error(picture, row(CLEAR, RED, RED, BLUE))
        < 0.01
        < visible_error(picture, row(CLEAR, RED, RED, RED))
    )
    assert visible_error(row((0, 0, 0, 255)), row((255, 255, 255, 255))) == 1


def test_outside_its_regions_a_picture_is_as_clear_as_it_can_be():
    indexed = Picture(np.array([[[0], [1], [0]]], np.uint8), np.array([RED, BLUE, CLEAR], np.uint8))
    keyed = Picture(np.array([[RED[:3], BLUE[:3], RED[:3]]], np.uint8), key=bytes(CLEAR[:3]))
    for picture in indexed, keyed:
        assert colours(with_only(picture, [(1, 0, 1, 99)])) == [CLEAR, BLUE, CLEAR]
