import numpy as np
import pygame
import pytest

from py13k.overlay import KEPT_LABELS, Overlay, texture_of
from tests.harness.opengl import window_pixels


@pytest.fixture
def overlay(gl):
    pygame.font.init()
    made = Overlay(pygame.font.Font(None, 60))
    made.begin()
    gl.clear()
    yield made
    gl.enable_only(0)


def box(lit):
    """Left, right, bottom and top, in the overlay's units."""
    rows, columns = np.nonzero(lit)
    height, width = lit.shape
    sides = [(x * 2 - width) / height for x in (columns.min(), columns.max() + 1)]
    return sides + [y * 2 / height - 1 for y in (rows.min(), rows.max() + 1)]


def test_a_picture_is_drawn_upright_and_tinted_where_it_is_put(gl, overlay):
    image = pygame.Surface((64, 64))
    image.fill("white", (0, 0, 32, 32))
    overlay.picture(texture_of(image), 0.5, -0.2, 0.4, 0.2, (1, 0, 1, 1))
    assert box(window_pixels()[..., 0] > 128) == pytest.approx([0.1, 0.5, -0.2, 0], abs=0.01)
    assert not window_pixels()[..., 1].any()


@pytest.mark.parametrize("side", [-1, 0, 1])
def test_a_line_ends_at_straddles_or_starts_at_its_place(gl, overlay, side):
    overlay.write("HHHHHHHH", 0.3, 0.5, 0.1, side=side)
    left, right, bottom, top = box(window_pixels()[..., 0] > 128)
    assert [right, (left + right) / 2, left][side + 1] == pytest.approx(0.3, abs=0.08)
    assert 0.4 < bottom < 0.5 < top < 0.6


def test_words_look_the_same_however_the_scene_was_blended(gl, overlay):
    pictures = set()
    for blending in gl.DEFAULT_BLENDING, gl.ADDITIVE_BLENDING, (gl.ONE, gl.ONE_MINUS_SRC_ALPHA):
        gl.blend_func = blending
        overlay.begin()
        gl.clear(0.2, 0.2, 0.2)
        overlay.write("Ahoy", 0, 0, 0.3)
        pictures.add(window_pixels().tobytes())
    assert len(pictures) == 1


def test_ever_new_words_do_not_fill_the_memory(overlay):
    for score in range(KEPT_LABELS * 3):
        overlay.write(str(score), 0, 0, 0.1)
    assert len(overlay.labels) <= KEPT_LABELS + 1
