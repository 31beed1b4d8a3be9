import struct
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
import trimesh

from py13k_compressor.problems import InputError
from tests.harness.gltf import Gltf
from tests.harness.models import area, cube, read_files
from tests.harness.project import CHECKOUT

BOX = trimesh.Trimesh(**trimesh.triangles.to_kwargs(cube()))
FACET = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2 0\nendloop\nendfacet\n"
STL = f"solid Solid vertex\n{FACET}endsolid Solid vertex\nsolid wing\n{FACET}{FACET}endsolid wing\n"
# A triangle, and a dart that a fan from its first corner would get wrong.
POINTS = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0), (0, 3, 0)]
POLYGONS = [(0, 3, 4), (0, 1, 2, 3)]


def ply(encoding="ascii", points=POINTS, polygons=POLYGONS, coloured="face", faces=None):
    colour = "property uchar red\nproperty uchar green\nproperty uchar blue\n"
    header = f"ply\nformat {encoding} 1.0\ncomment é\nelement vertex {len(points)}\n"
    header += "property float x\nproperty float y\nproperty float z\n" + colour * (coloured == "vertex")
    header += f"element face {faces or len(polygons)}\nproperty list uchar int vertex_indices\n"
    header += colour * (coloured == "face") + "end_header\n"
    rows = [("3f", point, "vertex") for point in points] + [(f"B{len(p)}i", (len(p), *p), "face") for p in polygons]
    rows = [
        (f + "3B", (*row, 12 * at, 0, 9)) if kind == coloured else (f, row) for at, (f, row, kind) in enumerate(rows)
    ]
    if encoding == "ascii":
        return (header + "".join(" ".join(map(str, row)) + "\n" for _, row in rows)).encode()
    return header.encode() + b"".join(struct.pack("<>"["big" in encoding] + f, *row) for f, row in rows)


def exported(kind):
    data = BOX.export(file_type=kind)
    return {f"Box.{kind[:3].upper()}": data.encode() if isinstance(data, str) else data}


@pytest.mark.parametrize("kind", ["stl", "stl_ascii", "ply", "glb"])
def test_a_box_comes_back_as_it_was_exported(kind):
    model, warnings = read_files(exported(kind))
    assert np.array_equal(model.triangles, cube())
    assert (model.colours.tolist(), warnings) == ([[204, 204, 204]] * 12, ())


def test_each_solid_of_an_stl_is_a_part():
    model, _ = read_files({"a.stl": STL})
    assert (model.part_names, model.parts.tolist(), area(model.triangles)) == (("Solid vertex", "wing"), [0, 1, 1], 4.5)


def test_unreadable_normals_are_passed_over_in_silence(caplog):
    assert read_files({"a.stl": STL.replace("normal 0 0 1", "normal -1.#IND 0 0")}) == read_files({"a.stl": STL})
    assert caplog.text == ""


def test_a_binary_stl_may_start_with_solid_and_end_with_padding():
    data = b"solid box".ljust(80) + exported("stl")["Box.STL"][80:] + b"\0\0"
    assert np.array_equal(read_files({"a.stl": data})[0].triangles, cube())


@pytest.mark.parametrize("files", [{"a.stl": STL}, {"a.ply": ply().decode()}, Gltf().showing().files()])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_a_text_model_another_way_changes_nothing(files, encoding):
    name = next(iter(files))
    text = files[name].replace("\n", " \r\n\r\n").replace("vertex 0", "VERTEX\t0").replace("1.5", "1,5")
    assert read_files(files | {name: text.encode(encoding)}) == read_files(files)


@pytest.mark.parametrize("encoding", ["ascii", "binary_little_endian", "binary_big_endian"])
@pytest.mark.parametrize(
    ("polygons", "coloured", "expected_area", "reds"),
    [
        (POLYGONS, "face", 7, [60, 72, 72]),
        (POLYGONS, "vertex", 7, [28, 18, 18]),
        (POLYGONS[1:], "face", 4, [60, 60]),
    ],
)
def test_a_ply_keeps_its_concave_polygons_and_colours(encoding, polygons, coloured, expected_area, reds):
    model, _ = read_files({"a.ply": ply(encoding, polygons=polygons, coloured=coloured)})
    assert area(model.triangles) == expected_area
    assert model.colours.tolist() == [[red, 0, 9] for red in reds]


@pytest.mark.parametrize("word", ["nan", "-inf", "1.#QNAN0", "-nan(ind)", "1e999"])
@pytest.mark.parametrize(("kind", "full"), [("uchar", "255"), ("float", "1")])
def test_a_ply_colour_that_is_not_a_number_counts_as_not_given(word, kind, full):
    red, none = f"{full} 0 0", f"0 {word} 0"
    colour = "".join(f"property {kind} {channel}\n" for channel in ("red", "green", "blue"))
    text = f"ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n{colour}"
    text += f"element face 3\nproperty list uchar int vertex_indices\n{colour}end_header\n"
    text += f"0 0 0 {red}\n1 0 0 {none}\n0 1 0 {none}\n1 1 0 {none}\n"
    text += f"3 0 1 2 {none}\n3 1 3 2 {none}\n3 1 2 3 0 0 {full}\n"
    assert read_files({"a.ply": text})[0].colours.tolist() == [[255, 0, 0], [204, 204, 204], [0, 0, 255]]


NAN = [(np.nan, 0, 0)] * 8


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        *[({f"a.{suffix}": b""}, "the file is empty") for suffix in ("stl", "ply", "gltf", "glb")],
        *[({f"a.{suffix}": bytes(range(256))}, "damaged|not a text") for suffix in ("stl", "ply", "gltf", "glb")],
        ({"a.fbx": b"x"}, "this kind of file is not read"),
        ({"a.stl": STL.replace("1.5", "nan")}, "a vertex has `nan`"),
        ({"a.stl": STL.replace("vertex 0 2 0\n", "")}, "damaged"),
        ({"a.stl": "solid\nendsolid"}, "no faces"),
        ({"a.stl": bytes(80) + struct.pack("<I", 200_001) + bytes(50 * 200_001)}, "more than 200,000 triangles"),
        ({"a.ply": ply(points=NAN)}, "a vertex has `nan`"),
        ({"a.ply": ply(polygons=[(0, 1, 5)])}, "a face uses vertex 5, but there are only 5"),
        ({"a.ply": ply("binary_big_endian", polygons=[(0, 1, -1)])}, "a face uses vertex -1"),
        ({"a.ply": ply(polygons=[])}, "no faces"),
        ({"a.ply": ply(faces=200_001)}, "more than 200,000 triangles"),
    ],
)
def test_a_bad_file_gives_a_plain_error_and_no_other_noise(files, cause, caplog, capfd):
    with pytest.raises(InputError, match=cause):
        read_files(files)
    assert (caplog.text, *capfd.readouterr()) == ("", "", "")


SAMPLES = [*map(exported, ("stl", "stl_ascii", "ply", "glb")), {"a.ply": ply()}, {"a.ply": ply("binary_big_endian")}]


@pytest.mark.parametrize("files", SAMPLES)
def test_a_file_cut_anywhere_is_refused(files):
    ((name, data),) = files.items()
    for length in range(1, len(data) - 3, 7):
        with pytest.raises(InputError):
            read_files({name: data[:length]})


@pytest.mark.parametrize("files", SAMPLES)
def test_a_damaged_file_is_refused_or_still_a_model(files):
    ((name, data),) = files.items()
    random = np.random.default_rng(0)
    for _ in range(100):
        damaged = bytearray(data)
        damaged[random.integers(len(data))] = random.choice(list(b"\0\n -019e\xff"))
        with suppress(InputError):
            assert np.isfinite(read_files({name: bytes(damaged)})[0].triangles).all()


def test_reading_an_obj_imports_no_heavy_library():
    code = "import sys, py13k_compressor.mesh.simplify; from py13k_compressor.mesh.read import read_model;"
    code += "read_model(b'v 0 0 0\\nf 1 1 1', 'a.obj', None);"
    code += "sys.exit(any(name in sys.modules for name in ('trimesh', 'PIL', 'fast_simplification')))"
    subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT, check=True)
