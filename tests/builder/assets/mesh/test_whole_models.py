"""`model()` in a game: from source, in a zip, and under a budget."""

import json
import re

import pytest

from py13k_builder.bundle import pipeline
from py13k_builder.project.options import Options
from py13k_builder.project.project import open_project
from py13k_compressor.model import encode
from tests.harness.project import CHECKOUT, TRIANGLE, cli
from tests.harness.wholes import noise, pipe, random_rig, textured_sheet

MACAW = (CHECKOUT / "examples/starter/models/macaw.glb").read_bytes()
SHOW = """
import hashlib, pygame
from py13k import mesh, model
def show(m):
    arrays = [m.uvs, m.colours, *(a for clip in ["", *m.clips] for a in m.posed(clip, 0.21))]
    pictures = [pygame.image.tobytes(each.texture, "RGBA") for each in m.materials if each.texture]
    print(hashlib.md5(b"".join([a.tobytes() for a in arrays] + pictures)).hexdigest(), m.clips)
    print([(each.faces, each.is_filtered, each.texture and each.texture.get_masks()) for each in m.materials])
"""


def test_a_zip_gives_what_the_source_gives_beside_plain_meshes(project):
    main = SHOW + 'show(model("a.gltf")); show(model("m.glb")); show(model("t.obj")); m = model("m.glb")\n'
    main += (
        'print([(p.name, p.triangles.sum()) for p in mesh("m.glb")], m is model("m.glb"), m.nodes["left tip"].pivot)'
    )
    game = project(random_rig(2).files() | {"m.glb": MACAW, "t.obj": TRIANGLE}, main=main)
    assert "right wing" in game.output("--packer", "deflate")


def test_textures_come_back_from_the_image_codec_and_from_large_files(project, monkeypatch):
    monkeypatch.setattr(encode, "IMAGE_DECODER_BYTES", 0)
    files = textured_sheet(noise(48, 48), lambda xy: xy) | {"m.glb": MACAW}
    game = project(files, main=SHOW + 'show(model("a.gltf")); show(model("m.glb"))')
    assert game.output("--packer", "deflate")
    assert "compressor/image/decode.py" in [part["name"] for part in game.built("--packer", "deflate")["parts"]]


def shipped(project, files, call, more=""):
    game = project(files, main=f"from py13k import mesh, model\nm = {call}\nprint(m.posed()[0], m.materials{more})")
    return pipeline.build(open_project(game.root), Options(fast=True)).code.text.decode()


def test_a_game_pays_only_for_what_its_models_use(project):
    marks = "isqrt", "pygame", "arctan2", "interp", "linalg.inv", "left tip"
    flat = shipped(project, {"t.obj": TRIANGLE}, 'model("t.obj")')
    macaw = shipped(project, {"m.glb": MACAW}, 'model("m.glb")')
    named = shipped(project, {"m.glb": MACAW}, 'model("m.glb")', ", m.nodes")
    assert [[mark in code for mark in marks] for code in (flat, macaw, named)] == [[0] * 6, [1] * 5 + [0], [1] * 6]


def test_a_model_that_only_unused_code_loads_costs_a_game_of_meshes_nothing(project):
    main = 'from py13k import mesh\nprint(mesh("t.obj")[0].name)\n'
    unused = 'from py13k import model\ndef never(): return model("m.glb")\n'
    games = (project({"m.glb": MACAW, "t.obj": TRIANGLE}, main=each) for each in (main, unused + main))
    assert len({pipeline.build(open_project(game.root, packer="deflate")).archive for game in games}) == 1


@pytest.mark.parametrize("setting", ["texture = 0", "clips = 'walk'", "clip_error = 0.0", "palette = 1"])
def test_a_wrong_setting_is_refused(project, setting):
    game = project({"m.glb": MACAW, "pyproject.toml": f"[tool.py13k.models]\n'*' = {{ {setting} }}"}, main="")
    assert f"pyproject.toml:2: `{setting.split()[0]}` must be" in game.build("--fast").stderr


@pytest.mark.soak
def test_advice_and_fit_lower_a_texture_and_the_source_follows(project):
    files = textured_sheet(noise(8, 8).repeat(16, 0).repeat(16, 1) // 2 + noise(128, 128) // 40, lambda xy: xy)
    main = SHOW + 'show(model("a.gltf")); print(model("m.glb").posed("flap"))'
    game = project(files | {"m.glb": MACAW}, main=main)
    advice = game.build("--budget", "6k").stderr
    assert re.search(r"Set `texture = \d+(, colours = 16)?` for a.gltf: saves [\d,]+ bytes, fits", advice), advice
    assert 'set `clips = ["flap"]` for m.glb' in advice
    assert cli("build", game.root, "--budget", "6k", "--fit").exit_code == 0
    saved = json.loads((game.root / "py13k-fit.json").read_text())["files"]
    assert saved["a.gltf"]["settings"].keys() & {"texture", "colours"}
    assert game.output("--budget", "6k")
    game.write({"a.png": textured_sheet(noise(128, 128), lambda xy: xy)["a.png"]})
    assert "the choice for a.gltf is passed over" in game.build("--fast", "--budget", "1m").stderr


def test_a_shader_for_the_renderer_keeps_the_names_that_the_kit_gives_it(project):
    main = "from py13k import program\nfrom py13k.renderer import Renderer as R\nprint(R(program('a.vert', 'a.frag')))"
    vertex = "#version 330\nuniform mat4 view, place; in vec3 position;"
    vertex += "void main() { gl_Position = view * place * position.xyzz; }"
    files = {"a.vert": vertex, "a.frag": "#version 330\nout vec4 pixel; void main() { pixel = vec4(1); }"}
    code = pipeline.build(open_project(project(files, main=main).root, packer="deflate")).code.text
    assert b"mat4 view,place;in vec3 position;" in code


@pytest.mark.soak
def test_bits_that_keep_streaks_out_are_explained_and_are_the_first_that_fit_gives_up(project):
    game = project(pipe()[0], main='from py13k import model\nprint(model("a.gltf").triangles.sum())')
    assert "a.gltf has 10 bits, to keep streaks" in game.build().output
    budget = str(json.loads(game.build("--json").stdout)["bytes"] - 15)
    assert re.search("Set `bits = [89]` for a.gltf", advice := game.build("--budget", budget).stderr), advice
    assert cli("build", game.root, "--budget", budget, "--fit").exit_code == 0
    assert json.loads((game.root / "py13k-fit.json").read_text())["files"]["a.gltf"]["settings"]["bits"] in (8, 9)
    assert game.built("--budget", budget) and game.output()
