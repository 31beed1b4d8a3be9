import numpy as np
import pytest

from py13k_compressor.problems import InputError
from tests.harness.models import png, read_files

RED, ROSE, GREEN, BLUE = [200, 0, 0], [203, 2, 1], [0, 200, 0], [0, 0, 200]
PALETTE = png([[RED, ROSE], [GREEN, BLUE]])
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def read(uvs, material="map_Kd a.png", **files):
    """A face for each list of texture coordinates."""
    text = "mtllib a.mtl\nusemtl m\n" + "".join(f"v {x} {y} 0\n" for x, y in SQUARE)
    for face in uvs:
        text += "".join(f"vt {u} {v}\n" for u, v in face)
        text += "f " + " ".join(f"{at + 1}/{at - len(face)}" for at in range(len(face))) + "\n"
    model, warnings = read_files({"a.obj": text, "a.mtl": f"newmtl m\n{material}", "a.png": PALETTE} | files)
    return model.colours.tolist(), [str(warning) for warning in warnings]


def test_a_flat_palette_comes_out_exact_with_v_pointing_up():
    swatches = [(SQUARE[:3] + corner) / 2 for corner in SQUARE]
    assert read(swatches) == ([GREEN, BLUE, ROSE, RED], [])


@pytest.mark.parametrize(
    ("options", "uv", "colour"),
    [
        ("", (-0.25, 3.25), BLUE),
        ("-clamp on", (-0.25, 3.25), RED),
        ("-o 0.5", (0.25, 0.25), BLUE),
        ("-S 1 3 1 -mm 0 1 -blendu off", (0.25, 0.25), RED),
    ],
)
def test_options_and_wrapping_choose_the_pixel(options, uv, colour):
    assert read([[uv] * 3], f"map_Kd {options} a.png") == ([colour], [])


def test_an_image_is_found_without_the_artists_own_path():
    found = read([[(0.7, 0.2)] * 3], "map_Kd C:\\art\\atlas #2.png", **{"textures/atlas #2.png": PALETTE})
    assert found == ([BLUE], [])


@pytest.mark.parametrize("kd", ["Kd 0.8 0.8 0.8", "Kd 0 0 0", "Kd 1 0.5 0"])
def test_a_coloured_texture_replaces_kd(kd):
    assert read([[(0.2, 0.2)] * 3], f"map_Kd a.png\n{kd}")[0] == [GREEN]


def test_a_coloured_kd_tints_a_grey_texture():
    assert read([[(0, 0)] * 3], "Kd 1 0.2 0\nmap_Kd b.png", **{"b.png": png([[100]])})[0] == [[100, 20, 0]]


def test_a_gradient_gives_few_shades_and_equal_ones_on_quad_halves_and_mirrored_faces():
    gradient = png([[(100 + row // 2, 0, 0), (0, 0, 100 + row // 2)] for row in range(256)])
    quads = [SQUARE * (0.3, 0.08) + (u, v / 50) for u in (0.1, 0.6) for v in range(45)]
    halves = [quad[corners] for quad in quads for corners in ([0, 1, 2], [0, 2, 3], [3, 2, 1], [3, 1, 0])]
    colours = np.reshape(read(halves, "map_Kd b.png", **{"b.png": gradient})[0], (2, 45, 4, 3))
    assert (colours == colours[:, :, :1]).all()
    assert 4 <= len(np.unique(colours.reshape(-1, 3), axis=0)) <= 8
    true = 100 + (1 - np.arange(45) / 50 - 0.04) * 128
    assert np.abs(colours[0, :, 0, 0] - true).max() <= 32
    assert not colours[0, ..., 2].any()


def test_a_noisy_picture_gives_at_most_32_colours():
    random = np.random.default_rng(0)
    noise = png(random.integers(0, 256, (64, 64, 3)))
    colours, _ = read(random.random((300, 3, 2)), "map_Kd b.png", **{"b.png": noise})
    assert 12 <= len(np.unique(colours, axis=0)) <= 32


@pytest.mark.parametrize("image", [b"", PALETTE[:45], b"%!PS-Adobe-3.0"])
def test_an_image_that_cannot_be_decoded_is_refused(image):
    with pytest.raises(InputError, match=r"a\.mtl:3: cannot read b\.png: it is damaged"):
        read([SQUARE], "Kd 0 0.2 1\nmap_Kd b.png", **{"b.png": image})


def test_a_texture_coordinate_that_is_not_a_number_takes_its_faces_others():
    assert read([[(0.7, 0.7), ("nan", "nan"), (0.8, 0.8)]]) == ([ROSE], [])


def read_face(face):
    text = f"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n{face}"
    return read_files({"a.obj": text, "a.mtl": "newmtl m\nKd 1\nmap_Kd a.png", "a.png": PALETTE})


def test_a_face_without_texture_coordinates_warns_and_keeps_kd():
    model, (warning,) = read_face("f 1/1 2/1 3/1\nf 1 2 3")
    assert model.colours.tolist() == [GREEN, [255, 255, 255]]
    assert str(warning).startswith("a.obj:8: faces like this have no texture coordinates")


def test_a_texture_coordinate_out_of_range_is_named():
    with pytest.raises(InputError, match=r"a\.obj:7: face uses texture coordinate 2, but the file has only 1"):
        read_face("f 1/1 2/1 3/2")
