import base64

import numpy as np
import pytest

from py13k_compressor.mesh.read.srgb import to_linear, to_srgb
from py13k_compressor.problems import InputError
from tests.harness.gltf import CORNERS, Gltf
from tests.harness.models import ball, png, read_files

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = [128, 64, 32], [188, 188, 188], [70, 80, 90], [1, 2, 3]
IMAGE = png([[TOP_LEFT, TOP_RIGHT], [BOTTOM_LEFT, BOTTOM_RIGHT]])
TEXTURED = {"baseColorTexture": {"index": 0}}
HALF, QUARTER, EIGHTH = 188, 137, 99  # of the light, as sRGB bytes


def having(base=(), texture=(), sampler=(), uri="a.png", **material):
    return Gltf(
        materials=[{"pbrMetallicRoughness": dict(base), **material}],
        textures=[{"source": 0, "sampler": 0, **dict(texture)}],
        samplers=[dict(sampler)],
        images=[{"uri": uri}, {"uri": "b.png"}],
    )


def colour(gltf, files=(), **attributes):
    """Of a cube whose corners all have these attributes."""
    gltf.showing({name: gltf.same(value) for name, value in attributes.items()}, material=0)
    (only,) = np.unique(gltf.model(**{"a.png": IMAGE, **dict(files)}).colours, axis=0).tolist()
    return only


def test_every_byte_comes_back_from_linear_light():
    assert to_srgb(to_linear(np.arange(256))).tolist() == list(range(256))


def test_a_factor_a_texture_and_a_vertex_colour_give_one_colour():
    light = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in TOP_LEFT]
    embedded = "data:image/png;base64," + base64.b64encode(IMAGE).decode()
    assert colour(having({"baseColorFactor": [*light, 1]})) == TOP_LEFT
    assert colour(having(TEXTURED, uri=embedded), TEXCOORD_0=(0.2, 0.2)) == TOP_LEFT
    assert colour(having(), COLOR_0=light) == TOP_LEFT


def test_the_three_multiply_in_linear_light():
    gltf = having(TEXTURED | {"baseColorFactor": [1, 0.5, 0.5, 1]})
    assert colour(gltf, TEXCOORD_0=(0.7, 0.2), COLOR_0=(1, 1, 0.5, 1)) == [HALF, QUARTER, EIGHTH]


@pytest.mark.parametrize(("component", "full"), [("u1", 255), ("u2", 65535), ("f4", 1)])
def test_vertex_colours_are_averaged_in_linear_light_and_need_no_material(component, full):
    gltf = Gltf()
    colours = gltf.accessor(np.tile([(full, full, 0), (full, 0, 0), (full, 0, 0)], (12, 1)), component)
    assert gltf.showing({"COLOR_0": colours}).model().colours.tolist() == [[255, 156, 0]] * 12


def test_smooth_vertex_colours_give_few_shades():
    gltf, corners = Gltf(), ball(4).reshape(-1, 3)
    model = gltf.showing({"POSITION": gltf.accessor(corners), "COLOR_0": gltf.accessor(corners / 2 + 0.5)}).model()
    assert 8 < len(np.unique(model.colours, axis=0)) <= 32


def test_a_shape_key_changes_colours_and_texture_coordinates():
    gltf = having(TEXTURED)
    attributes = {"COLOR_0": gltf.same((1, 1, 1, 1)), "TEXCOORD_0": gltf.same((0.2, 0.2))}
    target = {"COLOR_0": gltf.same((1, -1, -4)), "TEXCOORD_0": gltf.same((1, 0))}
    gltf.showing(attributes, mesh={"weights": [0.5]}, targets=[target], material=0)
    assert gltf.model(**{"a.png": IMAGE}).colours[0].tolist() == [HALF, QUARTER, 0]


def test_specular_glossiness_wins_over_its_fallback():
    older = {"diffuseFactor": [1, 0.5, 0, 1], "diffuseTexture": {"index": 0}}
    gltf = having({"baseColorFactor": [0, 0, 1, 1]}, extensions={"KHR_materials_pbrSpecularGlossiness": older})
    assert colour(gltf, TEXCOORD_0=(0.7, 0.2)) == [HALF, QUARTER, 0]


@pytest.mark.parametrize(
    ("use", "transform", "sampler", "expected"),
    [
        ({}, {}, {}, TOP_LEFT),
        ({"texCoord": 1}, {}, {}, TOP_RIGHT),
        ({"texCoord": 1}, {}, {"wrapS": 33071, "wrapT": 33071}, BOTTOM_LEFT),
        ({"texCoord": 1}, {}, {"wrapT": 33648}, BOTTOM_RIGHT),
        ({}, {"texCoord": 1}, {}, TOP_RIGHT),
        ({}, {"offset": [0.5, 0], "scale": [1, 3]}, {}, BOTTOM_RIGHT),
        ({}, {"offset": [0, 1], "rotation": np.pi / 2}, {}, BOTTOM_LEFT),
    ],
)
def test_the_set_transform_and_wrapping_choose_the_pixel(use, transform, sampler, expected):
    use = {"index": 0, "extensions": {"KHR_texture_transform": transform}, **use}
    gltf = having({"baseColorTexture": use}, sampler=sampler)
    assert colour(gltf, TEXCOORD_0=(0.25, 0.25), TEXCOORD_1=(-0.25, 1.25)) == expected


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_colour_that_is_not_a_number_counts_as_not_given(bad):
    gltf, colours = having({"baseColorFactor": [0.5, 1, 1, 1]}), np.tile((bad, 0, 0), (len(CORNERS), 1))
    colours[0] = 1, 0.5, 0
    model = gltf.showing({"COLOR_0": gltf.accessor(colours)}, material=0).model()
    assert model.colours[:2].tolist() == [[HALF, HALF, 0], [HALF, 255, 255]]
    assert colour(having({"baseColorFactor": [bad, 0, 0, 1]})) == [204, 204, 204]


@pytest.mark.parametrize(
    ("mode", "alpha", "parts"), [("OPAQUE", 0, 2), ("BLEND", 0.1, 2), ("BLEND", 0, 1), ("MASK", 0.4, 1)]
)
def test_a_material_that_no_viewer_draws_is_left_out(mode, alpha, parts):
    gltf = having({"baseColorFactor": [1, 1, 1, alpha]}, alphaMode=mode)
    assert len(gltf.showing(material=0).showing().model().part_names) == parts


def test_an_image_is_read_from_whichever_source_can_be_decoded():
    def gltf():
        return having(TEXTURED, {"extensions": {"EXT_texture_webp": {"source": 1}}})

    assert colour(gltf(), {"a.png": b"?", "b.png": IMAGE}, TEXCOORD_0=(0.2, 0.2)) == TOP_LEFT
    with pytest.raises(InputError, match=r"cannot read a\.png of EXT_texture_webp: it is damaged"):
        colour(gltf(), {"a.png": b"?"}, TEXCOORD_0=(0.2, 0.2))


@pytest.mark.parametrize(
    ("name", "cause"), [("TEXCOORD_0", "cannot read a.png"), ("TEXCOORD_1", "no texture coordinates")]
)
def test_a_missing_image_or_set_warns_and_leaves_the_factor(name, cause):
    gltf = having(TEXTURED | {"baseColorFactor": [1, 0.5, 0, 1]})
    model, (warning,) = read_files(gltf.showing({name: gltf.same((0, 0))}, material=0).files())
    assert (model.colours[0].tolist(), cause in warning.cause) == ([255, HALF, 0], True)
