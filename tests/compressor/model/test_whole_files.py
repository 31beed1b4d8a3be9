"""`mesh pack --full` and `mesh unpack` give back all that a game would get."""

import json
import subprocess

import numpy as np
import pytest

from benchmarks.corpus import npm_package
from py13k_compressor.model.features import assembled
from py13k_compressor.model.file.container import pack_wholes
from py13k_compressor.model.file.export import unpacked_files
from py13k_compressor.model.read import read_source
from tests.harness.gltf_player import Player, farthest_stray
from tests.harness.models import read_files
from tests.harness.project import CASES, CHECKOUT, cli
from tests.harness.wholes import model_of, noise, random_rig, textured_sheet, whole_of

MACAW = CHECKOUT / "examples/starter/models/macaw.glb"
VALIDATE = """
const validator = require(process.argv[1]), { readFileSync } = require("fs");
Promise.all(process.argv.slice(2).map(file => validator.validateBytes(new Uint8Array(readFileSync(file)))))
  .then(reports => console.log(JSON.stringify(reports.map(each => each.issues.messages.filter(m => m.severity < 2)))));
"""


def samples(seeds):
    blend = {"alphaMode": "BLEND"}
    pictures = {
        "pane": textured_sheet(noise(8, 8, 4), lambda xy: xy * 3, material=blend),
        "macaw": {"a.glb": MACAW.read_bytes()},
    }
    return {
        name: whole_of(files) for name, files in (pictures | {f"rig{s}": random_rig(s).files() for s in seeds}).items()
    }


def test_a_glb_from_a_file_is_what_a_game_would_get():
    wholes = samples([2])
    for (name, whole), files in zip(wholes.items(), unpacked_files(pack_wholes(wholes).data, "a", "glb"), strict=True):
        model, player = assembled(whole, lambda texture: texture.pixels), Player(files[f"{name}.glb"])
        assert list(player.clips) == list(model.clips) and set(model.nodes) <= {
            n.get("name") for n in player.tree["nodes"]
        }
        moments = [("", 0), *((clip, seconds * 0.37) for clip, seconds in model.clips.items())]
        ours, theirs = [model.posed(*each)[0] for each in moments], [player.triangles(*each) for each in moments]
        assert farthest_stray(ours, theirs) < whole.shape.step and farthest_stray(theirs, ours) < whole.shape.step
        if (pixels := model.materials[0].texture) is not None:
            primitives = [each for _, _, each in player.primitives()]
            assert np.array_equal(player.image(primitives[0])[..., : pixels.shape[2]], pixels)
            uvs = np.concatenate([player.corners(each, "TEXCOORD_0") for each in primitives])
            assert sorted(uvs.tolist()) == sorted(model.uvs.reshape(-1, 2).tolist())


def test_an_obj_from_a_full_file_has_its_texture_and_normals():
    files = {"a.glb": MACAW.read_bytes()}
    (written,) = unpacked_files(pack_wholes({"a": whole_of(files)}).data, "a", "obj")
    model, (back, warnings) = model_of(files), read_files(written, read_source)
    assert np.array_equal(back.images[0].pixels[..., :3], model.materials[0].texture) and not warnings
    assert set(back.skeleton.names) == set(model.nodes)
    for ours, theirs in (model.uvs, back.uvs), (model.normals, back.normals), (model.triangles, back.mesh.triangles):
        assert np.allclose(np.sort(ours, None), np.sort(theirs, None), atol=1e-4)


def test_a_stored_file_of_format_3_opens_whole():
    (pane, macaw, rig) = unpacked_files((CASES / "mesh" / "format3.p13m").read_bytes(), "a", "glb")
    pane, macaw, rig = Player(pane["pane.glb"]), Player(macaw["macaw.glb"]), Player(rig["rig2.glb"])
    assert np.array_equal(pane.image(next(pane.primitives())[2]), noise(8, 8, 4))
    assert (list(macaw.clips), len(macaw.triangles())) == (["flap", "glide"], 54)
    assert macaw.image(next(macaw.primitives())[2]).sum() == 347_261
    assert np.abs(rig.triangles("go", 0.3)).sum() == pytest.approx(334.637, abs=1e-2)


def test_the_commands_round_trip_and_spare_an_original(tmp_path):
    packed, folder = tmp_path / "a.p13m", tmp_path / "out"
    assert cli("mesh", "pack", "--full", MACAW, "--texture", "16", "-o", packed).exit_code == 0
    for _ in range(2):
        assert [cli("mesh", "unpack", packed, "-o", folder, "--format", each).exit_code for each in ("glb", "obj")] == [
            0,
            0,
        ]
    player = Player.open(folder / "macaw.glb")
    assert list(player.clips) == ["flap", "glide"] and len(player.image(next(player.primitives())[2])) == 13
    (folder / "macaw.glb").write_bytes(MACAW.read_bytes())
    assert "would replace this file" in cli("mesh", "unpack", packed, "-o", folder, "--format", "glb").stderr
    assert "needs --full" in cli("mesh", "pack", MACAW, "--texture", "16", "-o", packed).stderr


def test_a_file_of_format_1_unpacks_as_glb_too():
    data = (CASES / "mesh" / "format1.p13m").read_bytes()
    for glb, obj in zip(unpacked_files(data, "a", "glb"), unpacked_files(data, "a", "obj"), strict=True):
        ours, theirs = read_files(glb)[0], read_files(obj)[0]
        assert np.allclose(np.sort(ours.triangles, None), np.sort(theirs.triangles, None), rtol=1e-6)
        assert sorted(ours.colours.tolist()) == sorted(theirs.colours.tolist())


@pytest.mark.soak
def test_unpacked_files_pass_the_khronos_validator(tmp_path):
    packed = pack_wholes(samples(range(30))).data, (CASES / "mesh" / "format1.p13m").read_bytes()
    files = {
        name: content for data in packed for each in unpacked_files(data, "a", "glb") for name, content in each.items()
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = ["node", "-e", VALIDATE, npm_package("gltf-validator@2.0.0-dev.3.10"), *files]
    reports = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert dict(zip(files, reports, strict=True)) == {name: [] for name in files}
