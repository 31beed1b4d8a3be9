import json

import numpy as np
import pytest

from compressor.mesh.decode import decode
from compressor.mesh.encode import encode
from compressor.mesh.quantise import quantise
from compressor.mesh.read.obj import read_obj
from compressor.problems import InputError
from py13k.unshipped.files import Files
from tests.harness.project import CASES, CHECKOUT, TRIANGLE

EXPECTED = json.loads((CASES / "obj" / "expected.json").read_text())


def read(text, **libraries):
    def fetch(name):
        if name.removesuffix(".mtl") not in libraries:
            raise FileNotFoundError
        return libraries[name.removesuffix(".mtl")].encode()

    return read_obj(text.encode(), "a.obj", fetch)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" not in EXPECTED[name]])
def test_files_as_exporters_write_them(name):
    files, expected = Files(CASES / "obj"), EXPECTED[name]
    model, warnings = read_obj(files.read(name), name, files.read)
    a, b, c = model.triangles.transpose(1, 0, 2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == pytest.approx(expected["area"])
    assert model.colours[-1].tolist() == expected.get("colour", [204, 204, 204])
    assert bool(warnings) == expected.get("warning", False)


def test_parts_keep_their_names_and_colours_through_the_codec():
    text = "mtllib C:\\art\\paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
    text += "o hull\nusemtl Material #1\nf 1 2 3\nusemtl Material #2\nf 3 2 1\n"
    text += "g left wing  # a comment\nf 1 2 3\no empty\no hull\ng default\nf 1 3 2"
    model, warnings = read(text, paint="newmtl Material #1\nKd 1 0 .2 # red\nnewmtl Material #2\nKd 0.4")
    parts = decode(encode(quantise(model)))
    assert [(part.name, np.rint(part.colours * 255).tolist()) for part in parts] == [
        ("hull", [[255, 0, 51], [102, 102, 102], [102, 102, 102]]),
        ("left wing", [[102, 102, 102]]),
    ]
    assert warnings == ()


@pytest.mark.parametrize(
    ("library", "warning"),
    [
        ("newmtl other", "a.obj:2: no .mtl file defines `skin`"),
        ("newmtl skin\nKd xyz 1 1 1", "paint.mtl:2: only RGB"),
        ("newmtl skin\nmap_Kd a.png", "paint.mtl:2: textures are not"),
    ],
)
def test_a_colour_that_is_lost_gives_a_warning(library, warning):
    _, warnings = read("mtllib paint.mtl\nusemtl skin\n" + TRIANGLE, paint=library)
    assert [str(each)[: len(warning)] for each in warnings] == [warning]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
        lambda text: ("# modèle\n" + text.replace(" ", " \t")).encode("cp1252"),
    ],
)
def test_saving_a_model_another_way_changes_nothing(save):
    files = Files(CHECKOUT / "game" / "models")
    original, _ = read_obj(files.read("raider.obj"), "raider.obj", files.read)
    assert read_obj(save(files.read("raider.obj").decode()), "raider.obj", files.read) == (original, ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("v 1 nan 0", "`nan` is not a usable number"),
        ("v 1e999 0 0", "`1e999` is not a usable number"),
        ("v 1 2", "a vertex needs three numbers, but this has 2"),
        ("f 1 2 0", "face uses vertex 0, but vertices are counted from 1"),
        ("f 1 2 -4", "face uses vertex -4, but only 3 come before it"),
        ("f 1 2 x", "`x` is not a vertex number"),
        ("<html>", "this is not a line of an .obj file"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError) as raised:
        read(TRIANGLE + line)
    assert str(raised.value).startswith(f"a.obj:5: {cause}\n    {line}\n")


@pytest.mark.parametrize("text", ["v 1 1 1\nf 1 1 1", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3"])
def test_a_model_with_no_surface_is_refused(text):
    with pytest.raises(InputError, match="every face is flat"):
        quantise(read(text)[0])
