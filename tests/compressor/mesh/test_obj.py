import json
import re

import pytest

from py13k_builder.project.files import Files
from py13k_compressor.mesh.read import read_model
from py13k_compressor.mesh.read.errors import MOST_TRIANGLES
from py13k_compressor.problems import InputError
from tests.harness.models import area, areas, png, read_files
from tests.harness.project import CASES, CHECKOUT, TRIANGLE

EXPECTED = json.loads((CASES / "obj" / "expected.json").read_text())


def read(text, **libraries):
    return read_files({"a.obj": text} | {f"{name}.mtl": library for name, library in libraries.items()})


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" not in EXPECTED[name]])
def test_files_as_exporters_write_them(name):
    files, expected = Files(CASES / "obj"), EXPECTED[name]
    model, warnings = read_model(files.read(name), name, files.read)
    assert area(model.triangles) == pytest.approx(expected["area"])
    assert model.colours[-1].tolist() == expected.get("colour", [204, 204, 204])
    assert bool(warnings) == expected.get("warning", False)


@pytest.mark.parametrize(("written", "gap"), [("  ", "  "), ("\u3000", "\u3000"), ("\xa0", "\xa0"), (" \t", " ")])
def test_a_files_name_may_hold_any_spaces(written, gap):
    text = f"mtllib my{written}paint.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt .5 .5\nf 1/1 2/1 3/1\n"
    library = f"newmtl skin\nmap_Kd -s 1 1 my{written}atlas.png"
    files = {"a.obj": text, f"my{gap}paint.mtl": library, f"my{gap}atlas.png": png([[(255, 0, 0)]])}
    model, warnings = read_files(files)
    assert (model.colours.tolist(), warnings) == ([[255, 0, 0]], ())


def test_parts_keep_their_names_and_colours():
    text = "mtllib C:\\art\\paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
    text += "o hull\nusemtl Material #1\nf 1 2 3\nusemtl Material #2\nf 3 2 1\n"
    text += "g left wing  # a comment\nf 1 2 3\no empty\no hull\ng default\nf 1 3 2"
    model, warnings = read(text, paint="newmtl Material #1\nKd 1 0 .2 # red\nnewmtl Material #2\nKd 0.4")
    assert [(name, model.colours[model.parts == part].tolist()) for part, name in enumerate(model.part_names)] == [
        ("hull", [[255, 0, 51], [102, 102, 102], [102, 102, 102]]),
        ("left wing", [[102, 102, 102]]),
    ]
    assert warnings == ()


@pytest.mark.parametrize(
    ("library", "warning"),
    [
        ("newmtl other", "a.obj:2: no .mtl file defines `skin`"),
        ("newmtl skin\nKd nan nan nan", "paint.mtl:2: this is no colour"),
        ("newmtl skin\nmap_Kd a.png", "paint.mtl:2: cannot read a.png (there is no such file)"),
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
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: re.sub(r"(?m)^(usemtl .*|\w+)", lambda found: found[0].upper(), text).encode(),
        lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text).replace("\nf ", "\n  f \\ \n").encode(),
        lambda text: ("# modèle\n" + text.replace(" ", " \t")).encode("cp1252"),
    ],
)
def test_saving_a_model_another_way_changes_nothing(save):
    files = Files(CHECKOUT / "game" / "models")
    original, _ = read_model(files.read("raider.obj"), "raider.obj", files.read)
    assert read_model(save(files.read("raider.obj").decode()), "raider.obj", files.read) == (original, ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("v 1 nan 0", "`nan` is not a usable number"),
        ("v 1e999 0 0", "`1e999` is not a usable number"),
        ("v 0 0 -1.#IND00", "`-1.#IND00` is not a usable number"),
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


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "a.obj: the model has no faces: the file is empty"),
        (b"v 0 0 0\nv 1 0 0\nl 1 2", "a.obj: the model has no faces"),
        (bytes(range(256)), "a.obj: this is not a text file"),
        (TRIANGLE + "f 1 2 4", "a.obj:5: face uses vertex 4, but the file has only 3"),
        (TRIANGLE + "v 1_0 0 0", "a.obj:5: `1_0` is not a usable number"),
    ],
)
def test_a_file_that_holds_no_model_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_the_first_library_that_is_listed_wins():
    text = "mtllib one.mtl two.mtl\nusemtl both\n" + TRIANGLE + "usemtl last\nf 1 2 3"
    model, _ = read(text, one="newmtl both\nKd 1", two="newmtl both\nKd 0\nnewmtl last\nKd .2")
    assert model.colours[:, 0].tolist() == [255, 51]


def test_the_formats_older_word_for_a_face_is_read():
    assert read(TRIANGLE.replace("f ", "fo ")) == read(TRIANGLE)


@pytest.mark.parametrize("line", ["surf 0 1 0 1 1 2 3", "call wing.obj"])
def test_surfaces_that_are_not_read_are_refused(line):
    with pytest.raises(InputError, match=r"a\.obj:5: .* are not read"):
        read(TRIANGLE + line)


def test_a_file_that_ends_in_the_middle_of_a_face_is_refused():
    with pytest.raises(InputError, match=r"a\.obj:5: the file is cut short"):
        read(TRIANGLE + "f 1 2")
    assert read(TRIANGLE + "f 1 2\n") == read(TRIANGLE)


def test_a_colour_that_is_not_rgb_is_refused_only_where_it_is_used():
    library = "newmtl odd\nKd xyz 1 1 1\nnewmtl plain\nKd 1"
    assert read("mtllib paint.mtl\nusemtl plain\n" + TRIANGLE, paint=library)[1] == ()
    with pytest.raises(InputError, match=r"paint\.mtl:2: only RGB"):
        read("mtllib paint.mtl\nusemtl odd\n" + TRIANGLE, paint=library)


@pytest.mark.parametrize(("between", "second"), [("", [255, 255, 255]), ("o other\n", [0, 0, 255])])
def test_white_is_paint_only_in_a_part_that_is_painted(between, second):
    points = "".join(f"v {point} {colour}\n" for colour in ("1 0 0", "1 1 1") for point in ("0 0 0", "1 0 0", "0 1 0"))
    text = f"mtllib paint.mtl\nusemtl blue\n{points}f 1 2 3\n{between}f 4 5 6"
    assert read(text, paint="newmtl blue\nKd 0 0 1")[0].colours.tolist() == [[255, 0, 0], second]


@pytest.mark.parametrize("word", ["nan", "-nan(ind)", "Infinity", "-1.#IND00", "1e999"])
def test_a_vertex_colour_that_is_not_a_number_counts_as_not_given(word):
    text = f"mtllib paint.mtl\nusemtl blue\nv 0 0 0 1 0 0\nv 1 0 0 {word} {word} {word}\nv 0 1 0 0 {word} 0\n"
    model, warnings = read(text + "v 1 1 0\nf 1 2 3\nf 2 4 3", paint="newmtl blue\nKd 0 0 1")
    assert (model.colours.tolist(), warnings) == ([[255, 0, 0], [0, 0, 255]], ())


@pytest.mark.parametrize(("usual", "stray"), [("0.2 0.4 0.6", "40 0 0"), ("51 102 153", "0.5 0 0")])
def test_a_stray_vertex_colour_does_not_change_the_scale_of_the_others(usual, stray):
    model, _ = read(f"v 0 0 0 {usual}\nv 1 0 0 {usual}\nv 0 1 0 {usual}\nv 0 0 1 {stray}\nf 1 2 3")
    assert model.colours.tolist() == [[51, 102, 153]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_too_many_triangles_are_refused_before_any_line_is_parsed(encoding):
    text = "<not a line>\r\n" + "F\t1 2 3 4\r\n" * (MOST_TRIANGLES // 2) + "f 1 2 3"
    with pytest.raises(InputError, match="more than 200,000 triangles"):
        read(text.encode(encoding))
    with pytest.raises(InputError, match="not a line"):
        read(text.removesuffix("f 1 2 3").encode(encoding))


def test_a_name_in_the_wrong_case_is_found_but_an_exact_one_wins(tmp_path):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art" / "Paint.MTL").write_text("newmtl Red\nKd 1 0 0\nnewmtl RED\nKd .2 0 0")
    text = "mtllib art/paint.mtl\nusemtl red\n" + TRIANGLE + "usemtl RED\nf 1 2 3"
    model, warnings = read_model(text.encode(), "A.OBJ", Files(tmp_path).read_any_case)
    assert (model.colours.tolist(), warnings) == ([[255, 0, 0], [51, 0, 0]], ())


def test_a_library_outside_the_project_is_not_read_in_any_case(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "paint.mtl").write_text("newmtl red\nKd 1 0 0")
    text = "mtllib ../PAINT.mtl\nusemtl red\n" + TRIANGLE
    model, warnings = read_model(text.encode(), "a.obj", Files(tmp_path / "game").read_any_case)
    assert (model.colours.tolist(), len(warnings)) == ([[204, 204, 204]], 1)


def test_a_bent_quad_keeps_the_diagonal_from_its_first_corner():
    model, _ = read("v 0 0 0\nv 2 0 0\nv 2 2 1\nv 0 2 0\nf 2 3 4 1")
    assert model.triangles.tolist() == [[[2, 0, 0], [2, 2, 1], [0, 2, 0]], [[2, 0, 0], [0, 2, 0], [0, 0, 0]]]


@pytest.mark.parametrize("teeth", [5, 1000])
def test_a_comb_is_covered_exactly_however_many_corners_it_has(teeth):
    top = [(2 * tooth + x, y) for tooth in range(teeth) for x, y in ((0, 3), (1, 3), (1, 1), (2, 1))]
    outline = [(x, 0) for x in range(2 * teeth + 1)] + top[::-1]
    text = "".join(f"v {x} {y} 0\n" for x, y in outline) + "f " + " ".join(map(str, range(1, len(outline) + 1)))
    upward = areas(read(text)[0].triangles)[:, 2]
    assert upward.min() >= 0
    assert upward.sum() == 4 * teeth
