import numpy as np
import pytest

from tests.harness.meshes import lump, mirrored, model_of, obj_text
from tests.harness.models import COIN, ball, cube, png
from tests.harness.project import TRIANGLE

SHOW = """
import zlib
from py13k import mesh

def show(parts):
    for part in parts:
        print(part.name, part.triangles.shape, zlib.crc32(part.triangles.tobytes() + part.colours.tobytes()))
"""
LUMPS = [lump(np.random.default_rng(seed), 4) + np.array([3, 0, 0]) for seed in range(3)]
PAINT = np.random.default_rng(0).integers(0, 2, (384, 3)) * 255
MODELS = {
    "cube.obj": obj_text(model_of(cube())),
    "lump.obj": obj_text(model_of(LUMPS[0])),
    "pair.obj": obj_text(model_of(LUMPS[1], mirrored(LUMPS[1]), colours=np.tile(PAINT[:192], (2, 1)))),
    "row.obj": obj_text(model_of(LUMPS[2], LUMPS[2] + (0, 4, 0))),
    "ball.obj": obj_text(model_of(ball(4))),
}


def showing(*files):
    return SHOW + "".join(f"show(mesh({file!r}))\n" for file in files)


def sizes(built):
    return {part["name"]: part["packed_bytes"] for part in built["parts"]}


@pytest.mark.parametrize(
    ("files", "flags"),
    [(["cube.obj"], []), (["lump.obj"], []), (list(MODELS), []), (list(MODELS), ["--fast"])],
    ids=["listed", "plain", "learnt", "fast"],
)
def test_the_zip_has_the_very_arrays_that_the_source_has(project, files, flags):
    assert project(MODELS, main=showing(*files)).output(*flags).count("part 0") == len(files)


@pytest.mark.soak
def test_a_game_pays_for_no_more_decoder_than_it_needs(project):
    games = [["cube.obj"], ["lump.obj"], list(MODELS)]
    costs = [sizes(project(MODELS, main=showing(*files)).built())["compressor/mesh/decode.py"] for files in games]
    assert costs[0] * 2 < costs[1] < costs[2] * 0.8


def test_models_share_the_cost_of_their_stream(project):
    built = project(MODELS, main=showing("cube.obj", "lump.obj", "row.obj")).built()
    assert 0 < sizes(built)["cube.obj"] * 5 < sizes(built)["lump.obj"]
    assert sum(sizes(built).values()) == built["bytes"]
    assert not any("stock" in name for name in sizes(built))


def test_a_model_that_only_unused_code_loads_is_left_out(project):
    unused = "def boss():\n    return mesh('cube.obj'), mesh('pair.obj')\n"
    game = project(MODELS, main=showing("lump.obj") + unused)
    assert game.output().startswith("part 0 (192, 3, 3)")
    assert game.built()["bytes"] == project(main=showing("lump.obj")).built()["bytes"]
    costs = sizes(project(main=SHOW + unused + "print(1)").built())
    assert costs["pair.obj"] == 0
    assert costs["compressor/mesh/decode.py"] < 30


def test_each_call_gives_arrays_of_its_own(project):
    main = (
        SHOW
        + "for _ in 1, 2:\n    (part,) = mesh('cube.obj')\n"
        + "    part.triangles *= 3\n    print(round(part.triangles.max()))"
    )
    assert project(MODELS, main=main).output() == "3\n3\n"


def test_settings_choose_each_models_bits_and_triangles(project):
    main = SHOW + "for (part,) in mesh('art/a.obj'), mesh('art/b.obj'), mesh('c.obj'):\n"
    main += "    print(len(part.triangles) <= 60, len(set(part.triangles.flat)) <= 17)"
    settings = '[tool.py13k.models]\n"art/*" = { bits = 4 }\n"./art/b.obj" = { triangles = 60 }\n'
    files = dict.fromkeys(["art/a.obj", "art/b.obj", "c.obj"], obj_text(model_of(LUMPS[0] - (3, 0, 0))))
    assert project(files | {"pyproject.toml": settings}, main=main).output() == "False True\nTrue True\nFalse False\n"


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ('"a.obj" = { bits = 3 }', 2, "pyproject.toml:2: `bits` must be a whole number from 4 to 16"),
        ('"a.obj" = { bits = 8.0 }', 2, "`bits` must be a whole number"),
        ('"a.obj" = { triangles = 0 }', 2, "`triangles` must be a whole number above zero"),
        ('"a.obj" = { error = 5 }', 2, "`error` must be a share of the model's size"),
        ('"a.obj" = { bit = 8 }', 2, "Did you mean `bits`?"),
        ('"a.obj" = 8', 2, "`a.obj` must be a model's path, and be given a table"),
        ("a.obj = { bits = 8 }", 2, "with the path in quotes"),
        ('"b.obj" = { bits = 8 }', 0, "warning: pyproject.toml:2: the game loads no model `b.obj`"),
    ],
)
def test_a_wrong_setting_is_explained(project, line, code, message):
    game = project({"a.obj": TRIANGLE, "pyproject.toml": f"[tool.py13k.models]\n{line}"}, main=showing("a.obj"))
    result = game.build("--fast")
    assert (result.exit_code, message in result.stderr) == (code, True), result.output


def test_a_part_smaller_than_the_grid_is_in_the_source_and_the_zip(project):
    game = project({"level.obj": COIN}, main=SHOW + "print([len(part.triangles) for part in mesh('level.obj')])")
    assert game.output("--fast") == "[1, 1]\n"
    assert "level.obj has 10 bits, to keep part `coin`." in game.build("--fast").stdout


def test_a_model_that_a_games_floats_cannot_hold_is_refused(project):
    result = project({"a.obj": obj_text(model_of(cube() + 1e7))}, main=showing("a.obj")).build("--fast")
    assert (result.exit_code, "a.obj: the model lies 1e+07 from the origin" in result.stderr) == (3, True)


def test_a_models_materials_and_texture_do_not_travel_as_data(project):
    files = {
        "a.obj": "mtllib Paint.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt .5 .5\nf 1/1 2/1 3/1",
        "paint.mtl": "newmtl skin\nmap_Kd atlas.png",
        "atlas.png": png([[(255, 0, 0)]]),
        "level.txt": "one",
    }
    game = project(files, main=SHOW + "print(mesh('a.obj')[0].colours, open('level.txt').read())")
    assert game.output() == "[[1. 0. 0.]] one\n"
    assert [part["name"] for part in game.built()["parts"] if part["kind"] == "data"] == ["level.txt"]
