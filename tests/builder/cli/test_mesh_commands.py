import json
import re

import numpy as np
import pytest

from py13k_builder.project.files import Files
from py13k_compressor.mesh.distance import surface_distance
from py13k_compressor.mesh.read import read_model
from tests.harness.meshes import model_of, obj_text, step_of
from tests.harness.models import COIN, area, ball
from tests.harness.project import CASES, CHECKOUT, TRIANGLE, cli

SHIPS = [CHECKOUT / "game" / "models" / f"{name}.obj" for name in ("kestrel", "raider", "stinger")]
EXPECTED = json.loads((CASES / "obj" / "expected.json").read_text())


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(path):
    return read_model(path.read_bytes(), path.name, Files(path.parent).read_any_case)[0]


def round_trip(folder, *words):
    packed = cli("mesh", "pack", *words, "-o", "models.p13m")
    assert packed.exit_code == 0, packed.output
    assert cli("mesh", "unpack", "models.p13m", "-o", "out").exit_code == 0
    return packed, {path.stem: load(path) for path in (folder / "out").glob("*.obj")}


@pytest.mark.parametrize("bits", [6, 12])
def test_models_come_back_in_place_with_their_parts_and_colours(tmp_path, bits):
    packed, models = round_trip(tmp_path, *SHIPS[1:], "--bits", bits)
    for path in SHIPS[1:]:
        source, model = load(path), models[path.stem]
        assert model.part_names == source.part_names
        assert np.array_equal(np.unique(model.colours, axis=0), np.unique(source.colours, axis=0))
        triangles, _, _, _, error = re.search(rf"{path.stem} +(.*)", packed.stdout)[1].split()
        assert int(triangles) == len(model.triangles)
        assert surface_distance(source.triangles, model.triangles) <= float(error) <= step_of(source, bits) * 1.005
    assert f"models.p13m: {(tmp_path / 'models.p13m').stat().st_size} bytes" in packed.stdout


def test_geometry_only_is_one_grey_part_and_smaller(tmp_path):
    round_trip(tmp_path, SHIPS[0])
    coloured = (tmp_path / "models.p13m").stat().st_size
    model = round_trip(tmp_path, SHIPS[0], "--geometry-only")[1]["kestrel"]
    assert (model.part_names, np.unique(model.colours).tolist()) == (("kestrel",), [204])
    assert (tmp_path / "models.p13m").stat().st_size < coloured * 0.85


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_exporters_write_them(tmp_path, name):
    expected, path = EXPECTED[name], CASES / "obj" / name
    if expected.get("error"):
        assert cli("mesh", "pack", path, "-o", "a.p13m").exit_code == 3
        return
    packed, models = round_trip(tmp_path, path)
    assert area(models[path.stem].triangles) == pytest.approx(expected["area"], rel=0.015)
    assert expected.get("colour", [204] * 3) in models[path.stem].colours.tolist()
    assert ("warning" in packed.stderr) == expected.get("warning", False)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("# modèle\n" + text.replace(" ", " \t")).encode("cp1252"),
        lambda text: re.sub(r"(?m)^\w+", lambda word: word[0].upper(), text).encode("utf-8-sig"),
    ],
)
def test_saving_a_model_another_way_gives_the_same_bytes(tmp_path, save):
    for suffix in ".obj", ".mtl":
        (tmp_path / f"raider{suffix.upper()}").write_bytes(save(SHIPS[1].with_suffix(suffix).read_text()))
    cli("mesh", "pack", "raider.OBJ", "-o", "a")
    cli("mesh", "pack", SHIPS[1], "-o", "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_the_output_never_replaces_a_file_that_a_model_mentions(tmp_path):
    (tmp_path / "a.obj").write_text("mtllib paint.bin\nusemtl red\n" + TRIANGLE)
    (tmp_path / "paint.bin").write_text(library := "newmtl red\nKd 1 0 0\n")
    result = cli("mesh", "pack", "a.obj", "-o", "paint.bin")
    assert (result.exit_code, "would replace a file that a model needs" in result.stderr) == (2, True)
    assert (tmp_path / "paint.bin").read_text() == library


def test_a_part_smaller_than_the_grid_is_kept_and_named(tmp_path):
    (tmp_path / "level.obj").write_text(COIN)
    packed, models = round_trip(tmp_path, "level.obj")
    assert (models["level"].part_names, packed.stderr) == (("ground", "coin"), "")
    assert "level has 10 bits, to keep part `coin`." in packed.stdout
    packed, models = round_trip(tmp_path, "level.obj", "--bits", 6)
    assert models["level"].part_names == ("ground", "coin")
    assert "part `coin` would vanish at 6 bits, so the model has 10" in packed.stderr


def test_a_vertex_colour_that_is_not_a_number_is_packed(tmp_path):
    (tmp_path / "a.obj").write_text("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 nan nan nan\nf 1 2 3\n")
    assert round_trip(tmp_path, "a.obj")[1]["a"].colours.tolist() == [[255, 0, 0]]


def test_geometry_only_needs_no_image(tmp_path):
    (tmp_path / "a.obj").write_text("mtllib a.mtl\nusemtl skin\n" + TRIANGLE)
    (tmp_path / "a.mtl").write_text("newmtl skin\nmap_Kd a.psd")
    (tmp_path / "a.psd").write_text("8BPS")
    assert cli("mesh", "pack", "a.obj", "-o", "a.p13m").exit_code == 3
    assert round_trip(tmp_path, "a.obj", "--geometry-only")[0].stderr == ""


def test_simplifying_and_the_projects_own_settings(tmp_path):
    (tmp_path / "ball.obj").write_text(obj_text(source := model_of(ball(4))))
    (tmp_path / "pyproject.toml").write_text('[tool.py13k.models]\n"ball.obj" = { triangles = 100 }')
    packed, models = round_trip(tmp_path, "ball.obj")
    assert 60 <= len(models["ball"].triangles) <= 100
    error = float(re.search(r"ball .* (\S+)", packed.stdout)[1])
    assert step_of(source, 8) < surface_distance(source.triangles, models["ball"].triangles) <= error
    assert len(round_trip(tmp_path, "ball.obj", "--triangles", 40)[1]["ball"].triangles) <= 40


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("pack nan.obj -o old", 3, "nan.obj:5: `nan` is not a usable number"),
        ("pack a.obj range.obj -o old", 3, "range.obj:5: face uses vertex 9, but the file has only 3"),
        ("pack empty.obj -o old", 3, "empty.obj: the model has no faces"),
        ("pack binary.obj -o old", 3, "binary.obj: this is not a text file"),
        ("pack missing.obj -o old", 3, "missing.obj: cannot read it: there is no such file"),
        ("pack sub -o old", 3, "sub: cannot read it: it is not a file"),
        ("pack a.obj sub/A.obj -o old", 2, "A.obj: it has the same name as a.obj"),
        ("pack a.obj -o old --bits 3", 2, "3 is not in the range 4<=x<=16"),
        ("pack a.obj -o old --bits 17", 2, "17 is not in the range"),
        ("pack a.obj -o old --error nan", 2, "it must be a share of the model's size"),
        ("pack -o a.obj sub/A.obj", 2, "a.obj: packed models cannot go in a .obj file"),
        ("pack a.obj -o sub", 2, "sub: the output is a folder"),
        ("unpack a.obj -o out", 3, "a.obj: this is not a file of packed models"),
        ("unpack cut -o out", 3, "cut: the file is damaged or cut short"),
        ("unpack old -o a.obj", 2, "a.obj: the output is not a folder"),
        ("unpack old -o .", 2, "a.obj: unpacking would replace this file"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(tmp_path, words, code, message):
    (tmp_path / "sub").mkdir()
    texts = {"a": TRIANGLE, "sub/A": TRIANGLE, "nan": TRIANGLE + "v 0 nan 0", "range": TRIANGLE + "f 1 2 9"}
    for name, text in (texts | {"empty": "", "binary": "\0\1\2\3\0"}).items():
        (tmp_path / f"{name}.obj").write_text(text)
    cli("mesh", "pack", "a.obj", "-o", "old")
    (tmp_path / "cut").write_bytes((tmp_path / "old").read_bytes()[:-3])
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    result = cli("mesh", *words.split())
    assert (result.exit_code, message in result.stderr) == (code, True), result.output
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before
