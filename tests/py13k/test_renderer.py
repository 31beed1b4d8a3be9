"""Drawing a model in one call."""

import moderngl
import numpy as np
import pygame
import pytest

from py13k.camera import Camera
from py13k.gpu import Program
from py13k.renderer import Renderer, draw, transform
from py13k_compressor.model.features import assembled
from tests.harness.gltf import Gltf
from tests.harness.opengl import window_pixels
from tests.harness.wholes import add_clip, textured_sheet, whole_of

CAMERA = Camera((0.5, 0.5, 1), (0.5, 0.5, 0), 90)
QUARTERS = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]


@pytest.fixture
def shown(gl):
    def picture(drawing, *arguments, **more):
        gl.clear()
        drawing(*arguments, **more)
        return window_pixels().astype(int)

    yield picture
    gl.enable_only(moderngl.NOTHING)


def game_model(files):
    return assembled(
        whole_of(files),
        lambda t: pygame.image.frombytes(t.pixels.tobytes(), t.pixels.shape[1::-1], "RGBA"[: t.pixels.shape[2]]),
    )


def test_a_texture_is_the_right_way_up_and_the_sun_lights_either_side(shown):
    model = game_model(textured_sheet(QUARTERS, lambda xy: xy * (1, -1) + (0, 1)))
    lit = shown(draw, model, CAMERA, transform(), sun=(0, 0, 1))
    assert (lit[np.ix_((220, 140), (280, 360))] > 200).tolist() == (np.array(QUARTERS) > 0).tolist()
    assert 100 < shown(draw, model, CAMERA, transform(), sun=(0, 0, -1))[140, 360].min() < 160
    for place in transform((1, 0, 0), yaw=180), np.diag((1, 1, -1, 1)):
        assert shown(draw, model, CAMERA, place, sun=(0, 0, 1))[140].max() == lit[140].max()


def test_one_model_is_drawn_in_each_pose_that_is_asked_for(shown):
    gltf = Gltf().showing({}, {"mesh": 0, "name": "box"})
    model = game_model(add_clip(gltf, "go", (0, "translation", [0, 1], [(0, 0, 0), (4, 0, 0)], "LINEAR")).files())

    def place_of(*moment, **turns):
        return np.nonzero(shown(draw, model, CAMERA, transform((0.5, 0.5, -9)), *moment, **turns))[1].mean() - 320

    left = {"turns": {"box": transform((-4, 0, 0))}}
    places = [place_of(None), place_of("go", 0.5), place_of("go", 1), place_of(**left), place_of(), place_of("go", 1)]
    assert places == pytest.approx([0, 37, 74, -74, 0, 74], abs=2)


def test_a_program_of_the_games_own_takes_what_it_wants(shown):
    vertex = "#version 330 core\nuniform mat4 view, place; in vec3 position;"
    vertex += "void main() { gl_Position = view * place * vec4(position, 1); }"
    fragment = "#version 330 core\nuniform vec4 ink; out vec4 pixel; void main() { pixel = ink; }"
    renderer, model = Renderer(Program(vertex, fragment)), game_model(textured_sheet(QUARTERS, lambda xy: xy))
    assert shown(renderer.draw, model, CAMERA, transform(), ink=(0, 1, 0, 1))[180, 320].tolist() == [0, 255, 0]


def test_a_transform_scales_rolls_pitches_yaws_and_moves():
    assert transform((1, 2, 3), yaw=90, pitch=90, roll=90, scale=2) @ (1, 0, 0, 1) == pytest.approx([3, 2, 3, 1])


def test_both_sides_of_glass_show_from_any_direction(shown):
    glass = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}
    model = game_model(Gltf(materials=[glass]).showing(material=0).files())
    pictures = (shown(draw, model, CAMERA, transform((0.5, 0.5, -4), yaw), sun=(0, 0, 1)) for yaw in (0, 90, 180, 270))
    assert all(185 < picture[180, 320, 0] < 200 for picture in pictures)


def test_a_face_that_ends_at_the_edge_of_a_repeating_texture_shows_none_of_the_other_edge(shown):
    image = [[(255, 0, 0), (0, 0, 255)], [(230, 0, 0), (0, 0, 230)]]
    model = game_model(textured_sheet(image, lambda xy: xy, cuts=1, magFilter=9728))
    # So near, a thousandth of a texel is several pixels.
    picture = shown(draw, model, Camera((1, 0.3, 0.02), (1, 0.3, 0), 90), transform())
    assert picture[..., 2].any() and not picture[..., 0].any()


def test_a_face_that_lies_along_the_edge_of_a_large_repeating_texture_does_not_speckle(shown):
    row = np.array([(255, 0, 0), *[(0, 255, 0)] * 4094, (0, 0, 255)])
    files = textured_sheet([row, row * 0.9] * 4, lambda xy: np.minimum(xy * (2, 1), 1), magFilter=9728)
    model, camera = game_model(files), Camera((0.5, 0.5, 0.8), (0.5, 0.5, 0), 90)
    picture = shown(draw, model, camera, transform((0, 0, 0), 61, 61 / 3, 7), sun=(0, 0, 1))
    assert (picture[..., 0] > 100).any() and not (picture[..., 2] > 100).any()
