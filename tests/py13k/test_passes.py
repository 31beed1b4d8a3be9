"""Render targets and full-screen passes."""

import moderngl
import numpy as np
import pygame
import pytest

from py13k.gpu import Program
from py13k.screen_pass import VERTEX, ScreenPass
from py13k.target import RenderTarget
from py13k.window import use_screen
from tests.harness.opengl import window_pixels

HEAD = "#version 330 core\nin vec2 uv; out vec4 pixel;"
GRADIENT = HEAD + "uniform float gain; void main() { pixel = vec4(uv * gain, 0, 0); }"
DIFFERENCE = HEAD + "uniform sampler2D more, less; void main() { pixel = texture(more, uv) - texture(less, uv); }"


@pytest.fixture
def window(gl, monkeypatch):
    size = [64, 32]
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "get_window_size", lambda: tuple(size))
        yield size
    gl.enable_only(moderngl.NOTHING)
    use_screen()


def is_gradient():
    picture = window_pixels()
    rows, columns = (np.indices(picture.shape[:2]).T + 0.5).T / np.reshape(picture.shape[:2], (2, 1, 1))
    return np.abs(picture[..., :2] - np.dstack([columns, rows]) * 255).max() < 3


def test_a_target_and_the_screen_follow_the_window_and_the_old_texture_is_freed(gl, window):
    target = RenderTarget(0.5)
    target.use()
    first = target.texture
    target.use()
    assert (target.texture, first.size) == (first, (32, 16))
    window[:] = 101, 1
    target.use()
    assert (target.texture.size, gl.viewport) == ((51, 1), (0, 0, 51, 1))
    assert isinstance(first.mglo, moderngl.InvalidObject)
    gl.screen.use()
    assert gl.viewport == (0, 0, 101, 1)


def test_passes_chain_through_targets_that_hold_more_than_white_at_any_size(gl, window):
    more, less = RenderTarget(dtype="f2"), RenderTarget(dtype="f2")
    passes = ScreenPass(GRADIENT, more), ScreenPass(GRADIENT, less), ScreenPass(DIFFERENCE)
    for window[:] in (64, 32), (90, 70), (20, 40):
        passes[0].draw(gain=4)
        passes[1].draw(gain=3)
        passes[2].draw(more=more.texture, less=less.texture)
        assert is_gradient()


def test_a_pass_ignores_the_games_depth_test_culling_and_blending_and_leaves_them_on(gl, window):
    gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.BLEND)
    use_screen()
    gl.clear(depth=0)
    ScreenPass(GRADIENT).draw(gain=1)
    assert is_gradient()
    Program(VERTEX, HEAD + "void main() { pixel = vec4(1); }").quad()
    assert is_gradient()


def test_a_packed_game_draws_its_pass_from_a_shader_file(gl, project):
    main = """
        from py13k import shader
        from py13k.screen_pass import ScreenPass
        from py13k.target import RenderTarget
        from py13k.window import open_window
        context = open_window("a", (4, 2))
        scene, result = RenderTarget(), RenderTarget()
        dim = ScreenPass(shader("dim.frag"), result)
        scene.use()
        context.clear(1, 0.8, 0, 1)
        dim.draw(picture=scene.texture, strength=0.8)
        print(*result.texture.read()[-4:])
    """
    dim = HEAD + "uniform sampler2D picture; uniform float strength;"
    dim += "void main() { pixel = texture(picture, uv) * strength * uv.y; }"
    assert project({"dim.frag": dim}, main=main).output("--fast") == "153 122 0 153\n"
