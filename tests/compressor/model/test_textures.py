"""A texture shows what it showed, however it is cropped."""

import io

import numpy as np
import pytest
from PIL import Image

from py13k_compressor.model.charts import barycentric
from py13k_compressor.problems import InputError
from tests.harness.gltf import Gltf
from tests.harness.models import png
from tests.harness.wholes import model_of, noise, textured_sheet, whole_of

REPEAT, CLAMP, MIRROR, NEAREST, LINEAR = 10497, 33071, 33648, 9728, 9729
PADS = {REPEAT: "wrap", CLAMP: "edge", MIRROR: "symmetric"}
POINTS = np.random.default_rng(0).uniform(0.02, 0.98, (200, 2))


def uvs_at(model, points):
    shares = barycentric(model.triangles[None].astype(float), np.insert(points, 2, 0, 1)[:, None])
    faces = shares.min(2).argmax(1)
    return (shares[np.arange(len(points)), faces, :, None] * model.uvs[faces]).sum(1)


def shown_at(model, points):
    pixels = model.materials[0].texture
    columns, rows = (np.floor(uvs_at(model, points) * pixels.shape[1::-1]).astype(int) % pixels.shape[1::-1]).T
    return pixels[rows, columns]


@pytest.mark.parametrize("wrap", PADS)
@pytest.mark.parametrize(("scale", "offset"), [(0.25, 0.5), (0.5, 0.75), (1, 0), (3, -1.25), (-2, 2.5)])
def test_every_point_has_its_texel(wrap, scale, offset):
    image = noise(16, 32)
    model = model_of(textured_sheet(image, lambda xy: xy * scale + offset, wrapS=wrap, wrapT=wrap), bits=16)
    columns, rows = np.floor((POINTS * scale + offset + 4) * (32, 16)).astype(int).T
    expected = np.pad(image, ((64, 64), (128, 128), (0, 0)), PADS[wrap])[rows, columns]
    assert (shown_at(model, POINTS) == expected).all(1).mean() > 0.98
    assert abs(scale) > 1 or model.materials[0].texture.size <= image.size * scale**2


@pytest.mark.parametrize("seed", range(6))
def test_no_coordinate_moves_by_more_than_half_a_texel_even_within_a_bent_map(seed):
    def bent(xy):
        return xy * 1.3 + np.sin(xy[:, ::-1] * (seed + 2)) * 0.1 * (seed % 3) + seed / 77

    size = 2 ** (seed + 2)
    model = model_of(textured_sheet(noise(size, size), bent, cuts=4), bits=16)
    corners = model.triangles.reshape(-1, 3)[:, :2]
    errors = (model.uvs.reshape(-1, 2) - bent(corners) + 0.5) % 1 - 0.5
    assert np.abs(errors).max() <= min(0.502 / size, 1 / 63)


def test_a_face_within_one_texel_keeps_its_colour():
    image = noise(64, 64)
    files = textured_sheet(image, lambda xy: (xy * (0.2, 40) + (7.7, 0)) / 64)
    assert (shown_at(model_of(files, bits=16), POINTS) == image[(POINTS[:, 1] * 40).astype(int), 7]).all(
        1
    ).mean() > 0.98


def test_a_filtered_texture_keeps_the_texels_that_filtering_reaches():
    image = noise(16, 16)
    (material,) = model_of(textured_sheet(image, lambda xy: xy / 4 + 0.25, magFilter=LINEAR)).materials
    assert material.is_filtered and np.array_equal(material.texture, image[3:9, 3:9])


@pytest.mark.parametrize(("size", "is_filtered"), [(128, False), (256, True)])
def test_a_texture_that_names_no_filter_is_pixel_art_if_it_is_small(size, is_filtered):
    assert model_of(textured_sheet(noise(2, size), lambda xy: xy)).materials[0].is_filtered == is_filtered


RAMP = np.broadcast_to(np.arange(128)[:, None, None], (128, 128, 3))


@pytest.mark.parametrize(
    ("image", "uvs", "is_palette"),
    [
        (noise(4, 4), lambda xy: xy / 4 + 0.25, True),
        (RAMP, lambda xy: xy * (0, 0.3), True),
        (RAMP, lambda xy: xy, False),
        (noise(4, 4), lambda xy: xy / 2, False),
        (noise(64, 64) // 60, lambda xy: xy / 4, False),
    ],
    ids=["a swatch", "a swatch with a gradient", "a sky", "a picture", "a faint grain"],
)
def test_only_a_palette_becomes_face_colours(image, uvs, is_palette):
    files = textured_sheet(image, uvs, cuts=1)
    model = model_of(files)
    assert (model.materials[0].texture is None) == is_palette
    centre = image[tuple((uvs(np.array([0.5, 0.5])) * len(image)).astype(int)[::-1])]
    assert np.rint(model.colours * 255).tolist() == [list(centre) if is_palette else [255] * 3] * 2
    assert model_of(files, palette=False).materials[0].texture is not None


@pytest.mark.parametrize(
    ("material", "alphas"),
    [({}, None), ({"alphaMode": "MASK", "alphaCutoff": 0.3}, [0, 255, 255]), ({"alphaMode": "BLEND"}, [10, 100, 200])],
)
def test_alpha_is_as_the_material_treats_it(material, alphas):
    image = np.dstack([noise(1, 3), [(10, 100, 200)]])
    pixels = model_of(textured_sheet(image, lambda xy: xy, material=material)).materials[0].texture
    assert (pixels[0, :, 3].tolist() if pixels.shape[2] > 3 else None) == alphas


def test_glass_has_its_alpha_and_comes_last():
    files = textured_sheet(noise(4, 4), lambda xy: xy)
    glass = '{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.4]}}, '
    text = files["a.gltf"].replace('"materials": [', '"materials": [' + glass).replace('"material": 0', '"material": 1')
    text = text.replace('"primitives": [', '"primitives": [{"attributes": {"POSITION": 0}, "material": 0}, ')
    model = model_of(files | {"a.gltf": text})
    picture, pane = model.materials
    assert picture.texture.shape == (4, 4, 3) and pane.texture.tolist() == [[[255, 255, 255, 102]]]
    assert np.unique(model.colours[pane.faces], axis=0).tolist() == [[1, 0, 0]]


@pytest.mark.parametrize(("mode", "alpha", "texel"), [("BLEND", 102, 51), ("BLEND", 0, 0), ("OPAQUE", 102, None)])
def test_the_alpha_of_vertex_colours_multiplies_the_materials(mode, alpha, texel):
    gltf = Gltf(materials=[{"alphaMode": mode, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}])
    gltf.showing({"COLOR_0": gltf.same((255, 0, 0, alpha), "u1", normalized=True)}, material=0)
    pixels = model_of(gltf.files()).materials[0].texture
    assert (None if pixels is None else pixels[0, 0, 3]) == texel


OBJ = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"


@pytest.mark.parametrize(("more", "channels"), [("", 3), ("map_d a.png", 4)])
def test_an_obj_has_v_pointing_up_and_is_opaque_unless_it_has_a_mask(more, channels):
    image = noise(2, 2, 4)
    model = model_of({"a.obj": OBJ, "a.mtl": f"newmtl a\nKd .64 .64 .64\nmap_Kd a.png\n{more}", "a.png": png(image)})
    assert shown_at(model, np.array([(0.2, 0.8), (0.8, 0.2)])).tolist() == image[[0, 1], [0, 1], :channels].tolist()
    assert model.colours.min() == 1


def test_settings_halve_a_texture_and_merge_its_colours():
    pixels = model_of(textured_sheet(noise(64, 32), lambda xy: xy), texture=20, colours=5).materials[0].texture
    assert pixels.shape == (16, 8, 3) and len(np.unique(pixels.reshape(-1, 3), axis=0)) == 5


def test_a_jpeg_stays_one_where_that_is_smaller():
    Image.fromarray(noise(64, 64).astype("u1")).save(file := io.BytesIO(), "JPEG")
    whole, corner = (whole_of(textured_sheet(file.getvalue(), lambda xy, k=k: xy / k)).materials[0] for k in (1, 8))
    assert (whole.jpeg, corner.jpeg) == (file.getvalue(), b"")


@pytest.mark.parametrize(("scale", "wrap", "cause"), [(1e9, REPEAT, "from its image"), (5000, CLAMP, "the limit is")])
def test_a_map_past_the_limits_is_refused(scale, wrap, cause):
    with pytest.raises(InputError, match=cause):
        model_of(textured_sheet(noise(4, 4), lambda xy: xy * scale, wrapS=wrap, wrapT=wrap))


def test_a_simplified_model_keeps_its_map():
    model = model_of(textured_sheet(noise(32, 32), lambda xy: xy, cuts=8), triangles=20, bits=16)
    assert len(model.triangles) <= 20 and np.abs(uvs_at(model, POINTS) - POINTS).max() <= 0.51 / 32


@pytest.mark.soak
def test_simplifying_within_an_error_does_not_slide_a_texture():
    model = model_of(textured_sheet(noise(64, 64), lambda xy: xy**2, cuts=8), error=0.001, bits=16)
    assert np.abs(uvs_at(model, POINTS) - POINTS**2).max() <= 1 / 64


def test_a_gradient_over_many_faces_is_no_palette():
    assert model_of(textured_sheet(RAMP, lambda xy: xy, cuts=8)).materials[0].texture is not None


def test_what_only_glows_has_that_colour():
    glow = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 0, 1]}
    assert model_of(textured_sheet(noise(1, 1), lambda xy: xy, material=glow)).colours[0].tolist() == [1, 0, 1]
